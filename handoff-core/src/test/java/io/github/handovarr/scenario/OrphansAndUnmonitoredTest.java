package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.CLEARED;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.policy.Job.REMOVE_ORPHANS;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Op;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The two jobs for downloads that nobody wants any more. */
class OrphansAndUnmonitoredTest extends Scenario {
    private Download unknown(String title) {
        return sonarr.claim(qbit.add(title), List.of()).download();
    }

    @Test
    @DisplayName("Decluttarr 322, 259: a row that changes on every read is never an orphan")
    void aChangingRowIsNoOrphan() {
        removeAtOnce(REMOVE_ORPHANS);
        Download show = world.grab("Show")
                .queuedAs(row -> row.withMessages("at " + world.clock().instant()));
        cycles(5);

        assertUntouched(show);
        assertThat(wire.calls(Op.HISTORY)).isEmpty();
    }

    @Test
    void aGrabInAnyArrClearsIt() {
        removeAtOnce(REMOVE_ORPHANS);
        Download movie = unknown("Movie");
        shareWithRadarr(movie);
        cycles(2);

        assertUntouched(movie);
        assertThat(world.news()).isEmpty();
    }

    @Test
    void aSilentArrMayHaveTheGrab() {
        removeAtOnce(REMOVE_ORPHANS);
        Download movie = unknown("Movie");
        shareWithRadarr(movie).up(false);
        cycle();

        assertUntouched(movie);
        assertDecided(movie, UNREAD, "history: radarr did not answer");
    }

    @Test
    void theHistoriesAreReadAgainBeforeTheRemoval() {
        enable(REMOVE_ORPHANS, job -> job.maxStrikes(1));
        Download movie = unknown("Movie");
        cycle();
        sonarr.grab(movie, sonarr.newItems(1));
        movie.queuedAs(row -> row.withParentId(OptionalLong.empty()));
        cycle();

        assertUntouched(movie);
        assertDecided(movie, CLEARED);
        assertThat(strikes(movie, REMOVE_ORPHANS)).isZero();
    }

    @Test
    void anUnreadHistoryHoldsTheRemoval() {
        enable(REMOVE_ORPHANS, job -> job.maxStrikes(1));
        Download movie = unknown("Movie");
        world.addArr(ServiceType.RADARR, "radarr");
        cycle();
        world.arrs().get(1).up(false);
        cycle();

        assertUntouched(movie);
        assertDecided(movie, UNREAD);
    }

    @Test
    void aGrabIsLookedForAgainAfterADay() {
        enable(REMOVE_ORPHANS);
        Download show = world.grab("Show").queuedAs(row -> row.withParentId(OptionalLong.empty()));
        cycle();
        deleteParent(show);
        cycleJustShortOf(ofHours(24));
        assertThat(decisions(show)).isEmpty();

        cycleAfter(ofSeconds(1));
        assertDecided(show, STRUCK, "no *arr knows what it is for");
    }

    @Test
    void aParentThatCameAndWentIsLookedForAtOnce() {
        enable(REMOVE_ORPHANS);
        Download show = world.grab("Show").queuedAs(row -> row.withParentId(OptionalLong.empty()));
        cycle();
        show.queuedAs(row -> row);
        cycle();
        deleteParent(show);
        cycle();

        assertDecided(show, STRUCK);
    }

    @Test
    void noOtherJobJudgesARowWithoutAParent() {
        removeAtOnce(REMOVE_STALLED);
        Download show = unknown("Show").stall();
        cycles(2);

        assertUntouched(show);
    }

    @Test
    @DisplayName(
            "Decluttarr PR 12: one monitored episode keeps a pack; with none, there is one action and no blocklist")
    void oneMonitoredItemKeepsAPack() {
        removeAtOnce(REMOVE_UNMONITORED);
        Download pack = world.grab("Pack", 10);
        unmonitor(pack.claim());
        sonarr.monitor(7, true);
        cycles(2);
        assertUntouched(pack);

        sonarr.monitor(7, false);
        cycles(2);
        assertThat(pack.exists()).isFalse();
        assertThat(writes()).containsExactly(Op.REMOVE_ROW);
        assertNothingBlocklisted();
    }

    @Test
    void anItemThatDoesNotSayIsNotUnmonitored() {
        removeAtOnce(REMOVE_UNMONITORED);
        Download show = world.grab("Show").queuedAs(row -> row.withItemId(999));
        cycle();

        assertUntouched(show);
    }
}
