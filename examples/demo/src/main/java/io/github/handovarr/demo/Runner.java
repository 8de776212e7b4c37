package io.github.handovarr.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.handovarr.sandbox.Await;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The packaged jar, running as a user would run it, in a temporary folder. */
final class Runner implements AutoCloseable {
    private final Path checkout;
    private final Path home = Files.createTempDirectory("handovarr-demo");
    private final Path log = home.resolve("log");
    private @Nullable Process process;

    Runner(Path checkout, String config) throws IOException {
        this.checkout = checkout.toAbsolutePath();
        Files.writeString(Files.createDirectory(home.resolve("config")).resolve("config.yaml"), config);
        Files.createFile(log);
    }

    synchronized void start() throws IOException {
        var builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + checkout.resolve("examples/deploy/jvm.options"),
                        "-jar",
                        checkout.resolve("runner/target/handovarr.jar").toString(),
                        "run")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        // This variable applies even beside a config file.
        builder.environment().keySet().removeIf("TEST_RUN"::equalsIgnoreCase);
        process = builder.start();
    }

    /** Ends it as a power cut would. */
    synchronized void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    /** Waits for something that the runner is to bring about, but not for a runner that has died. */
    void await(String what, BooleanSupplier done) {
        Await.until(what, () -> {
            if (!isAlive()) {
                throw new IllegalStateException("Handovarr ended before " + what);
            }
            return done.getAsBoolean();
        });
    }

    /** Waits for a log line that matches, and returns the last one that does. */
    String awaitLine(String regex) {
        Predicate<String> matches = Pattern.compile(regex).asPredicate();
        await("the log line " + regex, () -> log().lines().anyMatch(matches));
        return log().lines().filter(matches).reduce("", (earlier, later) -> later);
    }

    String log() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized boolean isAlive() {
        return process != null && process.isAlive();
    }

    @Override
    public synchronized void close() {
        kill();
        if (Files.exists(home)) {
            try (Stream<Path> files = Files.walk(home)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
