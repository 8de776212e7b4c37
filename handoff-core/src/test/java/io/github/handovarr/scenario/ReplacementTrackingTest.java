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
class ReplacementTrackingTest extends Scenario {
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
        assertThat(handoff(show).followUp().replacement().map(next -> next.title() + " " + next.state()))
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
        assertThat(handoff(show).followUp().replacement()).isEmpty();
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

    @Test
    void anotherDownloadForTheSameItemDoesNotHideTheImport() {
        Download next = grabTheNext();
        cycle();
        sonarr.grab(qbit, "Show.REPACK", show.claim().itemIds());
        next.importAll();
        cycle();

        assertReplacement(Replacement.State.IMPORTED);
    }

    @Test
    void anotherDownloadsImportIsNotThatOfTheReplacement() {
        grabTheNext().delete();
        sonarr.grab(qbit, "Show.REPACK", show.claim().itemIds()).importAll();
        cycle();

        assertReplacement(Replacement.State.GRABBED);
    }

    @Test
    void aReplacementThatHasImportedCostsNoMoreRequests() {
        grabTheNext().importAll();
        cycle();

        assertThat(callsDuring(() -> cycleAfter(Duration.ofDays(40)))).containsOnly(Op.LISTING, Op.QUEUE, Op.SAVE);
    }

    @Test
    void oneThatLeftWithoutAnEndIsAskedAboutAtOnceAndThenFiveTimes() {
        Download next = grabTheNext();
        cycle();
        next.delete();
        assertThat(callsDuring(() -> cycleAfter(Duration.ofMinutes(1)))).containsOnlyOnce(Op.HISTORY);

        List<Op> later = callsDuring(() -> {
            cycles(7);
            IntStream.range(0, 40).forEach(day -> cycleAfter(Duration.ofDays(1)));
        });
        assertThat(later).filteredOn(op -> op == Op.HISTORY).hasSize(5);
    }

    @Test
    void replacementsThatImportTogetherAreAllNotedAtOnce() {
        world.grab("Healthy");
        Download other = handOff(stalled("Other"));
        clean(other);
        List<Download> next = List.of(
                grabTheNext(), sonarr.grab(qbit, "Other.PROPER", other.claim().itemIds()));
        cycle();
        next.forEach(Download::importAll);
        cycle();

        assertThat(world.ledger().handoffs().values())
                .extracting(handoff ->
                        handoff.followUp().replacement().orElseThrow().state())
                .containsExactly(Replacement.State.IMPORTED, Replacement.State.IMPORTED);
    }

    @Test
    void aCycleMakesOneTimedCheckHoweverManyAreDue() {
        world.grab("Healthy");
        clean(handOff(stalled("Other")));

        assertThat(callsDuring(() -> cycleAfter(Duration.ofDays(2)))).containsOnlyOnce(Op.ITEM_HISTORY);
    }

    @Test
    void aLookNotesTheGrabAsSoonAsItIsQueued() {
        looks(2);
        grabTheNext();
        looks(3);
        world.refresh();
        world.look();

        assertReplacement(Replacement.State.GRABBED);
        assertThat(callsDuring(() -> looks(3))).isEmpty();
    }
}
