package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.CONFIG_CHANGED;
import static io.github.handovarr.ledger.Reason.CROSS_SEED;
import static io.github.handovarr.ledger.Reason.CROSS_SEED_APPEARED;
import static io.github.handovarr.ledger.Reason.NOW_PROTECTED;
import static io.github.handovarr.ledger.Reason.RECOVERED;
import static io.github.handovarr.ledger.Reason.RESUMED;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.ledger.Reason.SUPERSEDED;
import static io.github.handovarr.ledger.Reason.TAG_TAKEN_OFF;
import static io.github.handovarr.ledger.Reason.UNTAGGING;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.ResolvedAction;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Op;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Everything that can happen to a handoff before the cleaner gets to it. */
class WhileWaitingTest extends Scenario {
    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    @Test
    void whenItRecoversOnlyOurTagsComeOff() {
        Download show = handOff(stalled("Show").makePrivate().tag("Movies"));
        show.resume();
        cycle();

        assertWithdrawn(show, RECOVERED);
        assertThat(show.tags()).containsExactly("Movies");
        assertThat(decisions(show))
                .extracting(Decision::reason, Decision::detail)
                .containsExactly(tuple(UNTAGGING, "it recovered"), tuple(RECOVERED, ""));
        assertThat(decisions(show)).extracting(Decision::action).containsOnly(Optional.of(ResolvedAction.NOTHING));

        clean(show);
        assertWithdrawn(show, RECOVERED);
    }

    @Test
    void afterARecoveryTheStrikesStartFromZero() {
        tagAtOnce(REMOVE_STALLED, job -> job.maxStrikes(1));
        Download show = stalled("Show");
        cycles(2);
        show.gain(MIB);
        cycle();
        assertWithdrawn(show, RECOVERED);

        cycle();
        assertDecided(show, STRUCK);
        assertWaiting(handOff(show), AWAITING_CLEANER);
    }

    @Test
    void aPauseIsNoRecovery() {
        Download show = handOff(stalled("Show"));
        show.state(TorrentState.OTHER);
        cycles(2);

        assertWaiting(show, AWAITING_CLEANER);
    }

    @Test
    void whenItImportsAndLeavesTheQueueItIsWithdrawn() {
        tagAtOnce(REMOVE_FAILED_IMPORTS);
        Download show = handOff(world.grab("Show").failImport(NOT_AN_UPGRADE));
        show.importAll();
        cycle();

        assertWithdrawn(show, RECOVERED);
    }

    @Test
    void whenItsRowSaysImportedItIsWithdrawnWhateverTheJob() {
        tagAtOnce(REMOVE_UNMONITORED);
        Download show = world.grab("Show");
        unmonitor(show.claim());
        handOff(show).queuedAs(row -> row.withImportState(QueueRow.Import.DONE));
        cycle();

        assertWithdrawn(show, RECOVERED);
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOVE_FAILED_IMPORTS", "REMOVE_FAILED_DOWNLOADS", "REMOVE_UNMONITORED"})
    void aRestartOfTheArrIsNoRecovery(Job job) {
        tagAtOnce(job);
        Download show = handOff(Trouble.cause(job, world));
        sonarr.restart();
        cycleOnStaleQueues(ofMinutes(10));

        assertThat(handoff(show).state()).isEqualTo(HandoffState.WAITING);
        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);
    }

    @Test
    void ifItVanishesBeforeTheTagsAreSeenToBeOffItIsGoneAsUsual() {
        Download show = handOff(stalled("Show"));
        show.resume();
        justBefore(Op.REMOVE_TAGS, show::delete);
        cycles(2);

        assertReplacedOnce(show);
        assertThat(decisions(show))
                .allMatch(decision -> decision.action().orElseThrow().blocklist());
    }

    @Test
    void recoveryTakesAnAdoptedTagOffToo() {
        Download show = handOff(stalled("Show").makePrivate().tag(TAG));
        assertThat(handoff(show).tagging().added()).containsExactly(PRIVATE_TAG);
        show.resume();
        cycle();

        assertWithdrawn(show, RECOVERED);
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void theProtectedTagWithdrawsIt() {
        Download show = handOff(stalled("Show"));
        show.tag("Keep");
        cycle();
        assertWithdrawn(show, NOW_PROTECTED);
        assertThat(show.tags()).containsExactly("Keep");

        clean(show);
        assertWithdrawn(show, NOW_PROTECTED);
    }

    @Test
    void aProtectedTorrentThatTheCleanerStillTakesIsNeverFollowedUp() {
        Download show = handOff(stalled("Show"));
        show.tag("Keep");
        justBefore(Op.REMOVE_TAGS, show::delete);
        cycles(3);

        assertWithdrawn(show.untag(TAG), NOW_PROTECTED);
    }

    enum Edit {
        JOB_OFF,
        MODE_SKIP,
        HANDLING_SKIP,
        CLIENT_IGNORED
    }

    private void apply(Edit edit) {
        switch (edit) {
            case JOB_OFF -> disableAllJobs();
            case MODE_SKIP -> enable(REMOVE_STALLED, job -> job.actionMode(ActionMode.SKIP));
            case HANDLING_SKIP -> handlings(TrackerHandling.REMOVE, TrackerHandling.SKIP);
            case CLIENT_IGNORED -> general(policy -> policy.addIgnoredDownloadClients("qbit"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aConfigThatLeavesItAloneWithdrawsIt(Edit edit) {
        Download show = handOff(stalled("Show"));
        apply(edit);
        cycles(2);

        assertWithdrawn(show, CONFIG_CHANGED);
    }

    @ParameterizedTest
    @EnumSource
    void aConfigThatLeavesItAloneCallsOffTheFollowUp(Edit edit) {
        Download show = handOff(stalled("Show"));
        apply(edit);
        clean(show);

        assertWithdrawn(show.untag(TAG), CONFIG_CHANGED);
    }

    @Test
    void aNewHandoffTagLeavesOpenHandoffsOnTheOldOne() {
        Download show = handOff(stalled("Show"));
        tagAtOnce(REMOVE_STALLED, job -> job.handoffTag("bin"));
        cycle();
        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);

        clean(show);
        assertReplacedOnce(show);
    }

    @Test
    void aChangeToRemoveDoesNotTakeItFromTheCleaner() {
        Download show = handOff(stalled("Show"));
        removeAtOnce(REMOVE_STALLED);
        cycles(2);

        assertWaiting(show, AWAITING_CLEANER);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void aCrossSeedWithdrawsAndHoldsItForAsLongAsItLasts() {
        tagAtOnce(REMOVE_STALLED, job -> job.maxStrikes(2));
        Download show = stalled("Show");
        cycles(3);
        Download twin = show.crossSeed();
        cycles(2);
        assertWithdrawn(show, CROSS_SEED_APPEARED);
        assertDecided(show, CROSS_SEED, twin.name());

        twin.delete();
        assertWaiting(handOff(show), AWAITING_CLEANER);
    }

    @Test
    void aTagThatSomeoneTookOffStaysOff() {
        bystanders(1);
        Download show = handOff(stalled("Show").makePrivate());
        show.untag(TAG);
        cycles(4);
        assertWithdrawn(show, TAG_TAKEN_OFF);
        assertThat(show.tags()).containsExactly(PRIVATE_TAG);

        clean(show);
        assertWithdrawn(show, TAG_TAKEN_OFF);
        assertThat(events(show)).endsWith(TAG_TAKEN_OFF);
        assertThat(handoff(show).phase().lingering()).isFalse();
    }

    @Test
    void puttingTheTagBackResumesTheHandoffWithANewTimeout() {
        Download show = handOff(stalled("Show"));
        show.untag(TAG);
        cycle();
        show.tag(TAG);
        cycleAfter(ofDays(4));
        assertWaiting(show, AWAITING_CLEANER);
        assertThat(events(show)).endsWith(TAG_TAKEN_OFF, RESUMED);

        clean(show);
        assertReplacedOnce(show);
    }

    @Test
    void thePrivateTagIsPutBackEvenWhileTheArrIsDown() {
        Download show = handOff(stalled("Show").makePrivate());
        show.untag(PRIVATE_TAG);
        sonarr.up(false);
        cycle();

        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(handoff(show).tagging().added()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(handoff(show).attempts()).isEmpty();
    }

    @Test
    void theSameHashAddedAnewSupersedesIt() {
        Download show = handOff(stalled("Show"));
        Download again = show.addAgain();
        cycle();
        assertThat(handoff(show).phase().lingering()).isFalse();
        clean(again);

        assertDone(show, SUPERSEDED);
        assertNothingBlocklisted();
    }

    @Test
    void aTorrentAddedAnewIsFreeOfAnEndedHandoff() {
        Download show = handOff(stalled("Show"));
        show.untag(TAG);
        cycle();
        Download again = show.addAgain().stall();
        cycles(2);

        assertWithdrawn(show, TAG_TAKEN_OFF);
        assertWaiting(again, AWAITING_CLEANER);
    }

    @Test
    void whileTheArrIsDownATrickleIsNoRecoveryButRealProgressIs() {
        Download show = handOff(stalled("Show")).downloadAt(1_000);
        sonarr.up(false);
        cycles(3);
        assertWaiting(show, AWAITING_CLEANER);

        show.resume();
        cycle();
        assertWithdrawn(show, RECOVERED);
    }

    @Test
    void aPrivateTagThatHandovarrPutBackIsItsOwnToTakeOff() {
        Download show = handOff(stalled("Show").makePrivate().tag(PRIVATE_TAG));
        show.untag(PRIVATE_TAG);
        cycle();
        show.resume();
        cycle();

        assertThat(show.tags()).isEmpty();
    }

    @Test
    void aTorrentAddedAnewIsAnotherDownloadWhoseProtectionCountsToo() {
        Download show = handOff(stalled("Show"));
        Download again = show.addAgain().tag(TAG).tag("Keep");
        cycle();

        cycle();

        assertDone(show, SUPERSEDED);
        assertThat(again.tags()).containsExactly("Keep");
    }

    @Test
    void whatACheckFindsAgainIsNoRecovery() {
        Download show = handOff(stalled("Show").gain(100 * MIB));
        show.listedAs(torrent ->
                torrent.withState(TorrentState.OTHER).withCompletedBytes(0).withChecking(true));
        cycle();
        show.listedAs(torrent -> torrent);
        cycle();

        assertWaiting(show, AWAITING_CLEANER);
    }
}
