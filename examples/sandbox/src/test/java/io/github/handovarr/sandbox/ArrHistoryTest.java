package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrHistoryTest extends ArrFixture {
    @Test
    void filtersAreCaseSensitiveAndNumeric() {
        var download = arr.grab("A");
        arr.settings().clock(InstantSource.offset(InstantSource.system(), Duration.ofMinutes(1)));
        markFailed(download);
        assertThat(records("history?downloadId=" + download.hash())).isEmpty();
        assertThat(column("history?downloadId=" + download.downloadId(), "eventType"))
                .containsExactly("downloadFailed", "grabbed");
        assertThat(column("history?eventType=4", "eventType")).containsExactly("downloadFailed");
        assertThat(arr.call("GET", "history?eventType=grabbed", "").status()).isEqualTo(400);
    }

    @ParameterizedTest
    @CsvSource({
        "SONARR,7,downloadFolderImported,2",
        "RADARR,9,downloadFolderImported,2",
        "LIDARR,10,trackFileImported,2",
        "READARR,10,bookFileImported,2",
        "WHISPARR_2,7,downloadFolderImported,1",
        "WHISPARR_3,9,downloadFolderImported,2"
    })
    void eachAppNumbersItsEvents(App app, int ignored, String imported, int ofTwoTypes) {
        play(app);
        delete(arr.grab("Ignored"), "removeFromClient=false");
        arr.grab("Imported").importFiles();
        assertThat(column("history?eventType=" + ignored, "eventType")).containsExactly("downloadIgnored");
        assertThat(column("history?eventType=3", "eventType")).containsExactly(imported);
        assertThat(records("history?eventType=3&eventType=" + ignored)).hasSize(ofTwoTypes);
    }

    @ParameterizedTest
    @CsvSource({
        "SONARR,SeasonSearch",
        "RADARR,MoviesSearch",
        "LIDARR,ArtistSearch",
        "READARR,AuthorSearch",
        "WHISPARR_2,SeasonSearch",
        "WHISPARR_3,MoviesSearch"
    })
    void oneCallCoversAPackAndASecondDoublesIt(App app, String search) {
        play(app);
        var pack = arr.grab(Release.of("Pack").items(3));
        markFailed(pack);
        assertThat(arr.blocklist().get(0).itemIds()).hasSameSizeAs(pack.items());
        assertThat(arr.history("downloadFailed")).hasSameSizeAs(pack.items());
        markFailed(pack);
        assertThat(records("blocklist")).hasSize(2);
        assertThat(get("blocklist").toString()).doesNotContain(pack.downloadId());
        assertThat(arr.searches()).extracting(Search::command).containsExactly(search, search);
    }

    @Test
    void theSearchIsWastedWhileTheRowIsQueued() {
        var download = arr.grab("Bad").offer("Bad").offer("Good");
        markFailed(download);
        arr.refresh();
        assertThat(download.rows()).hasSize(1);
        assertThat(qbit.torrents()).extracting(Torrent::name).containsExactly("Bad");

        download.delete();
        searchFor(download);
        arr.refresh();
        searchFor(download);
        assertThat(download.searches()).extracting(Search::wasted).containsExactly(true, true, false);
        assertThat(qbit.torrents()).extracting(Torrent::name).containsExactly("Good");
    }

    @Test
    void beforeTheFollowUpASearchGrabsTheSameReleaseAgain() {
        var download = arr.grab("Bad").offer("Bad");
        download.delete();
        arr.refresh();
        searchFor(download);
        assertThat(download.history()).extracting(HistoryRow::event).containsExactly("grabbed", "grabbed");
    }

    @Test
    void settingsDecideWhetherItSearches() {
        arr.settings().redownloadInteractive(false);
        markFailed(arr.grab(Release.of("Picked").interactive()));
        arr.settings().redownload(false);
        markFailed(arr.grab("Found"));
        assertThat(arr.blocklist()).hasSize(2);
        assertThat(arr.searches()).isEmpty();
        assertThat(get("config/downloadclient").get("autoRedownloadFailed").asBoolean())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"false,1", "true,0"})
    void anotherListingOfABlocklistedTorrentGetsThroughUnlessTheIndexerChecks(boolean checks, int grabbed) {
        arr.settings().rejectBlocklistedHashes(checks);
        var download = arr.grab("Bad");
        download.offer(Release.of("Bad.Relisted").hash(download.hash())).delete();
        arr.refresh();
        markFailed(download);
        assertThat(arr.searches().get(0).grabbed()).hasSize(grabbed);
        assertThat(get("indexer").toString())
                .contains("rejectBlocklistedTorrentHashesWhileGrabbing\",\"value\":" + checks);
    }

    @Test
    void a200ProvesNothing() {
        arr.settings().swallowFailures(true);
        assertThat(markFailed(arr.grab("A"))).isEqualTo(200);
        assertThat(arr.history("downloadFailed")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"SONARR,0", "READARR,1"})
    void aRowThatIsNoGrabIsBlocklistedOnlyByTheOlderApps(App app, int blocklisted) {
        play(app);
        var download = arr.grab("A").importFiles();
        arr.call("POST", "history/failed/" + download.history().get(1).id(), "");
        assertThat(arr.history("downloadFailed")).hasSize(1);
        assertThat(arr.blocklist()).hasSize(blocklisted);
    }

    @Test
    void aDeletedParentTakesItsHistoryAlong() {
        var download = arr.grab("A");
        int id = download.grab().id();
        markFailed(download);
        arr.deleteParent(download.parent());
        assertThat(arr.call("POST", "history/failed/" + id, "").status()).isEqualTo(404);
        assertThat(arr.blocklist()).isEmpty();
    }

    private void searchFor(Download download) {
        command("name", "EpisodeSearch", "episodeIds", List.of(download.item().id()));
    }
}
