package io.github.handovarr.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Qbit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show: signals, the lock, the locale, the log's level and the native library. */
class ProcessIT {
    @TempDir
    Path dir;

    private Household home;
    private final List<Process> processes = new ArrayList<>();

    @BeforeEach
    void start() throws IOException {
        home = new Household(dir);
    }

    @AfterEach
    void stop() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
        home.close();
    }

    @Test
    void runWiresEverythingAndSigtermEndsItWhileAServiceHangs() throws Exception {
        Path show = Files.createDirectories(dir.resolve("tv/Show"));
        Path episode = Files.createFile(show.resolve("e01.mkv"));
        home.sonarr.settings().rootFolder(show.getParent().toString());
        home.sonarr.addParent("Show", 1);
        home.sonarr.followTransmission("Transmission");
        var download = home.sonarr.grab("Amélie.S01E01");
        home.configure("timer: 0.01, request_timeout: 600, log_level: TRACE", "  detect_deletions: true");

        Process run = java(
                Files.createDirectory(dir.resolve("tmp")),
                "run",
                "--heartbeat",
                dir.resolve("beat").toString());
        Await.until("the watch", () -> output().contains("detect_deletions watches"));
        Files.delete(episode);
        Await.until("the refresh", () -> home.sonarr.commands().toString().contains("RefreshSeries"));
        Await.until("the tag", () -> download.tags().contains("cleanup-ready"));
        Await.until("the notice", () -> output().contains("'Transmission'"));
        Await.until("the heartbeat", () -> Files.exists(dir.resolve("beat")));
        var hang = home.qbit.on("*", "*").hang();
        Await.until("the hang", () -> hang.hits() > 0);

        run.destroy();

        assertThat(exit(run)).isZero();
        assertThat(output())
                .contains("Amélie.S01E01: handed off", "DEBUG Cycle done")
                .containsOnlyOnce("its client 'Transmission'")
                .doesNotContain(Qbit.PASSWORD, home.sonarr.apiKey(), "Exception");
    }

    @Test
    void sigkillFreesTheLockAndLeavesNoLibraryBehindWithoutATemporaryFolder() throws Exception {
        home.sonarr.grab("Amélie.S01E01");
        Path missing = dir.resolve("no-tmp");
        Process run = java(missing, "run");
        Await.until("the handoff", () -> output().contains("handed off"));
        assertThat(home.handovarr("run", "--once").err()).contains("is locked");

        run.destroyForcibly().waitFor();

        assertThat(exit(java(missing, "status"))).isZero();
        assertThat(output()).contains("Amélie.S01E01", "waiting");
        assertThat(home.state.toFile().list()).containsOnly("ledger.db", "ledger.lock");
        assertThat(home.handovarr("run", "--once").exit()).isZero();
    }

    /** Starts the packaged jar with the shipped options, in a locale that has only ASCII. */
    private Process java(Path temporaryFolder, String... args) throws IOException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@../examples/deploy/jvm.options",
                "-Djava.io.tmpdir=" + temporaryFolder,
                "-jar",
                "target/handovarr.jar"));
        command.addAll(List.of(home.arguments(args)));
        var builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(dir.resolve("output").toFile());
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        processes.add(process);
        return process;
    }

    private static int exit(Process process) throws InterruptedException {
        assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("it ended").isTrue();
        return process.exitValue();
    }

    private String output() {
        try {
            return Files.readString(dir.resolve("output"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
