package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.Download;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The jar of release 0.1.0 wrote {@code ledger-0.1.0.db} in five cycles, with the config and the downloads below. After
 * the first, the tag was taken off one torrent, and another was deleted. The file is never written again.
 */
class ReleasedLedgerTest extends InProcess {
    private static final String CONFIG = """
            job_defaults: {action_mode: tag_only}
            jobs:
              remove_stalled: {max_strikes: 0}
              remove_failed_imports: {max_strikes: 0, followup_trigger: on_tagged}
              remove_metadata_missing: {max_strikes: 6}
            """;

    private Download open;
    private Download openPrivate;
    private Download vetoed;
    private Download finished;
    private Download early;
    private Download struck;

    @BeforeEach
    void asTheReleaseLeftThings() throws IOException {
        try (var in = getClass().getResourceAsStream("ledger-0.1.0.db")) {
            Files.copy(in, Files.createDirectory(home.state()).resolve("ledger.db"));
        }
        clock.set(Instant.parse("2026-12-01T00:00:00Z"));
        startServices();
        open = arr.grab("Public.S01E01");
        openPrivate = arr.grab(Bait.release("Private.S01E01").privately());
        vetoed = arr.grab("Veto.S01E01");
        finished = arr.grab("Finished.S01E01");
        early = arr.grab(Bait.release("Early.S01E01").privately().complete())
                .failImport("Not an upgrade for existing episode file(s)");
        struck = arr.grab(Bait.release("Struck.S01E01").magnet());

        clock.advance(Duration.ofMinutes(10));
        qbit.addTags(open.hash(), TAG);
        qbit.addTags(openPrivate.hash(), TAG, PRIVATE_TAG);
        qbit.addTags(early.hash(), TAG, PRIVATE_TAG);
        arr.call("DELETE", "queue/" + early.rows().get(0).id() + "?removeFromClient=false&blocklist=false", "");
        arr.call("POST", "history/failed/" + early.grab().id(), "");
        finished.delete();
        clock.advance(Duration.ofMinutes(20));
        arr.refresh();
        arr.call("POST", "history/failed/" + finished.grab().id(), "");
        clock.advance(Duration.ofMinutes(20));
        arr.clearRequests();
    }

    @Test
    void itOpensWhole() {
        Ledger ledger = home.ledger();
        assertThat(ledger.handoffs().values())
                .extracting(
                        Handoff::hash,
                        Handoff::state,
                        Handoff::reason,
                        known -> known.phase().replacedEarly())
                .containsExactlyInAnyOrder(
                        tuple(open.hash(), HandoffState.WAITING, Reason.AWAITING_CLEANER, false),
                        tuple(openPrivate.hash(), HandoffState.WAITING, Reason.AWAITING_CLEANER, false),
                        tuple(vetoed.hash(), HandoffState.WITHDRAWN, Reason.TAG_TAKEN_OFF, false),
                        tuple(finished.hash(), HandoffState.DONE, Reason.BLOCKLISTED, false),
                        tuple(early.hash(), HandoffState.DONE, Reason.BLOCKLISTED, true));
        assertThat(home.handoff(finished).events())
                .map(Event::reason)
                .containsExactly(
                        Reason.TAGGING,
                        Reason.HANDED_OFF,
                        Reason.REMOVED_BY_OTHER,
                        Reason.REFRESHING,
                        Reason.BLOCKLISTING,
                        Reason.BLOCKLISTED);
        assertThat(ledger.flagged())
                .extracting(Decision::hash, Decision::strikes)
                .containsExactly(tuple(struck.hash(), 5));
        assertThat(ledger.lastHandoffId()).isEqualTo(5);
        assertThat(ledger.cycleAt()).contains(clock.instant());
    }

    @Test
    void strikesHandoffsTheVetoAndHistoryCarryOn() {
        List<Event> history = home.handoff(finished).events();
        start(CONFIG);

        cycles(1);
        assertThat(open.tags()).containsExactlyInAnyOrder(TAG, PUBLIC_TAG);
        assertThat(openPrivate.tags()).containsExactlyInAnyOrder(TAG, PRIVATE_TAG);
        assertThat(home.ledger().openHandoffs())
                .map(Handoff::hash)
                .containsExactlyInAnyOrder(open.hash(), openPrivate.hash(), early.hash());
        assertUntouched(struck);
        cycles(1);
        assertThat(struck.tags()).as("after the seventh strike").contains(TAG);
        assertThat(home.handoff(struck).id()).isEqualTo(6);
        assertThat(arr.writes()).isEmpty();

        List.of(open, openPrivate, early).forEach(Download::delete);
        settle();
        List.of(open, openPrivate, early, finished).forEach(EndToEnd::assertFollowedUpOnce);
        assertUntouched(vetoed);
        assertThat(home.ledger().openHandoffs()).map(Handoff::hash).containsExactly(struck.hash());
        assertThat(home.handoff(finished).events()).isEqualTo(history);
    }
}
