package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest extends Loading {
    @Test
    void configYmlGivesTheSameResult() throws IOException {
        Config yaml = with("general: {timer: 1}");
        Path yml = Files.move(folder.resolve("config/config.yaml"), folder.resolve("config/config.yml"));
        assertThat(settings(load())).isEqualTo(settings(yaml));
        assertThat(load().source()).isEqualTo(yml.toString());
        assertThat(error(() -> with(""))).startsWith("config/config.yaml: config/config.yml exists too");
    }

    @Test
    void anExplicitFileIsTheOnlySource() {
        variables();
        with("general: {timer: 1}");
        Path other = write("other.yaml", "general: {timer: 2}\n" + SERVICES);
        assertThat(ConfigLoader.load(Optional.of(other), env, folder).policy().timer())
                .hasMinutes(2);
        assertThat(error(() -> ConfigLoader.load(Optional.of(folder.resolve("none.yaml")), env, folder)))
                .isEqualTo("none.yaml: the config file does not exist");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "config/config.yaml.txt",
                "config/config_example.yaml",
                "config/config.conf",
                "config.yaml",
                "config"
            })
    void namesAMisnamedFile(String name) {
        write(name, SERVICES);
        assertThat(error(this::load))
                .startsWith("config/config.yaml: does not exist")
                .contains("Found " + name + ":");
        assertThat(variables().notices())
                .singleElement()
                .asString()
                .contains("variables are read", folder.resolve(name).toString());
    }

    @Test
    void withNothingAtAllItPointsToInit() {
        assertThat(error(this::load)).contains("config/config.yaml: does not exist", "SONARR", "init");
    }

    @Test
    void aFolderInPlaceOfTheFileIsNamed() throws IOException {
        Files.createDirectories(folder.resolve("config/config.yaml"));
        assertThat(error(() -> variables())).contains("is a folder");
    }

    @ParameterizedTest
    @CsvSource({"false, true, true", "true, false, true", "false, false, false"})
    void theVariableTestRunCanOnlyMakeAFileHarmless(boolean inFile, String variable, boolean expected) {
        env.put("TEST_RUN", variable);
        assertThat(with("general: {test_run: " + inFile + "}").testRun()).isEqualTo(expected);
    }

    @Test
    void aMisspeltTestRunNeverStartsARealRun() {
        env.put("TEST_RUN", "ture");
        assertThat(error(() -> with(""))).contains("variable TEST_RUN", "true or false");
    }

    @Test
    void variablesThatAFileOverridesGetANotice() {
        env.putAll(Map.of("ACTION_MODE", "tag_only", "TIMER", "1", "TEST_RUN", "true", "PATH", "/bin"));
        assertThat(with("general: {timer: !ENV TIMER}").notices())
                .singleElement()
                .asString()
                .endsWith("these variables have no effect: ACTION_MODE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TESTRUN", "testrun", "Test_Run", "TEST-RUN", "TEST_RUN ", "TSET_RUN"})
    void aMisspeltNameForTestRunNeverStartsARealRun(String name) {
        env.put(name, "true");
        assertThat(error(() -> with(""))).isEqualTo("variable " + name + ": unknown variable. Did you mean TEST_RUN?");
        env.put(name, "false");
        assertThat(with("").testRun()).isFalse();
    }
}
