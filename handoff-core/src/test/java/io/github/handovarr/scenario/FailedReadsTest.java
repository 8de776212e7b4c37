package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A read that fails between cycles is tried again, without waiting for the next cycle. */
class FailedReadsTest extends Scenario {
    private final Download show = stalled("Show");

    @BeforeEach
    void handItOff() {
        tagAtOnce(Job.REMOVE_STALLED);
        handOff(show);
    }

    private void deleteItAndAwaitTheSecondListing() {
        show.delete();
        world.refresh();
        looks(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"LISTING", "QUEUE", "HISTORY"})
    void oneFailureDelaysTheFollowUpBySeconds(Op op) {
        deleteItAndAwaitTheSecondListing();
        wire.failAlways(op, Fault.UNREACHABLE);
        world.look();
        assertNothingBlocklisted();

        wire.heal();
        looks(2);
        assertReplacedOnce(show);
    }

    @Test
    void aLongOutageCostsAFewPassesAndThenOnlyTheCycles() {
        deleteItAndAwaitTheSecondListing();
        sonarr.up(false);
        assertThat(callsDuring(() -> looks(90))).filteredOn(Op.LISTING::equals).hasSizeBetween(5, 10);
        assertThat(callsDuring(() -> looks(90))).doesNotContain(Op.LISTING);

        sonarr.up(true);
        cycle();
        assertReplacedOnce(show);
    }

    @Test
    void oneFailedListingDelaysTheProtectedTagByALook() {
        show.tag("Keep");
        wire.failNext(Op.LISTING, Fault.UNREACHABLE);
        looks(2);

        assertWithdrawn(show, Reason.NOW_PROTECTED);
    }

    @Test
    void aListingThatKeepsFailingIsAskedForTwice() {
        show.tag("Keep");
        wire.failAlways(Op.LISTING, Fault.UNREACHABLE);

        assertThat(callsDuring(() -> looks(20))).filteredOn(Op.LISTING::equals).hasSize(2);
    }
}
