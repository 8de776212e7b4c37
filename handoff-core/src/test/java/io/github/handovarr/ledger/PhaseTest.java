package io.github.handovarr.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PhaseTest {
    /** The lifecycle tells the sorts apart with {@code instanceof}, where the compiler would not find a fourth. */
    @Test
    void thereAreThreeSorts() {
        assertThat(Phase.class.getPermittedSubclasses())
                .containsExactlyInAnyOrder(Phase.Present.class, Phase.Absent.class, Phase.Over.class);
    }

    @Test
    void theTableInTheDocsHasEveryPhaseAndNoOther() throws IOException {
        String section = Files.readString(Path.of("../docs/contributing/architecture.md"))
                .split("## The phases", -1)[1]
                .split("\n## ", -1)[0];
        List<String> documented = section.lines()
                .filter(line -> line.startsWith("| `"))
                .flatMap(row ->
                        Stream.of(row.split("\\|", -1)[1].replaceAll("[` ]", "").split(",", -1)))
                .toList();

        assertThat(Stream.of(Phase.class.getPermittedSubclasses())
                        .flatMap(sort -> Stream.of(sort.getPermittedSubclasses()))
                        .map(Class::getSimpleName))
                .containsExactlyInAnyOrderElementsOf(documented);
    }
}
