package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.ARR_UNAVAILABLE;
import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.AWAITING_OUTCOME;
import static io.github.handovarr.ledger.Reason.BLOCKLISTED;
import static io.github.handovarr.ledger.Reason.BLOCKLISTING;
import static io.github.handovarr.ledger.Reason.BLOCKLIST_ATTEMPTS;
import static io.github.handovarr.ledger.Reason.MATCH_UNCONFIRMED;
import static io.github.handovarr.ledger.Reason.NOT_QUEUED;
import static io.github.handovarr.ledger.Reason.PROTECTED;
import static io.github.handovarr.ledger.Reason.RECOVERED;
import static io.github.handovarr.ledger.Reason.TAGGING;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.ledger.Reason.WRITE_FAILED;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.handovarr.ledger.Event;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes with no effect or an unknown outcome: tried again, shown, and never doubled. */
class FailedWritesTest extends Scenario {
    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    @ParameterizedTest
    @CsvSource({"NO_EFFECT, 'tag, attempt 1'", "REJECTED, 'tag, attempt 1: HTTP 400'"})
    @DisplayName("Decluttarr 190, 319: a client that cannot tag is reported, and nothing falls back to deletion")
    void aTagThatFailsIsReported(Fault fault, String detail) {
        wire.failAlways(Op.ADD_TAGS, fault);
        Download show = stalled("Show");
        cycle();
        assertDecided(show, WRITE_FAILED, detail);
        assertThat(report.ok()).isFalse();
        cycles(20);
        assertThat(writes()).containsOnly(Op.ADD_TAGS);

        wire.heal();
        cycles(6);
        assertWaiting(show, AWAITING_CLEANER);
    }

    @Test
    void aRetryComesOnTheNextCycleAndThenAtDoublingIntervalsUpToAnHour() {
        wire.failAlways(Op.ADD_TAGS, Fault.NO_EFFECT);
        stalled("Show");

        assertThat(IntStream.rangeClosed(1, 20)
                        .filter(cycle -> callsDuring(this::cycle).contains(Op.ADD_TAGS)))
                .containsExactly(1, 2, 4, 8, 14, 20);
    }

    @Test
    void aCycleThatComesALittleEarlyStillRetries() {
        wire.failAlways(Op.ADD_TAGS, Fault.NO_EFFECT);
        Download show = stalled("Show");
        cycle();
        cycleAfter(ofSeconds(1));
        cycleJustShortOf(ofMinutes(20));

        assertThat(handoff(show).events())
                .extracting(Event::reason, Event::detail)
                .containsExactly(
                        tuple(TAGGING, "stalled"), tuple(WRITE_FAILED, "tag, attempt 1"),
                        tuple(TAGGING, "stalled; attempt 2"), tuple(WRITE_FAILED, "tag, attempt 2"),
                        tuple(TAGGING, "stalled; attempt 3"), tuple(WRITE_FAILED, "tag, attempt 3"));
    }

    @Test
    void weeksOfFailuresKeepTheFirstAndTheLastEvents() {
        wire.failAlways(Op.ADD_TAGS, Fault.NO_EFFECT);
        Download show = stalled("Show");
        for (int hour = 0; hour < 70; hour++) {
            cycleAfter(ofHours(1));
        }

        assertThat(handoff(show).events())
                .extracting(Event::detail)
                .hasSize(40)
                .startsWith("stalled")
                .endsWith("tag, attempt 70");
    }

    @Test
    void aRetryNeedsTheRowAndTheMatch() {
        wire.failNext(Op.ADD_TAGS, Fault.REJECTED);
        Download show = stalled("Show");
        cycle();
        sonarr.up(false);
        cycle();
        assertWaiting(show, ARR_UNAVAILABLE);

        sonarr.up(true);
        sonarr.restart();
        cycleOnStaleQueues(ofMinutes(10));
        assertWaiting(show, NOT_QUEUED);

        show.state(TorrentState.OTHER);
        cycle();
        assertWaiting(show, MATCH_UNCONFIRMED);
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void aWithdrawalEndsOnlyOnceTheTagsAreSeenToBeOff() {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.REMOVE_TAGS, Fault.NO_EFFECT);
        show.resume();
        cycle();
        assertDecided(show, WRITE_FAILED, "untag, attempt 1");

        show.stall();
        cycle();
        assertWithdrawn(show, RECOVERED);
    }

    @ParameterizedTest
    @EnumSource
    void noFaultDoublesOrLosesTheBlocklisting(Fault fault) {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.MARK_FAILED, fault);
        clean(show);
        for (int minute = 0; minute < 7; minute++) {
            cycleAfter(ofMinutes(1));
        }

        assertDone(show, BLOCKLISTED);
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void anUnknownOutcomeIsGivenFiveMinutes() {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.MARK_FAILED, Fault.LOST_REQUEST);
        clean(show);
        cycleJustShortOf(ofMinutes(5));
        assertDecided(show, AWAITING_OUTCOME, "timed out");

        world.look();
        assertReplacedOnce(show);
        assertThat(handoff(show).events()).extracting(Event::detail).contains("attempt 2");
    }

    @Test
    void anotherEntryOnTheBlocklistIsNotTakenForIt() {
        Download old = world.grab("Show");
        sonarr.markFailed(old.claim());
        old.delete();
        world.advance(ofMinutes(1));
        Download show = handOff(sonarr.grab(qbit, "Show", old.claim().itemIds()).stall());
        sonarr.markFailed(sonarr.grab(qbit, "Other", old.claim().itemIds()).claim());
        wire.failNext(Op.MARK_FAILED, Fault.LOST_REQUEST);
        clean(show);
        cycle();

        assertThat(sonarr.blocklisted()).containsExactly("Show", "Other", "Show");
    }

    @Test
    void anUnreadBlocklistHoldsTheSecondAttempt() {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.MARK_FAILED, Fault.HALF_EFFECT);
        wire.failAlways(Op.BLOCKLIST, Fault.REJECTED);
        clean(show);
        cycles(2);

        assertDecided(show, UNREAD, "blocklist: HTTP 400");
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void afterThreeAttemptsItHoldsForADay() {
        Download show = handOff(stalled("Show"));
        wire.failAlways(Op.MARK_FAILED, Fault.LOST_REQUEST);
        clean(show);
        cycles(2);
        wire.heal();
        cycleJustShortOf(ofHours(24));
        assertDecided(show, BLOCKLIST_ATTEMPTS, "timed out");
        assertThat(events(show)).endsWith(BLOCKLISTING, BLOCKLIST_ATTEMPTS);
        assertThat(wire.calls(Op.MARK_FAILED)).hasSize(3);

        cycleAfter(ofSeconds(1));
        assertReplacedOnce(show);
    }

    @Test
    void refusalsBackOffAndDoNotCountTowardsTheThree() {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.MARK_FAILED, Fault.UNREACHABLE, Fault.REJECTED, Fault.LOST_REQUEST);
        clean(show);
        assertDecided(show, WRITE_FAILED, "blocklist, attempt 1: connection refused");
        assertThat(wire.calls(Op.BLOCKLIST)).isEmpty();

        cycles(4);
        assertReplacedOnce(show);
    }

    @Test
    void aServiceThatFallsSilentIsSentNothingMoreInThatPass() {
        List.of("A", "B", "C").forEach(this::stalled);
        wire.failNext(Op.ADD_TAGS, Fault.LOST_REQUEST);
        cycle();
        assertThat(writes()).hasSize(1);

        cycle();
        assertThat(qbit.downloads()).allMatch(download -> download.tags().contains(TAG));
    }

    enum Race {
        PROTECTED,
        ADDED_ANEW,
        CLIENT_DOWN
    }

    @ParameterizedTest
    @EnumSource
    void theTorrentIsLookedAtOnceMoreJustBeforeTheWrite(Race race) {
        removeAtOnce(REMOVE_STALLED);
        Download show = stalled("Show");
        justBefore(Op.SAVE, () -> {
            switch (race) {
                case PROTECTED -> show.tag("Keep");
                case ADDED_ANEW -> show.addAgain();
                case CLIENT_DOWN -> qbit.up(false);
            }
        });
        cycle();

        assertThat(writes()).isEmpty();
        assertThat(report.results()).extracting(StepResult::outcome).containsExactly(Outcome.REFUSED);
    }
}
