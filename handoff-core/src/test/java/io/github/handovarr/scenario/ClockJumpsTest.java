package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.CLEARED;
import static io.github.handovarr.ledger.Reason.CONFIRMING_REMOVAL;
import static io.github.handovarr.ledger.Reason.NOTHING_MOVES;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.policy.Job.REMOVE_BAD_FILES;
import static io.github.handovarr.policy.Job.REMOVE_ORPHANS;
import static io.github.handovarr.policy.Job.REMOVE_SLOW;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.SEARCH_MISSING;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A stored time that lies in the future counts as now, so a clock that was wrong freezes nothing. */
class ClockJumpsTest extends Scenario {
    @BeforeEach
    void runAYearAhead() {
        world.clock().jump(ofDays(365));
    }

    private void correctTheClock() {
        world.clock().jump(ofDays(-365));
        cycleAfter(Duration.ZERO);
    }

    @Test
    void strikesAndSpeedsGoOn() {
        enable(REMOVE_SLOW);
        showAFastLine();
        Download one = world.grab("One").downloadAt(1_000);
        Download two = world.grab("Two").downloadAt(1_000);
        cycles(2);
        correctTheClock();
        two.resume();
        cycle();

        assertThat(strikes(one, REMOVE_SLOW)).isEqualTo(2);
        assertDecided(two, CLEARED);
    }

    @Test
    void timeoutsAndConfirmationsGoOn() {
        tagAtOnce(REMOVE_STALLED);
        Download waiting = stalled("Waiting");
        Download gone = handOff(stalled("Gone"));
        gone.delete();
        cycle();
        correctTheClock();
        assertWaiting(gone, CONFIRMING_REMOVAL);

        cyclesFor(ofDays(3));
        assertReplacedOnce(gone);
        assertThat(handoff(waiting).phase().overdue()).isTrue();
    }

    @Test
    void retriesGoOn() {
        tagAtOnce(REMOVE_STALLED);
        enable(REMOVE_BAD_FILES);
        wire.failAlways(Op.ADD_TAGS, Fault.REJECTED);
        wire.failAlways(Op.DESELECT_FILES, Fault.REJECTED);
        Download show = stalled("Show");
        Download mixed = world.grab("Mixed").files("x.mkv", "x.exe");
        cycles(2);
        correctTheClock();
        wire.heal();
        cycles(2);

        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(mixed.files()).extracting(TorrentFile::selected).containsExactly(true, false);
    }

    @Test
    void searchesAndPruningGoOn() {
        removeAtOnce(REMOVE_STALLED);
        enable(SEARCH_MISSING);
        sonarr.newItems(1);
        unmonitor(stalled("Show").claim());
        cycles(2);
        correctTheClock();
        cycleAfter(ofDays(90));

        assertThat(wire.calls(Op.SEARCH)).hasSize(2);
        assertThat(world.ledger().handoffs()).isEmpty();
    }

    @Test
    void stillnessAndTheSearchForAGrabGoOn() {
        enable(REMOVE_STALLED);
        enable(REMOVE_ORPHANS);
        qbit.uploadSpeed(0);
        qbit.tracker("public.test", FakeClient.Tracker.REFUSES);
        Download show = world.grab("Show");
        Download orphan = stalled("Orphan").queuedAs(row -> row.withParentId(OptionalLong.empty()));
        cycle();
        show.stall();
        cycle();
        deleteParent(orphan);
        correctTheClock();
        assertDecided(show, NOTHING_MOVES);

        cyclesFor(ofHours(24));
        assertDecided(show, STRUCK);
        assertDecided(orphan, STRUCK);
    }

    @Test
    void aClockThatIsTwentyYearsBehindForOneCycleChangesNoAge() {
        tagAtOnce(REMOVE_STALLED, job -> job.onTimeout(OnTimeout.REMOVE));
        bystanders(1);
        Download finished = handOff(stalled("Finished"));
        clean(finished);
        Download waiting = handOff(stalled("Waiting"));
        Map<Long, Handoff> before = world.ledger().handoffs();

        world.clock().jump(Duration.ofDays(-7305));
        cycle();
        world.clock().jump(Duration.ofDays(7305));
        cycles(2);

        assertThat(world.ledger().handoffs()).isEqualTo(before);
        assertThat(waiting.exists()).isTrue();
    }

    @Test
    void oneThatIsTwentyYearsAheadPrunesNothing() {
        tagAtOnce(REMOVE_STALLED);
        Download finished = handOff(stalled("Finished"));
        clean(finished);

        world.clock().jump(Duration.ofDays(7305));
        cycle();
        world.clock().jump(Duration.ofDays(-7305));
        cycles(2);

        assertReplacedOnce(finished);
    }
}
