package io.github.handovarr.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The build runs neither the image nor the unit, so this holds on to what they must not lose. */
class DeployFilesTest {
    private static final Path DEPLOY = Path.of("../examples/deploy");

    @ParameterizedTest
    @ValueSource(strings = {"Dockerfile", "handovarr.service"})
    void theLauncherStartsJavaInALocaleThatReadsAnyPathOrPassword(String name) throws IOException {
        assertThat(Files.readString(DEPLOY.resolve(name)))
                .containsPattern("(?m)^(ENTRYPOINT \\[\"|ExecStart=)/opt/handovarr/bin/handovarr")
                .containsPattern("(?m)^(ENV |Environment=).*LANG=C.UTF-8");
    }

    @Test
    void theImagesBuildGetsEveryModuleAndNoFolderOfTheUsers() throws IOException {
        List<Path> included = Files.readAllLines(DEPLOY.resolve("Dockerfile.dockerignore")).stream()
                .filter(line -> line.startsWith("!"))
                .map(line -> Path.of(line.substring(1)))
                .toList();
        List<Path> modules = Pattern.compile("<module>(.*)</module>")
                .matcher(Files.readString(Path.of("../pom.xml")))
                .results()
                .map(module -> Path.of(module.group(1)))
                .toList();

        assertThat(modules).isNotEmpty().allMatch(module -> included.stream().anyMatch(module::startsWith));
        assertThat(List.of("config", "data", "examples/deploy/.env", "examples/deploy/handovarr"))
                .noneMatch(own -> included.stream().anyMatch(Path.of(own)::startsWith));
    }
}
