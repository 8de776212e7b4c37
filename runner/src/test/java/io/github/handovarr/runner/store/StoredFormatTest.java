package io.github.handovarr.runner.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Watch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ledgers of format 1 must open for ever. The two resources are never edited, only added to. */
class StoredFormatTest {
    @TempDir
    Path dir;

    @Test
    void everyFieldComesBack() {
        // Enough seeds that each boolean is seen both ways.
        for (int seed = 0; seed < 10; seed++) {
            Ledger ledger = new FullValues(seed).of(Ledger.class);
            Ledgers.save(dir, ledger);
            assertThat(SqliteLedgerStore.read(dir)).as("seed %d", seed).isEqualTo(ledger);
        }
    }

    @Test
    void whatIsAbsentStaysAbsent() {
        Handoff bare = Ledgers.handoff(1)
                .withTorrent(Optional.empty())
                .withGrab(Optional.empty())
                .withParentId(OptionalLong.empty())
                .withEnded(Optional.empty())
                .withRemoval(Optional.empty())
                .withCleanerGroup(Optional.empty())
                .withAttempts(Map.of())
                .withEvents(List.of());
        Ledger ledger = Ledger.builder()
                .putHandoffs(1, bare)
                .putWatches(
                        Ledgers.DOWNLOAD,
                        Watch.builder().download(Ledgers.DOWNLOAD).build())
                .build();
        Ledgers.save(dir, Ledgers.format1());
        Ledgers.save(dir, ledger);
        assertThat(SqliteLedgerStore.read(dir)).isEqualTo(ledger);
    }

    @Test
    void format1OpensWholeAndItsRowsCanBeDeleted() throws Exception {
        Ledgers.execute(dir, resource("format-1.sql"));
        assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledgers.format1());

        Ledgers.save(dir, Ledger.empty());
        assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledger.empty());
    }

    @Test
    void noStoredNameWasRenamedOrRemoved() throws Exception {
        for (String line : resource("format-1-names.txt").lines().toList()) {
            List<String> words = List.of(line.split(" "));
            assertThat(Class.forName("io.github.handovarr." + words.get(0)).getEnumConstants())
                    .extracting(constant -> ((Enum<?>) constant).name())
                    .containsAll(words.subList(1, words.size()));
        }
    }

    @Test
    void aLoadSharesItsServices() {
        Ledgers.save(dir, Ledgers.withHandoffs(1, 2));
        Map<Long, Handoff> handoffs = SqliteLedgerStore.read(dir).handoffs();
        assertThat(handoffs.get(1L).torrent().orElseThrow().client())
                .isSameAs(handoffs.get(2L).torrent().orElseThrow().client());
    }

    private static String resource(String name) throws IOException {
        try (var in = StoredFormatTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
