package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Request.Wish;
import io.github.handovarr.runner.store.FileInbox;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import io.github.handovarr.sandbox.Download;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The engine in the jar of commit da7f9af wrote {@code ledger-format-2.db} in six cycles against the sandbox, whose
 * writes failed in the last three. It also wrote the request in the inbox. Neither file is ever written again.
 */
class Format2LedgerTest extends InProcess {
    private static final String CONFIG = """
            job_defaults: {action_mode: tag_only}
            jobs:
              remove_stalled: {max_strikes: 0}
              remove_failed_imports: {max_strikes: 0, followup_trigger: on_tagged}
              remove_metadata_missing: {max_strikes: 6}
              remove_missing_files: {max_strikes: 0, action_mode: remove}
            """;

    private static final Wish BY_TAG = Wish.byTag(TAG);

    @BeforeEach
    void asTheReleaseLeftThings() throws IOException {
        Files.createDirectory(home.state());
        copy("ledger-format-2.db", "ledger.db");
        copy("request-7f3c.json", "request-7f3c.json");
    }

    private void copy(String resource, String name) throws IOException {
        try (var in = getClass().getResourceAsStream(resource)) {
            Files.copy(in, home.state().resolve(name));
        }
    }

    @Test
    void itOpensWhole() {
        Ledger ledger = home.ledger();
        assertThat(new TreeMap<>(ledger.handoffs()).values())
                .map(it -> it.title().replace(".S01E01", "") + ": "
                        + it.phase().getClass().getSimpleName() + " " + it.reason())
                .containsExactly(
                        "Crossed: Withdrawn CROSS_SEED_APPEARED",
                        "Vetoed: Vetoed TAG_TAKEN_OFF",
                        "Missing: Missing CONFIRMING_REMOVAL",
                        "Waiting: Waiting AWAITING_CLEANER",
                        "Withdrawn: Withdrawn NOW_PROTECTED",
                        "Untagging: Untagging WRITE_FAILED",
                        "FollowingUp: FollowingUp WRITE_FAILED",
                        "Replaced: Replaced BLOCKLISTED",
                        "Done: Done BLOCKLISTED",
                        "ByHand: Waiting AWAITING_CLEANER",
                        "Asked: Replaced BLOCKLISTED",
                        "Done.Other: Waiting AWAITING_CLEANER",
                        "Tagging: Tagging WRITE_FAILED",
                        "Removing: Removing WRITE_FAILED",
                        "Replacing: Replacing WRITE_FAILED");
        assertThat(ledger.handoffs().values())
                .filteredOn(it -> it.wish().isPresent())
                .map(Handoff::id, it -> it.wish().orElseThrow())
                .containsExactlyInAnyOrder(
                        tuple(1L, BY_TAG), tuple(10L, BY_TAG), tuple(11L, Wish.of(Request.Kind.REPLACE)));
        assertThat(ledger.requests())
                .map(Request::wish, Request::reason)
                .containsExactly(
                        tuple(BY_TAG, Reason.CROSS_SEED),
                        tuple(Wish.of(Request.Kind.KEEP), Reason.KEPT),
                        tuple(Wish.of(Request.Kind.REPLACE), Reason.REQUESTED),
                        tuple(Wish.of(Request.Kind.KEEP), Reason.WRITE_FAILED));
        assertThat(ledger.flagged()).map(Decision::title, Decision::strikes).contains(tuple("Struck.S01E01", 6));
        Handoff waiting = ledger.handoffs().get(4L);
        assertThat(waiting.origin().grab().orElseThrow().sourceTitle()).isEqualTo("Waiting.S01E01");
        assertThat(waiting.tagging().added()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(waiting.cleaner().group()).contains("handoff-private");
        assertThat(ledger.handoffs()
                        .get(9L)
                        .followUp()
                        .replacement()
                        .orElseThrow()
                        .title())
                .isEqualTo("Done.S01E01.Other");
        assertThat(ledger.lastHandoffId()).isEqualTo(15);
    }

    @Test
    void everyValueOfEveryRowSurvivesTheUpgrade() throws Exception {
        Ledger ledger = home.ledger();
        Map<String, List<String>> before = valuesByRow();
        // history_turns only said whose turn it was to be read, and the upgrade drops it.
        before.put("cycle{}", new ArrayList<>(before.get("cycle{}")));
        assertThat(before.get("cycle{}").remove("0")).isTrue();
        try (var store = SqliteLedgerStore.open(home.state())) {
            store.save(store.load().withActionsUsed(ledger.actionsUsed() + 1));
            store.save(ledger);
        }

        Map<String, List<String>> after = valuesByRow();
        assertThat(after.keySet()).containsAll(before.keySet());
        before.forEach((row, values) -> {
            List<String> left = new ArrayList<>(after.get(row));
            values.forEach(value ->
                    assertThat(left.remove(value)).as("%s keeps %s", row, value).isTrue());
        });
        assertThat(home.ledger()).isEqualTo(ledger);
    }

    /** Returns each row's texts and numbers, wherever in the row they stand. */
    private Map<String, List<String>> valuesByRow() throws SQLException {
        Map<String, List<String>> rows = new TreeMap<>();
        try (var db = DriverManager.getConnection("jdbc:sqlite:" + home.state().resolve("ledger.db"));
                var sql = db.createStatement();
                var value = sql.executeQuery(
                        "SELECT kind || entry.key, atom FROM entry, json_tree(body) WHERE type IN ('text', 'integer', 'real')")) {
            while (value.next()) {
                rows.computeIfAbsent(value.getString(1), row -> new ArrayList<>())
                        .add(value.getString(2));
            }
        }
        return rows;
    }

    @Test
    void theRequestInTheInboxIsRead() {
        assertThat(new FileInbox(home.state(), Assertions::fail).pending())
                .map(Request::title, Request::wish)
                .containsExactly(tuple("Struck.S01E01", Wish.of(Request.Kind.KEEP)));
    }

    @Test
    void aHandoffCarriesOnAndGetsItsShareLimitsBack() {
        clock.set(Instant.parse("2026-12-01T00:00:00Z"));
        startServices();
        Download waiting = arr.grab(Bait.release("Waiting.S01E01").privately());
        Download vetoed = arr.grab("Vetoed.S01E01");
        qbit.addTags(waiting.hash(), TAG, PRIVATE_TAG, "~share_limit_0.2.handoff-private");
        waiting.torrent().shareLimits(-1, 20_160);
        clock.advance(Duration.ofHours(1));
        start(CONFIG);
        cycle();
        assertThat(home.handoff(waiting).reason()).isEqualTo(Reason.AWAITING_CLEANER);

        qbit.addTags(waiting.hash(), "Keep");
        cycle();
        assertThat(waiting.tags()).containsExactly("Keep");
        assertThat(waiting.torrent().view().seedingTimeLimit()).isEqualTo(-2);
        assertUntouched(vetoed);
    }
}
