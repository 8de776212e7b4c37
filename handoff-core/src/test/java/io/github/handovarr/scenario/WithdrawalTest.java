package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A withdrawal leaves the torrent as the cleaner found it, and comes soon. */
class WithdrawalTest extends Scenario {
    private static final String GROUP = "~share_limit_0.2.handoff-private";
    private static final ShareLimits OWN = limits(5000);
    private static final ShareLimits FORTNIGHT = limits(20_160);

    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(Job.REMOVE_STALLED);
    }

    private static ShareLimits limits(long minutes) {
        return new ShareLimits(-1, minutes, -2, ShareLimits.AtLimit.GLOBAL);
    }

    private Download claimedByTheCleaner() {
        Download show = handOff(stalled("Show").makePrivate().limits(OWN).tag("~share_limit_9.own"));
        show.untag("~share_limit_9.own").tag(GROUP).limits(FORTNIGHT);
        world.look();
        return show;
    }

    @Test
    void aTorrentThatImportsGetsItsOwnLimitsBack() {
        Download show = claimedByTheCleaner();
        assertThat(handoff(show).cleaner().group()).contains("handoff-private");
        show.importAll();
        cycle();

        assertWithdrawn(show, Reason.RECOVERED);
        assertThat(show.tags()).isEmpty();
        assertThat(show.limits()).isEqualTo(OWN);
    }

    @Test
    void soDoesOneWhoseTagAPersonTookOff() {
        Download show = claimedByTheCleaner().untag(TAG);
        cycle();

        assertWithdrawn(show, Reason.TAG_TAKEN_OFF);
        assertThat(show.tags()).containsExactly(PRIVATE_TAG);
        assertThat(show.limits()).isEqualTo(OWN);
    }

    @Test
    void evenAfterAnEarlyFollowUp() {
        tagAtOnce(Job.REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        Download show = claimedByTheCleaner().untag(TAG);
        world.look();

        assertReplacedOnce(show);
        assertThat(show.limits()).isEqualTo(OWN);
        assertThat(world.ledger().openHandoffs()).isEmpty();
    }

    @Test
    void limitsThatTheUserSetSinceStay() {
        Download show = claimedByTheCleaner().limits(limits(7)).tag("Keep");
        cycle();

        assertThat(show.tags()).containsExactly("Keep");
        assertThat(show.limits()).isEqualTo(limits(7));
    }

    @Test
    void withoutTheCleanersTagNothingIsUndone() {
        Download show =
                handOff(stalled("Show").tag("~share_limit_9.own")).limits(OWN).resume();
        cycle();

        assertThat(show.tags()).containsExactly("~share_limit_9.own");
        assertThat(show.limits()).isEqualTo(OWN);
        assertThat(handoff(show).detail()).contains("changed while it waited");
    }

    @ParameterizedTest
    @CsvSource({"~limits_0.2.handoff-private, handoff-private", "qbm_3.2160p, 2160p", "my_group_12.tv.shows, tv.shows"})
    void theGroupsTagMayHaveAnyPrefix(String tag, String group) {
        Download show = handOff(stalled("Show").limits(OWN).tag("mine_1.old"));
        show.untag("mine_1.old").tag(tag).tag("noHL").limits(FORTNIGHT);
        cycle();
        assertThat(handoff(show).cleaner().group()).contains(group);
        show.tag("Keep");
        cycle();

        assertThat(show.tags()).containsExactlyInAnyOrder("Keep", "noHL");
        assertThat(show.limits()).isEqualTo(OWN);
    }

    @Test
    void limitsThatCameWithACustomTagGoBackAndTheTagStays() {
        Download show = handOff(stalled("Show").limits(OWN)).tag("soon").limits(FORTNIGHT);
        world.look();
        show.resume();
        cycle();

        assertThat(show.tags()).containsExactly("soon");
        assertThat(show.limits()).isEqualTo(OWN);
    }

    @Test
    void limitsThatCameAfterSomeOtherTagAreTheUsers() {
        Download show = handOff(stalled("Show")).tag("noHL");
        cycle();
        show.limits(OWN).tag("Keep");
        cycle();

        assertThat(show.limits()).isEqualTo(OWN);
    }

    @ParameterizedTest(name = "upload {0}, then the cleaner sets {1} and the user {2}: {3}")
    @CsvSource({"1024, 0, 0, 1024", "0, 2048, 2048, 0", "1024, 0, 4096, 4096"})
    void theUploadLimitGoesBackUnlessTheUserSetItSince(long own, long cleaners, long later, long atLast) {
        Download show = handOff(stalled("Show").limits(OWN.withUploadLimit(own)));
        show.tag(GROUP).limits(FORTNIGHT.withUploadLimit(cleaners));
        world.look();
        show.limits(FORTNIGHT.withUploadLimit(later)).tag("Keep");
        cycle();

        assertThat(show.limits()).isEqualTo(OWN.withUploadLimit(atLast));
    }

    @Test
    void theModeGoesBackToo() {
        var all = new ShareLimits(2, 5000, -2, ShareLimits.AtLimit.GLOBAL, ShareLimits.Mode.ALL, 0);
        Download show = handOff(stalled("Show").limits(all))
                .tag(GROUP)
                .limits(FORTNIGHT)
                .tag("Keep");
        cycle();

        assertThat(show.limits()).isEqualTo(all);
    }

    @Test
    void afterALostLedgerTheGlobalLimitsApply() {
        Download seed = qbit.add("Seed")
                .complete()
                .tag(TAG)
                .tag(GROUP)
                .limits(FORTNIGHT)
                .tag("Keep");
        cycle();

        assertThat(seed.tags()).containsExactly("Keep");
        assertThat(seed.limits()).isEqualTo(ShareLimits.GLOBAL);
    }

    @Test
    void aCrashOnTheWayLosesNothing() {
        Download show = claimedByTheCleaner().resume();
        wire.failNext(Op.REMOVE_TAGS, Fault.CRASH_AFTER);
        wire.failNext(Op.SET_LIMITS, Fault.CRASH_BEFORE);
        cycles(3);

        assertWithdrawn(show, Reason.RECOVERED);
        assertThat(show.limits()).isEqualTo(OWN);
    }

    @Test
    void limitsThatWillNotGoBackAreLeftToTheUser() {
        Download show = claimedByTheCleaner().resume();
        wire.failAlways(Op.SET_LIMITS, Fault.NO_EFFECT);
        cycles(4);

        assertWithdrawn(show, Reason.RECOVERED);
        assertThat(handoff(show).detail()).contains("could not be put back");
        assertThat(wire.calls(Op.SET_LIMITS)).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOVE_STALLED", "REMOVE_SLOW", "REMOVE_MISSING_FILES", "REMOVE_METADATA_MISSING"})
    void aTorrentThatPicksUpLosesItsTagsWithinOneLook(Job job) {
        tagAtOnce(job);
        Download show = Trouble.cause(job, world);
        cycle();
        handOff(show);
        assertThat(world.look()).isEmpty();
        show.resume();
        world.look();

        assertWithdrawn(show, Reason.RECOVERED);
    }

    @Test
    void aSlowOneThatStaysSlowCostsNoPass() {
        tagAtOnce(Job.REMOVE_SLOW);
        Download show = world.grab("Show").downloadAt(90_000);
        cycle();
        handOff(show);

        assertThat(List.of(world.look(), world.look())).allMatch(Optional::isEmpty);
    }

    @Test
    void aTagThatAPersonPutOnStaysWhenTheJobIsTurnedOffAndTheyAreTold() {
        tagAtOnce(Job.REMOVE_STALLED);
        Download tagged = stalled("Tagged").tag(TAG);
        cycle();
        assertThat(tagged.tags()).containsExactly(TAG, PUBLIC_TAG);

        disableAllJobs();
        manual(job -> job.actionMode(ActionMode.SKIP));
        cycle();

        assertThat(tagged.tags()).containsExactly(TAG);
        assertHandoff(tagged, HandoffState.WITHDRAWN, Reason.CONFIG_CHANGED);
        assertThat(handoff(tagged).detail()).contains("Handovarr did not add " + TAG);
    }
}
