package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.ACTION_LIMIT;
import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.BLOCKLISTED;
import static io.github.handovarr.ledger.Reason.REPLACEMENT_LOOP;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The guards against doing too much: for one item, and in one cycle. */
class RateGuardsTest extends Scenario {
    private final List<Long> episode = sonarr.newItems(1);

    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    private Download release(String title) {
        return sonarr.grab(qbit, title, episode).stall();
    }

    private void replace(int times) {
        for (int i = 0; i < times; i++) {
            clean(handOff(release("Release." + i)));
        }
    }

    private List<String> tagged() {
        return qbit.downloads().stream()
                .filter(download -> download.tags().contains(TAG))
                .map(Download::name)
                .toList();
    }

    @Test
    @DisplayName("Cleanuparr 311, 798: after five replacements of one item the loop guard holds, and says so once")
    void theSixthReplacementWaitsForTheWindowToPass() {
        replace(1);
        Instant windowEnds = world.clock().instant().plus(ofHours(24));
        replace(4);
        Download sixth = release("Sixth");
        handOff(stalled("Another item"));
        cycles(2);
        cycleJustShortOf(Duration.between(world.clock().instant(), windowEnds));
        assertThat(sixth.tags()).isEmpty();
        assertThat(world.reasons(sixth)).containsExactly(REPLACEMENT_LOOP);

        cycleAfter(ofSeconds(1));
        assertThat(sixth.tags()).containsExactly(TAG, PUBLIC_TAG);
    }

    @Test
    void aRemovalWhoseFollowUpIsPendingCounts() {
        replace(4);
        handOff(release("Fifth")).delete();
        wire.failAlways(Op.MARK_FAILED, Fault.REJECTED);
        cycle();
        Download sixth = release("Sixth");
        cycle();

        assertDecided(sixth, REPLACEMENT_LOOP);
    }

    @Test
    void whatWaitsWasWithdrawnOrImportedDoesNotCount() {
        replace(4);
        handOff(release("Waiting"));
        handOff(release("Recovered")).resume();
        clean(handOff(release("Imported")).importAll());

        assertWaiting(handOff(release("Next")), AWAITING_CLEANER);
    }

    @Test
    void theLoopGuardHoldsARemovalOnTimeout() {
        Download old = handOff(release("Old"));
        replace(5);
        tagAtOnce(REMOVE_STALLED, job -> job.handoffTimeout(ofHours(1)).onTimeout(OnTimeout.REMOVE));
        cycle();

        assertWaiting(old, REPLACEMENT_LOOP);
        assertThat(old.exists()).isTrue();
    }

    @Test
    void newHandoffsBeginOldestFirstAndAHeldOneHasItsHistoryReadOnce() {
        general(policy -> policy.maxActionsPerCycle(2));
        Download last = world.grab("Last");
        stalled("Younger")
                .listedAs(torrent -> torrent.withId(TorrentId.of(torrent.id().hash(), Instant.EPOCH.plusSeconds(9))));
        List.of("A", "B")
                .forEach(title -> stalled(title)
                        .listedAs(torrent ->
                                torrent.withId(TorrentId.of(torrent.id().hash(), Instant.EPOCH))));
        last.listedAs(torrent -> torrent.withId(TorrentId.of(torrent.id().hash(), Instant.EPOCH)));
        cycle();
        assertThat(tagged()).containsExactly("A", "B");
        assertThat(world.ledger().flagged()).extracting(Decision::reason).containsExactly(ACTION_LIMIT);
        assertThat(wire.calls(Op.HISTORY)).hasSize(3);

        general(policy -> policy.maxActionsPerCycle(1));
        last.stall();
        cycle();
        assertThat(tagged()).containsExactly("Younger", "A", "B");
    }

    @Test
    void aDownloadWhoseHistoryIsUnreadDoesNotUseUpTheLimit() {
        general(policy -> policy.maxActionsPerCycle(1));
        stalled("Unread");
        stalled("Next");
        wire.failNext(Op.HISTORY, Fault.REJECTED);
        cycle();

        assertThat(tagged()).containsExactly("Next");
    }

    @Test
    void followUpsCountGoFirstAndWaitForTheNextCycle() {
        Download first = handOff(stalled("First"));
        Download second = handOff(stalled("Second"));
        general(policy -> policy.maxActionsPerCycle(1));
        world.clean(TAG);
        cycle();
        Download third = stalled("Third");
        cycle();
        world.look();
        assertReplacedOnce(first);
        assertWaiting(second, ACTION_LIMIT);
        assertThat(events(second)).doesNotContain(ACTION_LIMIT);
        assertDecided(third, ACTION_LIMIT);

        cycle();
        assertDone(second, BLOCKLISTED);
    }

    @Test
    void removalsOnTimeoutCount() {
        tagAtOnce(REMOVE_STALLED, job -> job.onTimeout(OnTimeout.REMOVE));
        Download first = handOff(stalled("First"));
        Download second = handOff(stalled("Second"));
        general(policy -> policy.maxActionsPerCycle(1));
        cyclesFor(ofDays(3));

        assertThat(first.exists()).isFalse();
        assertWaiting(second, ACTION_LIMIT);
    }

    @Test
    void aRemovalAndItsFollowUpCountOnce() {
        removeAtOnce(REMOVE_STALLED);
        general(policy -> policy.maxActionsPerCycle(1));
        List.of("A", "B", "C").forEach(this::stalled);
        cycles(2);

        assertThat(qbit.downloads()).extracting(Download::name).containsExactly("C");
    }

    @Test
    void aHandoffAndItsFollowUpInOneCycleCountOnce() {
        tagAtOnce(REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        general(policy -> policy.maxActionsPerCycle(1));

        justBefore(Op.ADD_TAGS, () -> world.advance(ofSeconds(1)));

        assertReplacedOnce(handOff(stalled("Show")));
    }

    @Test
    void aPendingFollowUpStopsCountingADayAfterTheRemoval() {
        wire.failAlways(Op.MARK_FAILED, Fault.REJECTED);
        replace(5);
        cycleAfter(ofHours(24));

        assertWaiting(handOff(release("Sixth")), AWAITING_CLEANER);
    }
}
