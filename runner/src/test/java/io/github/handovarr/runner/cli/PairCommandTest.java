package io.github.handovarr.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairCommandTest {
    private static final String SECRET = "hunter2";
    private static final String MINE = """
            qbt: {host: h, user: !ENV QBIT_USER, pass: hunter2}
            directory: {root_dir: /d}
            cat: {tv: /d}
            tracker: {a.example/hunter2: {tag: a}}
            share_limits:
              mine: {priority: 1, categories: [tv], max_seeding_time: 120d, cleanup: true}
            """;
    private static final Map<String, String> ENV = Map.of(
            "SONARR_API_KEY", "sonarr", "RADARR_API_KEY", "radarr", "QBIT_USER", "hunter3", "QBIT_PASS", "hunter4");

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    private int pair(String yaml, String output, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("mine.yml"), yaml);
        var args = new ArrayList<>(List.of(
                "pair", file.toString(), "--output", folder.resolve(output).toString()));
        args.addAll(List.of("--config", "../examples/qbit-manage/handovarr.yaml"));
        args.addAll(List.of(options));
        int code = Main.execute(ENV, printed, printed, args.toArray(String[]::new));
        assertThat(file).hasContent(yaml);
        return code;
    }

    @AfterEach
    void noSecretWasPrinted() {
        assertThat(printed.toString(UTF_8)).doesNotContain("hunter");
    }

    @Test
    void itWritesACopyForItsOwnerAloneAndSaysWhatChanged() throws IOException {
        assertThat(pair(MINE, "new.yml")).isZero();

        Path copy = folder.resolve("new.yml");
        assertThat(Files.readString(copy))
                .contains(SECRET, "!ENV QBIT_USER", "handoff-public:")
                .doesNotContain("hunter3", "handoff-private", "handoff-seeded");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)))
                .isEqualTo("rw-------");
        assertThat(printed.toString(UTF_8)).contains("share_limits_filter_completed", "120d", "group mine may take it");

        assertThat(pair(Files.readString(copy), "again.yml")).isZero();
        assertThat(folder.resolve("again.yml")).hasSameBinaryContentAs(copy);
    }

    @Test
    void privateAfterTakesATimeThatIsNoShorterThanAnyInTheFile() throws IOException {
        for (String bad : List.of("200000", "30m", "2y", "soon", "-5d")) {
            assertThat(pair(MINE, "new.yml", "--private-after=" + bad)).isEqualTo(2);
        }
        assertThat(printed.toString(UTF_8)).contains("from 1d to 365d");
        assertThat(pair(MINE, "new.yml", "--private-after", "30d")).isEqualTo(1);
        assertThat(printed.toString(UTF_8)).contains("give 120d or more");
        assertThat(pair(MINE, "new.yml", "--private-after", "120D")).isZero();
        assertThat(folder.resolve("new.yml")).content().contains("handoff-seeded:");
    }

    @Test
    void itNeverOverwritesAFile() throws IOException {
        assertThat(pair(MINE, "mine.yml")).isEqualTo(2);
        assertThat(printed.toString(UTF_8)).contains("exists already").doesNotContain("changed");
    }

    @Test
    void aProblemOrBrokenYamlWritesNothing() throws IOException {
        assertThat(pair(MINE.replace("max_seeding_time", "max_last_active"), "new.yml"))
                .isEqualTo(1);
        assertThat(printed.toString(UTF_8)).contains("share_limits.mine", "unfinished");
        assertThat(pair(MINE + "x: hunter2: y\n", "new.yml")).isEqualTo(2);
        assertThat(printed.toString(UTF_8)).containsPattern("mine.yml\\D+7");
        assertThat(folder.toFile().list()).containsExactly("mine.yml");
    }
}
