package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_OUTCOME;
import static io.github.handovarr.ledger.Reason.BLOCKLISTED;
import static io.github.handovarr.ledger.Reason.CLEARED;
import static io.github.handovarr.ledger.Reason.CONFIG_CHANGED;
import static io.github.handovarr.ledger.Reason.MATCH_UNCONFIRMED;
import static io.github.handovarr.ledger.Reason.NOT_QUEUED;
import static io.github.handovarr.ledger.Reason.NO_GRAB;
import static io.github.handovarr.ledger.Reason.RECOVERED;
import static io.github.handovarr.ledger.Reason.REMOVED_BY_HANDOVARR;
import static io.github.handovarr.ledger.Reason.REMOVED_BY_OTHER;
import static io.github.handovarr.ledger.Reason.REMOVING;
import static io.github.handovarr.ledger.Reason.SHARED;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code action_mode: remove}, where Handovarr is the cleaner. */
class DirectRemovalTest extends Scenario {
    @BeforeEach
    void removeWhatStalls() {
        removeAtOnce(REMOVE_STALLED);
    }

    @Test
    void oneCallRemovesAndBlocklistsAWholePack() {
        Download pack = world.grab("Pack", 3).stall();
        cycles(3);

        assertThat(pack.exists()).isFalse();
        assertReplacedOnce(pack);
        assertThat(writes()).containsExactly(Op.REMOVE_ROW);
        assertThat(events(pack)).containsExactly(REMOVING, REMOVED_BY_HANDOVARR, BLOCKLISTED);
        assertThat(handoff(pack).events().get(0).detail()).isEqualTo("stalled");
    }

    @Test
    void deferredFollowUpDoesNotReachIt() {
        enable(REMOVE_STALLED, job -> job.maxStrikes(0).deferredArrFollowup(false));
        Download show = stalled("Show");
        cycles(2);

        assertReplacedOnce(show);
    }

    @Test
    void withNoGrabItIsRemovedWithoutTheBlocklistFlag() {
        enable(Job.REMOVE_FAILED_DOWNLOADS, job -> job.blocklist(true));
        Download show = world.addUsenetClient("sab").add("Show").state(TorrentState.ERROR);
        sonarr.claim(show, sonarr.newItems(1));
        cycles(2);

        assertDone(show, NO_GRAB);
        assertThat(wire.calls(Op.REMOVE_ROW))
                .singleElement()
                .extracting(Call::values)
                .isEqualTo(List.of(false));
    }

    @Test
    void whatFailedAlreadyIsNotBlocklistedTwice() {
        Download show = stalled("Show");
        sonarr.markFailed(show.claim());
        cycles(2);

        assertThat(show.exists()).isFalse();
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"NONE", "HALF_EFFECT"})
    void aFaultNeitherDoublesNorLosesIt(Fault fault) {
        Download show = stalled("Show");
        wire.failNext(Op.REMOVE_ROW, fault);
        cycles(4);

        assertThat(show.exists()).isFalse();
        assertReplacedOnce(show);
    }

    @Test
    void aRemovalThatMayStillArriveIsGivenFiveMinutes() {
        Download show = stalled("Show");
        wire.failNext(Op.REMOVE_ROW, Fault.LOST_REQUEST);
        justBefore(Op.REMOVE_ROW, show::delete);
        cycle();
        cycleAfter(ofMinutes(1));
        assertDecided(show, AWAITING_OUTCOME, "timed out");

        cycleAfter(ofMinutes(4));
        assertReplacedOnce(show);
    }

    @Test
    void afterARefusedRemovalSomethingElseGetsTheCredit() {
        Download show = stalled("Show");
        wire.failNext(Op.REMOVE_ROW, Fault.REJECTED);
        cycle();
        clean(show);

        assertReplacedOnce(show);
        assertThat(handoff(show).phase().removedBy()).contains(REMOVED_BY_OTHER);
    }

    @Test
    void aTorrentThatOutlivesItsRowIsDeletedInTheClient() {
        Download show = stalled("Show");
        justBefore(Op.REMOVE_ROW, qbit::loseResumeStore);
        cycle();
        qbit.restoreResumeStore();
        cycles(2);

        assertThat(show.exists()).isFalse();
        assertThat(writes()).containsExactly(Op.REMOVE_ROW, Op.DELETE);
        assertReplacedOnce(show);
    }

    @Test
    void aRowThatARestartHidesIsNoReasonToDeleteInTheClient() {
        Download show = stalled("Show");
        wire.failNext(Op.REMOVE_ROW, Fault.LOST_REQUEST);
        cycle();
        sonarr.restart();
        cycleOnStaleQueues(ofMinutes(10));

        assertWaiting(show, NOT_QUEUED);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void aRetryIsCalledOffByARecovery() {
        Download show = stalled("Show");
        wire.failNext(Op.REMOVE_ROW, Fault.REJECTED);
        cycle();
        show.resume();
        cycle();

        assertWithdrawn(show, RECOVERED);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void aRetryBecomesAHandoffWhenTheConfigTurnsGentler() {
        Download show = stalled("Show");
        wire.failNext(Op.REMOVE_ROW, Fault.REJECTED);
        cycle();
        tagAtOnce(REMOVE_STALLED);
        cycle();
        assertWithdrawn(show, CONFIG_CHANGED);

        assertThat(handOff(show).exists()).isTrue();
    }

    @Test
    void anImportThatTheQueueDoesNotShowYetIsNotRemoved() {
        enable(REMOVE_FAILED_IMPORTS, job -> job.maxStrikes(1));
        Download pack = world.grab("Pack", 2).failImport(NOT_AN_UPGRADE);
        cycle();
        pack.importAll();
        cycleOnStaleQueues(ofMinutes(10));

        assertUntouched(pack);
        assertDecided(pack, CLEARED, "it was imported");
        assertThat(strikes(pack, REMOVE_FAILED_IMPORTS)).isZero();
    }

    @Test
    void anImportOfAnEarlierGrabDoesNotCount() {
        removeAtOnce(REMOVE_FAILED_IMPORTS);
        Download first = world.grab("Show").importAll();
        Download second = first.grabAgain().failImport(NOT_AN_UPGRADE);
        sonarr.restart();
        cycles(2);

        assertReplacedOnce(second);
    }

    @Test
    void anImportUnderWayIsNotInterrupted() {
        enable(Job.REMOVE_BAD_FILES);
        Download show = Trouble.cause(Job.REMOVE_BAD_FILES, world).complete();
        show.queuedAs(row -> row.withImportState(QueueRow.Import.RUNNING));
        cycle();

        assertUntouched(show);
        assertDecided(show, MATCH_UNCONFIRMED, "it is being imported");
    }

    @Test
    void anUnreadHistoryHoldsIt() {
        Download show = stalled("Show");
        wire.failAlways(Op.HISTORY, Fault.REJECTED);
        cycle();

        assertUntouched(show);
        assertDecided(show, UNREAD, "history: HTTP 400");
    }

    @Test
    void aTorrentThatComesBackAfterItWasGoneIsWaitingAgain() {
        Download show = stalled("Show");
        justBefore(Op.REMOVE_ROW, qbit::loseResumeStore);
        cycle();
        wire.failAlways(Op.HISTORY, Fault.REJECTED);
        cycle();
        assertFollowingUp(show, UNREAD);

        qbit.restoreResumeStore();
        cycle();
        assertWaiting(show, UNREAD);
    }

    @Test
    void aTorrentThatOutlivesItsRowIsKeptForAnotherArr() {
        enable(REMOVE_STALLED, job -> job.maxStrikes(1));
        Download show = stalled("Show");
        justBefore(Op.REMOVE_ROW, qbit::loseResumeStore);
        cycles(2);
        qbit.restoreResumeStore();
        shareWithRadarr(show);
        cycle();

        assertWaiting(show, SHARED);
        assertThat(show.exists()).isTrue();
    }
}
