package io.github.handovarr.arr;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.ReleaseSearch;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The search for other releases, and the searches for wanted items, against the sandbox. */
class SearchesTest {
    private SandboxQbit qbit;
    private SandboxArr arr;
    private ArrClient client;

    private void start(App app) {
        qbit = SandboxQbit.start(QbitVersion.V5_2);
        arr = SandboxArr.start(app, qbit);
        client = ArrClient.builder(ServiceType.valueOf(app.name().replaceAll("_\\d", "")), arr.url(), arr.apiKey())
                .timeout(Duration.ofSeconds(20))
                .build();
    }

    @AfterEach
    void stop() {
        arr.close();
        qbit.close();
    }

    private ReleaseSearch search(Download download) throws ServiceException {
        return client.releases(
                download.grabId(),
                download.items().stream().map(item -> (long) item.id()).toList());
    }

    @ParameterizedTest
    @EnumSource
    void itMarksTheQueuedReleaseAndKeepsNoLink(App app) throws Exception {
        start(app);
        Download show = arr.grab("Show-GRP").offer(Release.of("Other"));
        long id = show.item().id();

        ReleaseSearch found = search(show);

        assertThat(found.offers())
                .containsExactly(
                        new ReleaseSearch.Offer("Show-GRP", "", true, List.of(id)),
                        new ReleaseSearch.Offer("Other", "", false, List.of(id)));
        assertThat(arr.writes()).isEmpty();
        assertThat(client.history(show.grabId()))
                .singleElement()
                .returns(Optional.of("GRP"), HistoryRow::releaseGroup)
                .returns(Optional.of("Sandbox Indexer"), HistoryRow::indexer)
                .asString()
                .doesNotContain("secret");
    }

    @ParameterizedTest(name = "{0} of 3 episodes are queued: a pack counts {1}")
    @CsvSource({"1, false", "2, false", "3, true"})
    void aSeasonPackCountsOnlyWhereTheArrWouldSearchForTheSeason(int queued, boolean counts) throws Exception {
        start(App.SONARR);
        var items = arr.addParent("Show", 3).items();
        var pack = Release.of("Pack");
        items.forEach(item -> item.offer(pack));
        Download show = arr.grab(
                Release.of("Queued"), items.subList(0, queued).toArray(io.github.handovarr.sandbox.Item[]::new));

        assertThat(search(show).offers().stream()
                        .filter(offer -> offer.title().equals("Pack"))
                        .flatMap(offer -> offer.itemIds().stream()))
                .hasSize(counts ? 3 : 0);
        assertThat(arr.requests())
                .filteredOn(request -> request.path().endsWith("/release"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | true  | "Release in queue meets quality cutoff: x"  | 1
            1 | true  | "Release in queue meets quality cutoff: x", "Release is blocklisted" | 0
            1 | true  | "Not enough seeders: 0. Minimum seeders: 1" | 0
            1 | false | "Proper downloading is disabled"            | 0
            9 | true  | "Proper downloading is disabled"            | 0
            """)
    void onlyWhatTheQueueAloneRejectsOnAnAutomaticIndexerCounts(
            int indexer, boolean matched, String rejections, int offers) throws Exception {
        start(App.RADARR);
        Download film = arr.grab("Film");
        arr.on("GET", "*")
                .when(request -> request.path().endsWith("/release"))
                .reply(
                        200,
                        "[{\"title\":\"Other\",\"indexerId\":%d,\"downloadAllowed\":%s,\"rejections\":[%s]}]"
                                .formatted(indexer, matched, rejections));

        assertThat(search(film).offers()).hasSize(offers);
    }

    @Test
    void anUnmonitoredItemCostsNoSearch() throws Exception {
        start(App.RADARR);
        Download film = arr.grab("Film");
        film.item().monitored(false);

        assertThat(search(film).wanted()).isEmpty();
        assertThat(arr.requests()).noneMatch(request -> request.path().endsWith("/release"));
    }

    @ParameterizedTest
    @EnumSource
    void anItemSaysWhetherItHasAFile(App app) throws Exception {
        start(app);
        var item = arr.grab("Show").item();
        assertThat(client.itemStates(List.of((long) item.id())).get(0).hasFile())
                .isFalse();

        item.hasFile(true);
        assertThat(client.itemStates(List.of((long) item.id())).get(0).hasFile())
                .isTrue();
    }

    @Test
    void onPostgresWhatWasNeverSearchedForIsOnTheFirstPageToo() throws Exception {
        start(App.SONARR);
        arr.settings().postgres();
        var items = arr.addParent("Show", 6).items();
        IntStream.range(0, 5).forEach(i -> items.get(i).lastSearchTime(Instant.ofEpochSecond(1_000 + i)));

        assertThat(client.wantedPage(Wanted.MISSING, 1, 2).items())
                .extracting(item -> (int) item.id())
                .containsExactly(
                        items.get(5).id(), items.get(0).id(), items.get(1).id());
    }

    @Test
    void aSearchThatGetsAnErrorCountsAsRefusedAndSoIsSentAgain() {
        start(App.SONARR);
        arr.on("POST", "*").status(500);

        assertFails(ServiceException.Kind.REJECTED, () -> client.search(List.of(1L)));
    }
}
