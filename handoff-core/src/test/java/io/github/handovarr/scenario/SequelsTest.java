package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Replacement;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the *arr grabbed after a follow-up, and whether that imported. */
class SequelsTest extends Scenario {
    private final Download show = stalled("Show");

    @BeforeEach
    void followItUp() {
        tagAtOnce(Job.REMOVE_STALLED);
        clean(handOff(show));
    }

    private Download grabTheNext() {
        return sonarr.grab(qbit, "Show.PROPER", show.claim().itemIds());
    }

    private void assertReplacement(Replacement.State state) {
        assertThat(handoff(show).replacement().map(next -> next.title() + " " + next.state()))
                .contains("Show.PROPER " + state);
    }

    @Test
    void theNextGrabIsNotedAndThenItsImport() {
        Download next = grabTheNext();
        cycle();
        assertReplacement(Replacement.State.GRABBED);
        next.importAll();
        cycle();
        assertReplacement(Replacement.State.IMPORTED);
    }

    @Test
    void oneThatFailsInTurnIsNotedAsFailed() {
        Download next = grabTheNext();
        cycle();
        clean(handOff(next.stall()));
        cycleAfter(Duration.ofHours(1));
        assertReplacement(Replacement.State.FAILED);
    }

    @Test
    void oneThatCameAndWentBetweenTwoCyclesIsFoundByTheNext() {
        grabTheNext().importAll();
        cycle();
        assertReplacement(Replacement.State.IMPORTED);
    }

    @Test
    void aGrabForAnotherItemIsNone() {
        world.grab("Other").importAll();
        world.grab("Another");
        cycles(7);
        assertThat(handoff(show).followedUp()).isTrue();
        assertThat(handoff(show).replacement()).isEmpty();
    }

    @Test
    void historyIsReadFourTimesInAllWhileNothingIsFound() {
        List<Op> calls = callsDuring(() -> IntStream.range(0, 200).forEach(i -> cycleAfter(Duration.ofHours(6))));
        assertThat(calls)
                .filteredOn(op -> op == Op.ITEM_HISTORY || op == Op.HISTORY)
                .hasSize(4);
    }

    @Test
    void aReplacementThatDownloadsCostsNoRequest() {
        grabTheNext();
        cycles(2);
        assertThat(callsDuring(() -> cycles(12))).containsOnly(Op.LISTING, Op.QUEUE, Op.SAVE);
    }
}
