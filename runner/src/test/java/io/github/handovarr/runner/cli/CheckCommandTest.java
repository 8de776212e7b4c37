package io.github.handovarr.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command on the shipped pair of configurations, with only their addresses changed. */
class CheckCommandTest {
    private static final Path EXAMPLE = Path.of("../examples/qbit-manage");

    private final SandboxQbit qbit = SandboxQbit.start();
    private final SandboxArr sonarr = SandboxArr.start(App.SONARR, qbit);
    private final SandboxArr radarr = SandboxArr.start(App.RADARR, qbit);
    private final Map<String, String> env = new HashMap<>(Map.of(
            "SONARR_API_KEY",
            sonarr.apiKey(),
            "RADARR_API_KEY",
            radarr.apiKey(),
            "QBIT_USER",
            Qbit.USERNAME,
            "QBIT_PASS",
            Qbit.PASSWORD));
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    private Path config;
    private Path cleaner;

    @BeforeEach
    void copyThePair() throws IOException {
        String yaml = Files.readString(EXAMPLE.resolve("handovarr.yaml"))
                .replace("http://localhost:8989", sonarr.url())
                .replace("http://localhost:7878", radarr.url())
                .replace("http://localhost:8080", qbit.url());
        assertThat(yaml).doesNotContain("localhost");
        config = Files.writeString(folder.resolve("handovarr.yaml"), yaml);
        cleaner = Files.copy(EXAMPLE.resolve("config.yml"), folder.resolve("config.yml"));
    }

    @AfterEach
    void nothingWasWrittenOrGivenAway() {
        try (qbit;
                sonarr;
                radarr) {
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder("handovarr.yaml", "config.yml");
            assertThat(sonarr.writes()).isEmpty();
            assertThat(radarr.writes()).isEmpty();
            assertThat(qbit.writes()).isEmpty();
            assertThat(out.toString(UTF_8) + err.toString(UTF_8)).doesNotContain(Qbit.PASSWORD, sonarr.apiKey());
        }
    }

    private int check(Object... more) {
        var args = Stream.concat(
                Stream.of("check", "--config", config, "--state-dir", folder.resolve("data")), Stream.of(more));
        return Main.execute(env, out, err, args.map(Object::toString).toArray(String[]::new));
    }

    private List<String> lines() {
        return out.toString(UTF_8).lines().toList();
    }

    @Test
    void theShippedPairPassesWithTheLinesThatItsReadmeShows() throws IOException {
        assertThat(check("--qbit-manage", cleaner)).isZero();

        assertThat(lines()).allMatch(line -> line.matches("ok .*|advice .* -> .+"));
        assertThat(Files.readAllLines(EXAMPLE.resolve("README.md")))
                .filteredOn(line -> line.startsWith("ok "))
                .isNotEmpty()
                .isSubsetOf(lines());
    }

    @Test
    void aNarrowTerminalKeepsTheLevelsInAColumn() {
        env.put("COLUMNS", "50");
        assertThat(check("--qbit-manage", cleaner)).isZero();
        assertThat(lines())
                .allMatch(line -> line.length() <= 50 && line.matches("(ok {7}|advice {3}| {9})\\S.*"))
                .anyMatch(line -> line.startsWith(" "));
        assertThat(out.toString(UTF_8)).doesNotContain("the cleaner: not checked");
    }

    @Test
    void aCleanerThatWasNotCheckedIsNamed() {
        assertThat(check()).isZero();
        assertThat(lines()).last().asString().startsWith("advice").contains("tagged cleanup-ready", "--qbit-manage");
    }

    @Test
    void aProblemInTheCleanersRulesGivesOne() throws IOException {
        Files.writeString(cleaner, Files.readString(cleaner).replace("dry_run: false", "dry_run: true"));

        assertThat(check("--qbit-manage", cleaner)).isEqualTo(1);
        assertThat(lines())
                .filteredOn(line -> line.startsWith("problem"))
                .singleElement()
                .asString()
                .contains("dry_run")
                .isEqualTo(lines().get(0));
    }

    @Test
    void aServiceThatIsDownGivesOneAndTheRestIsStillChecked() throws IOException {
        sonarr.down();

        assertThat(check("--json", "--qbit-manage", cleaner)).isEqualTo(1);

        var json = new ObjectMapper().readTree(out.toByteArray());
        assertThat(json.get("ok").booleanValue()).isFalse();
        assertThat(json.get("findings"))
                .filteredOn(finding -> finding.get("level").asText().equals("problem"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.get("subject").asText()).startsWith("Sonarr");
                    assertThat(finding.get("remedy").textValue()).isNotBlank();
                });
        assertThat(json.findValuesAsText("text"))
                .anyMatch(text -> text.startsWith("Radarr"))
                .anyMatch(text -> text.contains("handoff-private"));
    }

    @Test
    void aTitleCannotSteerTheTerminalOrForgeALine() {
        qbit.add(Release.of("Show\033[2J\nproblem").tags("cleanup-ready"));

        assertThat(check()).isZero();
        assertThat(lines())
                .anyMatch(line -> line.contains("Show[2J problem"))
                .noneMatch(line -> line.contains("\033") || line.startsWith("problem"));
    }

    @Test
    void aBadConfigOrAMissingFileGivesTwoBeforeAnyRequest() {
        assertThat(check("--qbit-manage", folder.resolve("other.yml"))).isEqualTo(2);
        env.remove("QBIT_PASS");
        assertThat(check()).isEqualTo(2);

        assertThat(err.toString(UTF_8)).contains("other.yml", "does not exist", "QBIT_PASS");
        assertThat(lines()).isEmpty();
        assertThat(qbit.requests()).isEmpty();
    }
}
