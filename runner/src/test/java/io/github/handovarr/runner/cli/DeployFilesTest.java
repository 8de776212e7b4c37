package io.github.handovarr.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The build runs neither the image nor the unit, so this holds on to what they must not lose. */
class DeployFilesTest {
    @ParameterizedTest
    @ValueSource(strings = {"Dockerfile", "handovarr.service"})
    void javaGetsItsOptionsAndALocaleThatReadsAnyPathOrPassword(String name) throws IOException {
        assertThat(Files.readString(Path.of("../examples/deploy", name)))
                .containsPattern("@/[a-z/]+/jvm.options")
                .containsPattern("(?m)^(ENV |Environment=).*LANG=C.UTF-8");
    }
}
