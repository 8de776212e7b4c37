package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.AWAITING_OUTCOME;
import static io.github.handovarr.ledger.Reason.BLOCKLISTED;
import static io.github.handovarr.ledger.Reason.BLOCKLISTED_AND_SEARCHED;
import static io.github.handovarr.ledger.Reason.SEARCHED;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.ledger.Reason.WRITE_FAILED;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code ensure_search} searches for the monitored items, unless the *arr did so itself. */
class EnsureSearchTest extends Scenario {
    @BeforeEach
    void ensureSearchWhereTheArrDoesNotRedownload() {
        tagAtOnce(REMOVE_STALLED, job -> job.ensureSearch(true));
        sonarr.redownload(false, false);
    }

    @ParameterizedTest(name = "redownload {0}, after interactive {1}, interactive grab {2}: {3}")
    @CsvSource({
        "true,  true,  false, BLOCKLISTED",
        "true,  true,  true,  BLOCKLISTED",
        "true,  false, false, BLOCKLISTED",
        "true,  false, true,  BLOCKLISTED_AND_SEARCHED",
        "false, true,  false, BLOCKLISTED_AND_SEARCHED",
        "false, true,  true,  BLOCKLISTED_AND_SEARCHED"
    })
    void thereIsExactlyOneSearch(boolean automatic, boolean afterInteractive, boolean interactive, Reason ending) {
        sonarr.redownload(automatic, afterInteractive);
        sonarr.interactive(interactive);
        Download show = handOff(stalled("Show"));
        clean(show);
        cycle();

        assertDone(show, ending);
        assertThat(sonarr.searches()).containsExactly(new FakeArr.Search(List.of(1L), ending == BLOCKLISTED, false));
    }

    @Test
    void itIsOffByDefault() {
        tagAtOnce(REMOVE_STALLED);
        Download show = handOff(stalled("Show"));
        clean(show);

        assertDone(show, BLOCKLISTED);
        assertThat(sonarr.searches()).isEmpty();
    }

    @Test
    void onlyMonitoredItemsAreSearchedFor() {
        Download pack = handOff(world.grab("Pack", 3).stall());
        sonarr.monitor(2, false);
        clean(pack);

        assertThat(sonarr.searches()).extracting(FakeArr.Search::itemIds).containsExactly(List.of(1L, 3L));
    }

    @Test
    void withNothingMonitoredThereIsNoSearch() {
        Download show = handOff(stalled("Show"));
        unmonitor(show.claim());
        clean(show);

        assertDone(show, BLOCKLISTED);
        assertThat(sonarr.searches()).isEmpty();
    }

    @Test
    void aJobThatDoesNotBlocklistStillSearches() {
        tagAtOnce(REMOVE_STALLED, job -> job.ensureSearch(true).blocklist(false));
        sonarr.redownload(true, true);
        Download show = handOff(stalled("Show"));
        assertWaiting(show, AWAITING_CLEANER);
        clean(show);

        assertDone(show, SEARCHED);
        assertNothingBlocklisted();
        assertThat(sonarr.searches()).hasSize(1);
    }

    @Test
    void aDirectRemovalSearchesToo() {
        enable(REMOVE_STALLED, job -> job.maxStrikes(0).ensureSearch(true));
        Download show = stalled("Show");
        cycles(2);

        assertDone(show, BLOCKLISTED_AND_SEARCHED);
        assertThat(sonarr.searches()).hasSize(1);
    }

    @ParameterizedTest(name = "moved {0}: {1}")
    @CsvSource({"false, SEARCHED, 1", "true, NO_GRAB, 0"})
    void withNoGrabOnlyTheSameAddressIsSearched(boolean moved, Reason ending, int searches) {
        manual(job -> job.ensureSearch(true));
        Download show = addedByHand("Show").stall().tag(TAG);
        handOff(show);
        sonarr.configureAs("sonarr", moved ? "http://moved.test" : "http://sonarr.test");
        clean(show);

        assertDone(show, ending);
        assertThat(sonarr.searches()).hasSize(searches);
    }

    @ParameterizedTest
    @EnumSource(names = {"REDOWNLOAD", "ITEMS"})
    void anUnreadDetailHoldsTheSearch(Op detail) {
        Download show = handOff(stalled("Show"));
        wire.failNext(detail, Fault.REJECTED);
        clean(show);
        assertFollowingUp(show, UNREAD);
        assertThat(sonarr.searches()).isEmpty();

        cycle();
        assertDone(show, BLOCKLISTED_AND_SEARCHED);
    }

    @ParameterizedTest
    @EnumSource(names = {"LOST_REPLY", "LOST_REQUEST", "LATE", "REJECTED", "CRASH_BEFORE", "CRASH_AFTER"})
    void aFaultNeitherDoublesNorLosesTheSearch(Fault fault) {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.SEARCH, fault);
        clean(show);
        cycles(2);

        assertDone(show, BLOCKLISTED_AND_SEARCHED);
        assertThat(sonarr.searches()).hasSize(1);
    }

    @Test
    void aLostSearchIsSentAgainAfterFiveMinutes() {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.SEARCH, Fault.LOST_REQUEST);
        clean(show);
        cycleJustShortOf(ofMinutes(5));
        assertDecided(show, AWAITING_OUTCOME, "timed out");

        world.look();
        assertDone(show, BLOCKLISTED_AND_SEARCHED);
    }

    @Test
    void anEarlierSearchIsNotTakenForTheLostOne() {
        Download show = handOff(stalled("Show"));
        sonarr.searchByHand(show.claim().itemIds());
        wire.failNext(Op.SEARCH, Fault.LOST_REQUEST);
        clean(show);
        cycle();

        assertThat(sonarr.searches()).hasSize(2);
    }

    @Test
    void aRefusedSearchWaitsForTheNextCycle() {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.SEARCH, Fault.REJECTED);
        clean(show);

        assertDecided(show, WRITE_FAILED, "search, attempt 1: HTTP 400");
    }
}
