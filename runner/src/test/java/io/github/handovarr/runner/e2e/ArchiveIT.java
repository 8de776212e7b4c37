package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Download;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The archive as a user installs it: unpacked outside the checkout, and started through a link to its launcher. */
class ArchiveIT extends Packaged {
    private Path folder;
    private Path log;

    @Test
    void itsLauncherRunsAWholeHandoff() throws IOException {
        folder = home.config().getParent();
        log = folder.resolve("log");
        Path apps = Files.createDirectory(folder.resolve("my apps"));
        String archive = Path.of("target/handovarr.tar.gz").toAbsolutePath().toString();
        assertThat(exitCode(start("tar", "-xzf", archive, "-C", apps.toString())))
                .isZero();
        String handovarr = Files.createSymbolicLink(folder.resolve("link"), apps.resolve("handovarr/bin/handovarr"))
                .toString();
        configure("action_mode: tag_only");
        Download show = arr.grab("Show.S01E01");

        Process run = start(handovarr, "run", "--config", "config.yaml");
        Await.until("the tag", () -> !run.isAlive() || show.tags().contains(TAG));
        assertThat(show.tags()).as(Files.readString(log)).contains(TAG);
        assertThat(run.info().arguments().orElseThrow()).anyMatch(option -> option.matches("@.*/lib/jvm.options"));
        assertNotFollowedUp(show);

        show.delete();
        Await.until("the follow-up", () -> !show.searches().isEmpty());
        run.destroy();

        assertThat(exitCode(run)).as(Files.readString(log)).isZero();
        assertFollowedUpOnce(show);
        assertThat(exitCode(start(handovarr, "history", "S01E01"))).isZero();
        assertThat(log).content().contains("Show.S01E01");
    }

    private Process start(String... command) throws IOException {
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        closedAfterwards((AutoCloseable) process::destroyForcibly);
        return process;
    }

    private static int exitCode(Process process) {
        Await.until("its end", () -> !process.isAlive());
        return process.exitValue();
    }
}
