package io.github.handovarr.runner.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.handovarr.sandbox.Await;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** The packaged jar's {@code init} on a real pseudo-terminal, which util-linux's {@code script} makes. */
final class InTerminal implements AutoCloseable {
    private final Path screen;
    private final Process process;
    private int seen;

    InTerminal(Home home) throws IOException {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "script has other options elsewhere");
        screen = Files.createTempFile(home.config().getParent(), "screen", ".txt");
        String init = "exec \"$JAVA\" -XX:TieredStopAtLevel=1 -jar target/handovarr.jar init"
                + " --config \"$CONFIG\" --state-dir \"$STATE\"";
        var builder = new ProcessBuilder("script", "--quiet", "--return", "--flush", "--command", init, "/dev/null");
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "CONFIG",
                        home.config().toString(),
                        "STATE",
                        home.state().toString(),
                        "LANG",
                        "C.UTF-8",
                        "COLUMNS",
                        "1000",
                        "NO_COLOR",
                        "1"));
        process = builder.redirectErrorStream(true)
                .redirectOutput(screen.toFile())
                .start();
    }

    /** Waits for this text, and then for a prompt, and types a line. */
    InTerminal answer(String text, String line) throws IOException {
        return press(text, line + "\n");
    }

    InTerminal press(String text, String keys) throws IOException {
        try {
            Await.until(text, () -> {
                String fresh = screen().substring(seen);
                return fresh.contains(text) && fresh.endsWith(": ");
            });
        } catch (IllegalStateException gaveUp) {
            throw new AssertionError("No prompt came with '" + text + "'. The screen is:\n" + screen(), gaveUp);
        }
        seen = screen().length();
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
        return this;
    }

    /** Returns all that the terminal showed, with the echo of what was typed. */
    String exitsWith(int code) {
        Await.until("init to end", () -> !process.isAlive());
        assertThat(process.exitValue()).as("exit code, after:%n%s", screen()).isEqualTo(code);
        return screen();
    }

    private String screen() {
        try {
            return new String(Files.readAllBytes(screen), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
