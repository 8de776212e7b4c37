package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.CLEARED;
import static io.github.handovarr.ledger.Reason.NOT_QUEUED;
import static io.github.handovarr.ledger.Reason.NO_EVIDENCE;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.policy.Job.REMOVE_MISSING_FILES;
import static io.github.handovarr.policy.Job.REMOVE_SLOW;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.world.Download;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How strikes are counted and kept. */
class StrikesTest extends Scenario {
    @BeforeEach
    void strikeWhatStalls() {
        enable(REMOVE_STALLED);
    }

    @Test
    void aRestartLoopCannotHurryThem() {
        Download show = stalled("Show");
        cycle();
        world.restart();
        cycleJustShortOf(ofMinutes(5));
        assertThat(strikes(show, REMOVE_STALLED)).isEqualTo(1);
        assertThat(decision(show).changed()).isFalse();

        world.restart();
        cycleAfter(ofSeconds(1));
        assertThat(strikes(show, REMOVE_STALLED)).isEqualTo(2);
        assertThat(world.ledger().flagged())
                .extracting(Decision::reason, Decision::strikes)
                .containsExactly(tuple(STRUCK, 2));
    }

    @Test
    @DisplayName("Cleanuparr 306: a trickle that alternates with a stall is flagged in the end")
    void aTrickleDoesNotClear() {
        Download show = world.grab("Show");
        for (int round = 0; round < 150; round++) {
            show.downloadAt(1_000);
            cycle();
            show.stall();
            cycle();
        }

        assertThat(show.exists()).isFalse();
    }

    @ParameterizedTest(name = "{0} bytes gained: {1} strikes")
    @CsvSource({"1048575, 4", "1048576, 1"})
    @DisplayName("Cleanuparr 610: after real progress a stall starts from zero")
    void aMebibyteClears(long gained, int strikes) {
        enable(REMOVE_STALLED, job -> job.maxStrikes(9));
        Download show = stalled("Show").gain(50 * MIB);
        cycles(2);
        show.gain(gained);
        cycles(2);

        assertThat(strikes(show, REMOVE_STALLED)).isEqualTo(strikes);
    }

    @Test
    @DisplayName("Decluttarr 101: a torrent that is being moved gets no strike")
    void movingIsNoEvidence() {
        removeAtOnce(REMOVE_SLOW);
        Download show = world.grab("Show");
        cycle();
        show.state(TorrentState.OTHER)
                .queuedAs(row -> row.withStatus(QueueRow.Status.DOWNLOADING).withSizeLeft(0));
        cycles(5);

        assertThat(world.news()).isEmpty();
        assertUntouched(show);
    }

    @Test
    void aTorrentIsJudgedByItsClientWhateverTheQueueSays() {
        Download german = stalled("German").queuedAs(row -> row.withErrorMessage("Der Download stockt"));
        Download stale = world.grab("Stale")
                .queuedAs(row -> row.withErrorMessage("The download is stalled with no connections"));
        cycle();

        assertDecided(german, STRUCK, "stalled");
        assertThat(decisions(stale)).isEmpty();
    }

    @Test
    void theSameHashAddedAnewHasNone() {
        Download show = stalled("Show");
        cycles(3);
        Download again = show.addAgain().stall();
        cycle();

        assertThat(strikes(again, REMOVE_STALLED)).isEqualTo(1);
    }

    @Test
    void theyOutlastTwoHoursOutOfTheQueueAndNoMore() {
        Download show = stalled("Show");
        cycle();
        sonarr.restart();
        cycleOnStaleQueues(ofMinutes(10));
        assertDecided(show, NOT_QUEUED);
        assertThat(decision(show).changed()).isFalse();

        cycleOnStaleQueues(ofHours(2).minusSeconds(1));
        assertThat(world.ledger().flagged()).extracting(Decision::reason).containsExactly(NOT_QUEUED);
        cycleOnStaleQueues(ofSeconds(1));
        assertThat(world.ledger().watches()).isEmpty();
    }

    @Test
    void theyOutlastAnyOutageOfTheArr() {
        Download show = stalled("Show");
        Download kept = stalled("Kept").tag("Keep");
        cycle();
        sonarr.up(false);
        cycle();
        cycleAfter(ofDays(10));
        assertThat(decisions(kept)).isEmpty();

        sonarr.up(true);
        cycle();
        assertThat(strikes(show, REMOVE_STALLED)).isEqualTo(2);
    }

    @Test
    void aJobThatIsTurnedOffLosesThem() {
        Download show = stalled("Show");
        cycles(3);
        disableAllJobs();
        cycle();

        assertThat(strikes(show, REMOVE_STALLED)).isZero();
    }

    @Test
    void theEarlierJobTakesPrecedence() {
        tagAtOnce(REMOVE_STALLED);
        enable(REMOVE_UNMONITORED);
        Download show = Trouble.cause(REMOVE_UNMONITORED, world).stall();

        assertThat(handoff(handOff(show)).job()).isEqualTo(REMOVE_STALLED);
    }

    @Test
    void aJobThatIsDueGoesBeforeOneThatIsStillCounting() {
        enable(REMOVE_STALLED, job -> job.maxStrikes(1));
        tagAtOnce(REMOVE_UNMONITORED);
        Download show = Trouble.cause(REMOVE_UNMONITORED, world).stall();

        assertThat(handoff(handOff(show)).job()).isEqualTo(REMOVE_UNMONITORED);
    }

    @Test
    void aLaterJobsMatchIsShownBeforeAnEarlierJobsOldStrikes() {
        enable(REMOVE_MISSING_FILES);
        Download show = world.grab("Show").state(TorrentState.MISSING_FILES);
        cycle();
        show.stall();
        cycle();

        assertThat(decision(show).job()).isEqualTo(REMOVE_STALLED);
        assertThat(decision(show).changed()).isTrue();
    }

    @Test
    void whatNoLongerMatchesIsNotActedOnHoweverManyStrikesItHas() {
        enable(REMOVE_STALLED, job -> job.maxStrikes(0).actionMode(ActionMode.SKIP));
        Download show = stalled("Show");
        cycle();
        removeAtOnce(REMOVE_STALLED);
        show.state(TorrentState.OTHER);
        cycle();

        assertDecided(show, NO_EVIDENCE);
        assertUntouched(show);
    }

    @Test
    void oneThatFinishesAndImportsBetweenTwoCyclesIsClearedAndNotShownAsHeld() {
        Download show = stalled("Show");
        cycle();
        show.complete().importAll();
        cycle();
        assertDecided(show, CLEARED);
        assertThat(world.ledger().flagged()).isEmpty();

        cycle();
        assertThat(report.decisions()).isEmpty();
    }
}
