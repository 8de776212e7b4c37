package io.github.handovarr.runner.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.handovarr.sandbox.Await;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** One process of the packaged jar. Closing it kills it. */
final class JarProcess implements AutoCloseable {
    private static final Path JAR = Path.of("target", "handovarr.jar").toAbsolutePath();
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final List<String> FAST_START =
            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx64m");

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Process process;
    private final List<Thread> readers;

    /** Starts it, behind a wrapper that must end by replacing itself with the rest of its arguments. */
    JarProcess(Home home, List<String> wrapper, String... arguments) {
        var command = new ArrayList<>(wrapper);
        command.add(JAVA.toString());
        command.addAll(FAST_START);
        command.addAll(List.of("-jar", JAR.toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of(
                "--config",
                home.config().toString(),
                "--state-dir",
                home.state().toString()));
        var builder = new ProcessBuilder(command);
        // A developer's own variables, such as TEST_RUN, must not reach it.
        builder.environment().keySet().retainAll(Set.of("PATH"));
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        readers = List.of(read(process.getInputStream(), out), read(process.getErrorStream(), err));
    }

    long pid() {
        return process.pid();
    }

    String out() {
        return out.toString(UTF_8);
    }

    String log() {
        return err.toString(UTF_8);
    }

    JsonNode json() {
        try {
            return new ObjectMapper().readTree(out());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for something that it is to bring about, and fails at once if it ends instead. */
    void await(String what, BooleanSupplier condition) {
        try {
            Await.until(what, () -> {
                assertThat(process.isAlive())
                        .as("it runs until %s; its log is:%n%s", what, log())
                        .isTrue();
                return condition.getAsBoolean();
            });
        } catch (IllegalStateException gaveUp) {
            throw new AssertionError(gaveUp.getMessage() + ". Its log is:\n" + log(), gaveUp);
        }
    }

    /** Waits for its end and all of its output. */
    JarProcess ends() {
        Await.until(
                "the jar to end", () -> !process.isAlive() && readers.stream().noneMatch(Thread::isAlive));
        return this;
    }

    JarProcess exitsWith(int code) {
        ends();
        assertThat(process.exitValue())
                .as("exit code, after:%n%s%s", out(), log())
                .isEqualTo(code);
        return this;
    }

    /** Sends SIGTERM. The handle's method leaves the output open, which that of the process does not. */
    JarProcess terminate() {
        process.toHandle().destroy();
        return this;
    }

    /** Sends SIGKILL, and waits for the end. */
    void kill() {
        process.toHandle().destroyForcibly();
        Await.until("the jar to die", () -> !process.isAlive());
    }

    @Override
    public void close() {
        kill();
    }

    private static Thread read(InputStream from, ByteArrayOutputStream to) {
        var thread = new Thread(() -> {
            try (from) {
                from.transferTo(to);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        thread.start();
        return thread;
    }
}
