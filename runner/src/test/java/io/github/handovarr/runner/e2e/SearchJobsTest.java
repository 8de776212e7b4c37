package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.Job;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Item;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.Search;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code search_missing} and {@code search_unmet_cutoff}. */
class SearchJobsTest extends InProcess {
    static Stream<Arguments> searchingApps() {
        return Stream.of(App.SONARR, App.RADARR, App.LIDARR, App.READARR)
                .flatMap(app ->
                        Stream.of(Job.SEARCH_MISSING, Job.SEARCH_UNMET_CUTOFF).map(job -> Arguments.of(app, job)));
    }

    @ParameterizedTest(name = "Decluttarr 187: {0}, {1}")
    @MethodSource("searchingApps")
    void fourCyclesCoverTenItemsAlthoughTheArrNeverNotesASearch(App app, Job job) {
        startServices(app, QbitVersion.V4_5);
        arr.settings().updateLastSearchTime(false);
        List<Item> wanted = IntStream.range(0, 10)
                .mapToObj(n -> wantedBy(job, "Wanted " + n))
                .toList();
        arr.grab(Release.of("Queued"), wantedBy(job, "Queued"));
        wantedBy(job, "Unmonitored").monitored(false);
        wantedBy(job == Job.SEARCH_MISSING ? Job.SEARCH_UNMET_CUTOFF : Job.SEARCH_MISSING, "For the other job");
        start("jobs: {%s: true}".formatted(job.key()));

        cycles(2);
        restart();
        cycles(3);

        assertThat(arr.searches()).extracting(search -> search.itemIds().size()).containsExactly(3, 3, 3, 1);
        assertThat(arr.searches())
                .flatExtracting(Search::itemIds)
                .containsExactlyInAnyOrderElementsOf(
                        wanted.stream().map(Item::id).toList());

        clock.advance(Duration.ofDays(7));
        cycles(1);
        assertThat(arr.searches())
                .hasSize(5)
                .last()
                .extracting(Search::itemIds)
                .isEqualTo(arr.searches().get(0).itemIds());
    }

    @ParameterizedTest
    @EnumSource(names = {"WHISPARR_2", "WHISPARR_3"})
    void whisparrIsNeverSearched(App app) {
        startServices(app, QbitVersion.V4_5);
        arr.addItem("Missing");
        start("jobs: {search_missing: true, search_unmet_cutoff: true}");

        cycles(1);

        assertThat(arr.searches()).isEmpty();
    }

    private Item wantedBy(Job job, String title) {
        Item item = arr.addItem(title);
        return job == Job.SEARCH_MISSING ? item : item.belowCutoff();
    }
}
