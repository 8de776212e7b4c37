package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.TAG_TAKEN_OFF;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.SEARCH_MISSING;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The ledger forgets what has ended, and never what is open. */
class PruningTest extends Scenario {
    @Test
    void aFinishedHandoffIsKeptForNinetyDaysAndAnOpenOneForEver() {
        tagAtOnce(REMOVE_STALLED);
        Download open = stalled("Open");
        clean(handOff(stalled("Done")));
        cycleJustShortOf(ofDays(90));
        assertThat(world.ledger().handoffs()).hasSize(2);

        cycleAfter(ofSeconds(1));
        assertThat(world.ledger().handoffs().values()).containsExactly(handoff(open));
    }

    @Test
    void aTagThatWasTakenOffIsRememberedWhileTheTorrentExists() {
        bystanders(1);
        tagAtOnce(REMOVE_STALLED);
        Download show = handOff(stalled("Show")).untag(TAG);
        cycle();
        cycleAfter(ofDays(200));
        cycles(2);
        assertWithdrawn(show, TAG_TAKEN_OFF);

        clean(show);
        cycle();
        assertThat(world.ledger().handoffs()).isEmpty();
    }

    @Test
    void whatCanNoLongerBeWatchedIsForgottenInTheEnd() {
        tagAtOnce(REMOVE_STALLED);
        Download show = handOff(stalled("Show")).untag(TAG);
        cycle();
        qbit.configured(false);
        cycle();
        assertWithdrawn(show, TAG_TAKEN_OFF);
        assertThat(handoff(show).phase().lingering()).isTrue();

        cycleAfter(ofDays(90));
        cycle();
        assertThat(world.ledger().handoffs()).isEmpty();
        assertThat(world.ledger().services()).containsOnlyKeys(sonarr.service());
    }

    @Test
    void aWatchGoesWithItsTorrentButNotWithAnOutage() {
        enable(REMOVE_STALLED);
        Download show = stalled("Show");
        cycle();
        qbit.up(false);
        cycle();
        assertThat(strikes(show, REMOVE_STALLED)).isEqualTo(1);

        qbit.up(true);
        show.delete();
        cycle();
        assertThat(world.ledger().watches()).isEmpty();
    }

    @Test
    void aRemovedArrTakesItsWatchesAndSearchesWithIt() {
        enable(SEARCH_MISSING);
        sonarr.newItems(1);
        world.grab("Show");
        cycle();
        sonarr.configured(false);
        cycle();

        assertThat(world.ledger().watches()).isEmpty();
        assertThat(world.ledger().searches()).isEmpty();
    }

    @Test
    void aSearchIsKeptForNinetyDays() {
        enable(SEARCH_MISSING);
        sonarr.newItems(1);
        cycle();
        sonarr.monitor(1, false);
        cycleJustShortOf(ofDays(90));
        assertThat(world.ledger().searches()).hasSize(1);

        cycleAfter(ofSeconds(1));
        assertThat(world.ledger().searches()).isEmpty();
    }

    @Test
    void aPrunedHandoffsIdIsNotUsedAgain() {
        tagAtOnce(Job.REMOVE_STALLED);
        Download first = handOff(stalled("First"));
        clean(first);
        long id = handoff(first).id();
        cycleAfter(Duration.ofDays(91));
        assertThat(world.ledger().handoffs()).isEmpty();

        assertThat(handoff(handOff(stalled("Second"))).id()).isGreaterThan(id);
    }
}
