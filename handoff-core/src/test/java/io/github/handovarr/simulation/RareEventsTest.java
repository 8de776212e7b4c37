package io.github.handovarr.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.World;
import org.junit.jupiter.api.Test;

/** Histories that once broke a promise, written out so that they outlast any change to what the seeds give. */
class RareEventsTest {
    private static final Policy ON_TAGGED = Policy.builder()
            .enable(Job.REMOVE_STALLED, RareEventsTest::onTagged)
            .enable(Job.REMOVE_METADATA_MISSING, RareEventsTest::onTagged)
            .build();

    private final World world = new World(ON_TAGGED);

    @Test
    void aMagnetThatTurnsOutPrivateAfterItsFollowUpGetsThePrivateTag() {
        Download magnet = world.grab("Show").makePrivate().magnet();
        world.cycle();
        assertThat(magnet.tags()).containsExactly("cleanup-ready", "cleanup-ready-public");

        magnet.resume();
        world.cycles(2);

        assertThat(magnet.tags()).containsExactly("cleanup-ready", "cleanup-ready-private");
        assertThat(world.handoff(magnet).orElseThrow().reason()).isEqualTo(Reason.BLOCKLISTED);
        assertThat(world.arr().blocklisted()).containsExactly("Show");
    }

    @Test
    void aPrivateTagThatIsTakenOffAfterTheFollowUpIsPutBackButTheMainTagIsNot() {
        Download show = world.grab("Show").makePrivate().stall();
        world.cycle();

        show.untag("cleanup-ready-private");
        world.wire().failNext(Op.ADD_TAGS, Fault.NO_EFFECT);
        world.cycles(2);
        assertThat(show.tags()).containsExactly("cleanup-ready", "cleanup-ready-private");

        show.untag("cleanup-ready").untag("cleanup-ready-private");
        world.cycles(2);
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void ensureSearchSearchesWhenTheArrGotNoFurtherThanItsBlocklistEntry() {
        world.grab("Show").stall();
        world.wire().failNext(Op.MARK_FAILED, Fault.HALF_EFFECT);

        world.cycles(2);

        assertThat(world.arr().blocklisted()).containsExactly("Show");
        assertThat(world.arr().searches()).hasSize(1);
    }

    private static JobPolicy.Builder onTagged(JobPolicy.Builder job) {
        return job.actionMode(ActionMode.TAG_ONLY)
                .maxStrikes(0)
                .followupTrigger(FollowupTrigger.ON_TAGGED)
                .ensureSearch(true);
    }
}
