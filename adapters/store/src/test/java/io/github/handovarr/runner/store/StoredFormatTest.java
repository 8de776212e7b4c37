package io.github.handovarr.runner.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ledgers of format 1 must open for ever. The two resources hold all of that format that is still read. */
class StoredFormatTest {
    @TempDir
    Path dir;

    @Test
    void everyFieldComesBack() {
        // Enough seeds that each boolean is seen both ways.
        for (int seed = 0; seed < 30; seed++) {
            Ledger ledger = new FullValues(seed).of(Ledger.class);
            Ledgers.save(dir, ledger);
            assertThat(SqliteLedgerStore.read(dir)).as("seed %d", seed).isEqualTo(ledger);
        }
    }

    @Test
    void whatIsAbsentStaysAbsent() {
        Handoff bare = Ledgers.handoff(1)
                .withTorrent(Optional.empty())
                .updateOrigin(origin -> origin.withGrab(Optional.empty()))
                .updateOrigin(origin -> origin.withParentId(OptionalLong.empty()))
                .withPhase(new Phase.Done(Ledgers.at(14), Optional.empty()))
                .updateCleaner(cleaner -> cleaner.withGroup(Optional.empty()))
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
        var before = Ledgers.contents(dir);
        assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledgers.format1());
        assertThat(Ledgers.contents(dir)).isEqualTo(before);

        Ledgers.save(dir, Ledgers.format1());
        assertThat(format()).isEqualTo(3);
        assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledgers.format1());

        Ledgers.save(dir, Ledger.empty());
        assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledger.empty());
    }

    @Test
    void anUpgradeThatFailsLeavesFormat1() throws Exception {
        Ledgers.execute(dir, resource("format-1.sql"));
        Ledgers.execute(dir, "CREATE TRIGGER t BEFORE UPDATE ON revision BEGIN SELECT RAISE(FAIL, 'no'); END");

        assertThatThrownBy(() -> Ledgers.save(dir, Ledger.empty())).hasMessageContaining("could not be saved");

        assertThat(format()).isEqualTo(1);
        assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledgers.format1());
    }

    sealed interface Shape {
        record Dot() implements Shape {}

        sealed interface Stroke extends Shape {}

        record Line(Instant startsAt, Optional<Shape> next) implements Stroke {
            public boolean isLong() {
                return true;
            }
        }
    }

    @Test
    void aSealedInterfaceNeedsNoWordInTheStore() throws IOException {
        Shape line = new Shape.Line(Instant.EPOCH, Optional.of(new Shape.Dot()));
        var drawing = new Drawing(line, List.of(new Shape.Dot()));
        String json = LedgerJson.MAPPER.writeValueAsString(drawing);
        assertThat(json.replace('"', '\''))
                .isEqualTo("{'first':{'@type':'Line','starts_at':'1970-01-01T00:00:00Z','next':{'@type':'Dot'}},"
                        + "'others':[{'@type':'Dot'}]}");
        assertThat(LedgerJson.MAPPER.readValue(json, Drawing.class)).isEqualTo(drawing);
    }

    record Drawing(Shape first, List<Shape> others) {}

    private int format() throws SQLException {
        try (var db = Ledgers.connect(dir);
                var sql = db.createStatement();
                var version = sql.executeQuery("PRAGMA user_version")) {
            return version.getInt(1);
        }
    }

    @ParameterizedTest(name = "{0} with {1}: {2}")
    @CsvSource(
            delimiter = '|',
            value = {
                "WAITING      | tags overdue                    | Tagging[overdue=true]",
                "WAITING      | nothing                         | Removing[]",
                "WAITING      | tags tagged                     | Waiting[overdue=false]",
                "FOLLOWING_UP | tags tagged overdue             | Replacing[overdue=true]",
                "WAITING      | tags tagged withdrawing         | Untagging[cause=RECOVERED, before=Waiting[overdue=false]]",
                "WAITING      | missing                         | Missing[since=T, lastSeen=Removing[]]",
                "WAITING      | tags tagged missing removal     | Gone[since=T, removal=REMOVED_BY_OTHER, lastSeen=Waiting[overdue=false]]",
                "FOLLOWING_UP | missing removal                 | FollowingUp[since=T, removal=REMOVED_BY_OTHER, lastSeen=Removing[]]",
                "DONE         | tags tagged lingering           | Replaced[ended=T, awaitsCleaner=true, overdue=false]",
                "WITHDRAWN    | tags tagged lingering missing   | Missing[since=T, lastSeen=Vetoed[ended=T]]",
                "DONE         | tags tagged missing removal     | Done[ended=T, removal=Optional[REMOVED_BY_OTHER]]",
                "WITHDRAWN    | tags tagged                     | Withdrawn[ended=T, removal=Optional.empty]"
            })
    void theFieldsOfFormat1GiveThePhase(String state, String fields, String phase) {
        List<String> set = List.of(fields.split(" "));
        String time = Ledgers.at(1).toString();
        var row = LedgerJson.MAPPER.createObjectNode().put("state", state).put("ended", time);
        List.of("tagged", "overdue", "lingering").forEach(flag -> row.put(flag, set.contains(flag)));
        var tags = row.putArray("tags");
        set.stream().filter("tags"::equals).forEach(tags::add);
        Map.of("missing", time, "removal", "REMOVED_BY_OTHER", "withdrawing", "RECOVERED")
                .forEach((field, value) -> {
                    if (set.contains(field)) {
                        row.put(field.equals("missing") ? "missing_since" : field, value);
                    }
                });

        assertThat(Format1.phase(row).toString().replace(time, "T")).isEqualTo(phase);
    }

    @Test
    void format2TellsAnUnconfiguredClientFromAnUnconfiguredArr() {
        for (Service missing : List.of(Ledgers.TORRENT.client(), Ledgers.DOWNLOAD.service())) {
            var row = LedgerJson.MAPPER
                    .createObjectNode()
                    .put("job", "REMOVE_STALLED")
                    .put("reason", "SERVICE_NOT_CONFIGURED")
                    .put("detail", missing.label());
            row.set("torrent", LedgerJson.MAPPER.valueToTree(Ledgers.TORRENT));
            Format2.upgrade("handoff", row);
            assertThat(row.at("/tagging/client_was_unconfigured").asBoolean())
                    .isEqualTo(!missing.type().isArr());
        }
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

    private static String resource(String name) throws IOException {
        try (var in = StoredFormatTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
