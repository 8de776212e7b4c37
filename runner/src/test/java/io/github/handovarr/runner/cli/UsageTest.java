package io.github.handovarr.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.monitoring.Log;
import io.github.handovarr.runner.config.StarterConfig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.event.Level;
import picocli.CommandLine.Command;

/** What needs no service. */
class UsageTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource({
        "'', Missing required subcommand",
        "statsu, Did you mean: handovarr status",
        "run --onse, --once",
        "run --json, Unknown option",
        "history Am\ufffd\ufffdlie, LC_ALL=C.UTF-8",
        "history a b, Unmatched argument",
        "plan --config, Missing required parameter"
    })
    void aMistakeIsExitTwoWithoutAStackTrace(String args, String message) {
        var result = handovarr(args.isEmpty() ? new String[0] : args.split(" "));
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains(message).doesNotContain("Exception");
    }

    @Test
    void helpAndTheManualCoverEveryCommandAndOption() throws IOException {
        String manual = Files.readString(Path.of("../docs/commands.md"));
        for (Class<?> type : Main.class.getAnnotation(Command.class).subcommands()) {
            String name = type.getAnnotation(Command.class).name();
            assertThat(handovarr("--help").out()).contains("  " + name + " ");
            assertThat(manual).contains("`" + name);
            var help = handovarr(name, "--help");
            assertThat(help.exit()).isZero();
            assertThat(manual)
                    .contains(Pattern.compile("--[a-z-]+")
                            .matcher(help.out())
                            .results()
                            .map(option -> option.group())
                            .toList());
        }
    }

    @Test
    void helpIsAlsoACommand() {
        assertThat(handovarr("help")).isEqualTo(handovarr("--help"));
        assertThat(handovarr("help", "run")).isEqualTo(handovarr("run", "--help"));
    }

    @Test
    void optionsGoBeforeOrAfterTheCommand() {
        String state = dir.resolve("elsewhere").toString();
        assertThat(handovarr("--state-dir", state, "status").err()).contains(state);
        assertThat(handovarr("status", "--state-dir", state).err()).contains(state);
    }

    @Test
    void initWritesAPrivateFileAndNeverOverwrites() throws IOException {
        Path file = dir.resolve("config/config.yaml");
        assertThat(handovarr("init", "--config", file.toString()).exit()).isZero();
        assertThat(file).hasContent(StarterConfig.text());
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        Files.writeString(file, "mine");
        var again = handovarr("init", "--config", file.toString());
        assertThat(again.exit()).isEqualTo(2);
        assertThat(again.err()).contains("exists already").hasLineCount(1);
        assertThat(file).hasContent("mine");
    }

    @Test
    void theLogHidesSecretsEvenInAStackTraceAndKeepsAnEventToOneLine() {
        var stderr = new ByteArrayOutputStream();
        try (Log log = Log.to(stderr)) {
            log.configure(Level.INFO, List.of("hunter2-and-more", "hunter2"));
            Log.logger()
                    .error(
                            "a\ntitle\u001b[2J hunter2-and-more",
                            new IllegalStateException(new IOException("key=hunter2")));
        }
        String text = stderr.toString(UTF_8);
        assertThat(text.lines().findFirst().orElseThrow()).endsWith("a title[2J ***");
        assertThat(text).contains("Caused by: java.io.IOException: key=***").doesNotContain("hunter2");
    }

    private static Household.Result handovarr(String... args) {
        return Household.execute(Map.of(), args);
    }
}
