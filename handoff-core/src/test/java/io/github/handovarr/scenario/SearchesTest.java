package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.SEARCHING;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.SEARCH_MISSING;
import static io.github.handovarr.policy.Job.SEARCH_UNMET_CUTOFF;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code search_missing} and {@code search_unmet_cutoff}. */
class SearchesTest extends Scenario {
    @BeforeEach
    void searchForWhatIsMissing() {
        enable(SEARCH_MISSING);
    }

    private List<List<Long>> searched() {
        return sonarr.searches().stream().map(FakeArr.Search::itemIds).toList();
    }

    @Test
    @DisplayName("Decluttarr 187: four cycles cover ten items, though the *arr never dates a search")
    void itRotatesByItsOwnRecord() {
        sonarr.datesSearches(false);
        sonarr.newItems(10);
        cycles(5);

        assertThat(searched())
                .containsExactly(List.of(1L, 2L, 3L), List.of(4L, 5L, 6L), List.of(7L, 8L, 9L), List.of(10L));
        assertThat(world.news()).hasSize(10).allMatch(decision -> decision.reason() == SEARCHING);
    }

    @Test
    void theLongestUnsearchedGoFirstByEitherRecord() {
        enable(SEARCH_MISSING, job -> job.minDaysBetweenSearches(0).maxConcurrentSearches(1));
        sonarr.newItems(2);
        sonarr.searchByHand(List.of(1L));
        cycles(3);

        assertThat(searched()).containsExactly(List.of(1L), List.of(2L), List.of(1L), List.of(2L));
    }

    @ParameterizedTest(name = "{0} days")
    @ValueSource(ints = {7, 120})
    void anItemWaitsItsDays(int days) {
        enable(SEARCH_MISSING, job -> job.minDaysBetweenSearches(days));
        sonarr.datesSearches(false);
        sonarr.newItems(1);
        cycle();
        cycleJustShortOf(ofDays(days));
        cycleAfter(Duration.ZERO);
        assertThat(searched()).hasSize(1);

        cycleAfter(ofSeconds(1));
        assertThat(searched()).hasSize(2);
    }

    @Test
    void eachJobHasItsOwnList() {
        sonarr.newItems(1);
        world.grab("Imported").importAll();
        cycle();
        assertThat(searched()).containsExactly(List.of(1L));

        enable(SEARCH_UNMET_CUTOFF);
        cycle();
        assertThat(searched()).containsExactly(List.of(1L), List.of(2L));
    }

    @Test
    void whatIsQueuedOrPendingIsNotSearchedForThoughARestartHidesIt() {
        world.grab("Queued");
        Download pending = world.grab("Pending").queuedAs(row -> row.withStatus(QueueRow.Status.PENDING));
        cycle();
        sonarr.monitor(pending.claim().itemIds().get(0), false);
        sonarr.restart();
        cycleOnStaleQueues(ofMinutes(10));

        assertThat(searched()).isEmpty();
    }

    @Test
    void anotherArrsQueueDoesNotCount() {
        tagAtOnce(REMOVE_STALLED);
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        handOff(radarr.grab(qbit, "Movie", radarr.newItems(1)).stall());
        sonarr.newItems(1);
        cycle();

        assertThat(searched()).containsExactly(List.of(1L));
    }

    @Test
    void whatAFollowUpWillSearchForIsLeftToIt() {
        tagAtOnce(REMOVE_STALLED);
        Download show = handOff(stalled("Show"));
        clean(show);
        cycles(2);

        assertReplacedOnce(show);
    }

    @Test
    void aTorrentThatOnlySeedsOutItsTermBlocksNoSearch() {
        tagAtOnce(REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        sonarr.redownload(false, false);
        handOff(stalled("Show"));
        cycle();

        assertThat(searched()).containsExactly(List.of(1L));
    }

    @ParameterizedTest
    @CsvSource({"REJECTED, 2", "LOST_REPLY, 1"})
    void onlyARefusedSearchIsRepeated(Fault fault, int calls) {
        sonarr.datesSearches(false);
        sonarr.newItems(1);
        wire.failNext(Op.SEARCH, fault);
        cycles(3);

        assertThat(wire.calls(Op.SEARCH)).hasSize(calls);
        assertThat(searched()).hasSize(1);
    }

    @Test
    void whisparrAnArrThatIsDownAndACapOfZeroCostNoRequest() {
        world.addArr(ServiceType.WHISPARR, "whisparr").newItems(1);
        sonarr.up(false);
        cycle();
        sonarr.up(true);
        enable(SEARCH_MISSING, job -> job.maxConcurrentSearches(0));
        cycle();

        assertThat(wire.calls(Op.WANTED)).isEmpty();
    }

    @Test
    void anUnreadListIsReported() {
        sonarr.newItems(1);
        wire.failNext(Op.WANTED, Fault.REJECTED);
        cycle();

        assertThat(report.ok()).isFalse();
        assertThat(searched()).isEmpty();
    }

    @Test
    void anOpenHandoffKeepsItsItemsThoughItsRowLosesThem() {
        tagAtOnce(REMOVE_STALLED);
        handOff(stalled("Show")).queuedAs(row -> row.withItemId(OptionalLong.empty()));
        cycle();

        assertThat(searched()).isEmpty();
    }

    @Test
    void aMovieThatIsNotOutYetIsNotSearchedFor() {
        enable(Job.SEARCH_MISSING);
        List<Long> items = sonarr.newItems(2);
        sonarr.notOutYet(items.get(0));
        cycle();

        assertThat(sonarr.searches().stream().flatMap(search -> search.itemIds().stream()))
                .contains(items.get(1))
                .doesNotContain(items.get(0));
    }
}
