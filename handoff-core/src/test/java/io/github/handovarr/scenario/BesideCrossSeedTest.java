package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A bad download whose files a cross-seed needs is replaced without a tag, where the user chose an early follow-up. */
class BesideCrossSeedTest extends Scenario {
    private final Download show = world.grab("Show").failImport(NOT_AN_UPGRADE);
    private final Download twin = show.crossSeed();

    @ParameterizedTest
    @EnumSource(names = {"TAG_ONLY", "REMOVE"})
    void onTaggedReplacesItAtOnce(ActionMode mode) {
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, job -> job.actionMode(mode).followupTrigger(FollowupTrigger.ON_TAGGED));
        cycles(3);

        assertReplacedOnce(show);
        assertThat(writes()).containsExactly(Op.IGNORE_ROW, Op.MARK_FAILED);
        assertThat(world.ledger().openHandoffs()).singleElement().matches(Handoff::seedsOn);
    }

    @ParameterizedTest
    @EnumSource(names = {"FOLLOW_UP", "REMOVE"})
    void aTimeoutReplacesItAndNeverRemovesIt(OnTimeout onTimeout) {
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, job -> job.onTimeout(onTimeout));
        cycle();
        cycleJustShortOf(Duration.ofDays(30));
        assertWaiting(show, Reason.BESIDE_CROSS_SEED);
        cycles(2);

        assertReplacedOnce(show);
        assertThat(writes()).containsExactly(Op.IGNORE_ROW, Op.MARK_FAILED);
    }

    @Test
    void ifTheCrossSeedGoesFirstItIsHandedOffAsUsual() {
        enable(
                Job.REMOVE_FAILED_IMPORTS,
                job -> job.actionMode(ActionMode.TAG_ONLY).onTimeout(OnTimeout.FOLLOW_UP));
        cycles(3);
        twin.delete();
        cycles(2);

        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);
    }

    @Test
    void withoutThatChoiceItIsHeldAndTheUserIsTold() {
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, job -> job.onTimeout(OnTimeout.FOLLOW_UP));
        cycle();
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS);
        cycles(2);
        cycleAfter(Duration.ofDays(40));

        assertThat(writes()).isEmpty();
        assertThat(attention()).containsExactly(Reason.CROSS_SEED);
    }

    @Test
    void oneThatAppearsAfterAnEarlyFollowUpTakesTheTagsOffAndTheUserIsTold() {
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        twin.delete();
        cycles(3);
        show.crossSeed();
        cycles(2);
        cycleAfter(Duration.ofDays(2));
        assertThat(show.tags()).isEmpty();
        assertThat(attention()).hasSize(1);
    }

    @Test
    void oneWhoseJobStopsMatchingBeforeItsRowIsOutGoesBackToWaiting() {
        tagAtOnce(Job.REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        show.stall();
        wire.failNext(Op.IGNORE_ROW, Fault.REJECTED);
        cycle();
        show.state(TorrentState.ERROR);
        cycles(3);
        assertWaiting(show, Reason.MATCH_UNCONFIRMED);
    }
}
