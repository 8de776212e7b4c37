package io.github.handovarr.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    @Test
    void theScriptTellsTheWholeStoryFromAnyFolder(@TempDir Path dir) throws Exception {
        Path output = dir.resolve("output");
        Process demo = new ProcessBuilder(Path.of("run").toAbsolutePath().toString(), "--no-build")
                .directory(dir.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(demo.waitFor(3, TimeUnit.MINUTES)).as("it ended").isTrue();
            String story = Files.readString(output);
            assertThat(demo.exitValue()).as(story).isZero();
            assertThat(story)
                    .containsSubsequence(
                            "  flagged", "  tagged", "  seeding", "  removed", "  blocklisted", "  replaced");
            assertThat(dir.toFile().list()).containsOnly("output");
        } finally {
            demo.destroy();
        }
    }
}
