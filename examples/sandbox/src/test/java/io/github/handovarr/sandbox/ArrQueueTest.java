package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrQueueTest extends ArrFixture {
    @Test
    void rowIdsMatchOneThatARealRadarrLogged() {
        play(App.RADARR);
        arr.grab(Release.of("Film").hash("1986750f1f9e51268f4d94efdb9c5a1fc225e891"));
        assertThat(column("queue", "id")).containsExactly("1853225908");
        assertThat(column("queue", "downloadId")).containsExactly("1986750F1F9E51268F4D94EFDB9C5A1FC225E891");
    }

    @Test
    void theSnapshotIsStaleUntilARefresh() {
        arr.grab("A").delete();
        arr.grab("B");
        assertThat(column("queue", "title")).containsExactly("A", "B");
        command("name", "RefreshMonitoredDownloads");
        assertThat(column("queue", "title")).containsExactly("B");
        assertThat(arr.history()).extracting(HistoryRow::event).containsOnly("grabbed");
    }

    @Test
    void aLiveTorrentCanBeAbsent() {
        var download = arr.grab("A");
        arr.restart();
        assertThat(arr.queue()).isEmpty();
        arr.refresh();
        assertThat(arr.queue()).hasSize(1);

        assertAbsentWhile(qbit::down, qbit::up);
        assertAbsentWhile(() -> arr.client().enabled(false), () -> arr.client().enabled(true));
        assertAbsentWhile(
                () -> download.torrent().category("other"),
                () -> download.torrent().category("tv-sonarr"));
        download.torrent().complete();
        assertAbsentWhile(
                () -> arr.settings().completedDownloadHandling(false),
                () -> arr.settings().completedDownloadHandling(true));
        download.importFiles();
        assertThat(arr.queue()).isEmpty();
        assertThat(download.exists()).isTrue();
    }

    @Test
    void healthNamesAnUnreachableClient() {
        qbit.down();
        arr.refresh();
        assertThat(get("health").findValuesAsText("source")).containsExactly("DownloadClientCheck");
    }

    @Test
    void aPagePastTheEndRepeatsTheLastFullOne() {
        arr.grabAll(Release.many("Show", 25));
        assertThat(records("queue")).hasSize(10);
        assertThat(records("queue?page=3")).hasSize(5);
        assertThat(records("queue?page=4")).isEqualTo(records("queue?page=2"));
        assertThat(records("history?page=4")).isEmpty();
        assertThat(arr.call("GET", "queue?page=x", "").status()).isEqualTo(400);
    }

    @Test
    void aRestlessQueueDiffersAtEveryRead() {
        arr.grabAll(Release.many("Show", 10));
        arr.settings().restlessQueue(true);
        assertThat(column("queue", "id")).isNotEqualTo(column("queue", "id"));
        assertThat(column("queue", "sizeleft")).isNotEqualTo(column("queue", "sizeleft"));
    }

    @ParameterizedTest
    @CsvSource({
        "SONARR,seriesId,episodeId,includeUnknownSeriesItems,3",
        "RADARR,movieId,movieId,includeUnknownMovieItems,1",
        "LIDARR,artistId,albumId,includeUnknownArtistItems,3",
        "READARR,authorId,bookId,includeUnknownAuthorItems,3",
        "WHISPARR_2,seriesId,episodeId,includeUnknownSeriesItems,3",
        "WHISPARR_3,movieId,movieId,includeUnknownMovieItems,1"
    })
    void eachAppHasItsOwnIdsAndHidesUnknownItems(App app, String parentId, String itemId, String flag, int rows) {
        play(app);
        var pack = arr.grab(Release.of("Pack").items(3));
        arr.addUnknown(Release.of("Stray"));
        assertThat(column("queue", parentId))
                .hasSize(rows)
                .containsOnly("" + pack.parent().id());
        assertThat(column("queue", itemId))
                .doesNotHaveDuplicates()
                .contains("" + pack.item().id());
        assertThat(column("queue?" + flag + "=true", parentId))
                .hasSize(rows + 1)
                .endsWith("");
    }

    @ParameterizedTest
    @CsvSource({
        "SONARR,stalledDL,warning,The download is stalled with no connections",
        "SONARR,metaDL,queued,qBittorrent is downloading metadata",
        "SONARR,moving,downloading,''",
        "SONARR,pausedDL,paused,''",
        "SONARR,checkingUP,queued,''",
        "SONARR,stalledUP,completed,''",
        "SONARR,error,warning,qBittorrent is reporting an error",
        "SONARR,failed,downloading,Unknown download state: failed",
        "RADARR,missingFiles,warning,qBittorrent is reporting missing files",
        "LIDARR,missingFiles,warning,The download is missing files",
        "WHISPARR_3,missingFiles,warning,DownloadClientQbittorrentTorrentStateMissingFiles",
        "READARR,forcedMetaDL,downloading,''"
    })
    void statesBecomeStatuses(App app, String state, String status, String message) {
        play(app);
        arr.grab(Release.of("A").state(state));
        var row = records("queue").get(0);
        assertThat(Stream.of("status", "errorMessage", "trackedDownloadStatus")
                        .map(field -> row.path(field).asText()))
                .containsExactly(status, message, "ok");
        assertThat(row.toString()).doesNotContain("null");
    }

    @ParameterizedTest
    @CsvSource({"SONARR,false", "WHISPARR_3,false", "LIDARR,true"})
    void someAppsTranslateTheirTexts(App app, boolean english) {
        play(app);
        arr.settings().uiLanguage(4);
        arr.grab("A");
        assertThat(column("queue", "errorMessage").get(0).contains("stalled")).isEqualTo(english);
    }

    @ParameterizedTest
    @CsvSource({"SONARR,completed", "READARR,downloading"})
    void theOlderAppsDoNotKnowStoppedStates(App app, String status) {
        play(app);
        try (var modern = SandboxQbit.start(QbitVersion.V5_0)) {
            arr.follow("Modern", modern);
            arr.grab(Release.of("A").client("Modern").state("stoppedUP"));
            assertThat(column("queue", "status")).containsExactly(status);
        }
    }

    @Test
    void failedImportsShowTheirMessagesAcrossRestarts() {
        arr.grab("One").failImport("Not an upgrade for existing episode file(s)");
        arr.grab("Several").failImport("Sample", "Sample");
        arr.restart();
        arr.refresh();
        assertThat(column("queue", "trackedDownloadState")).containsExactly("importPending", "importBlocked");
        assertThat(column("queue", "trackedDownloadStatus")).containsOnly("warning");
        assertThat(records("queue").at("/0/statusMessages/0/messages/0").asText())
                .startsWith("Not an upgrade");
        assertThat(records("queue").at("/1/statusMessages/0/messages").toString())
                .isEqualTo("[]");
    }

    @Test
    void otherClientsAndPendingReleasesHaveRowsToo() {
        arr.followUsenet("SABnzbd");
        arr.followTransmission("Transmission");
        var usenet = arr.grab(Release.of("News").client("SABnzbd"));
        arr.grab(Release.of("Other").client("Transmission"));
        arr.addPending("Later", "delay");
        usenet.torrent().state("failed");
        arr.refresh();

        assertThat(column("queue", "protocol")).containsExactly("usenet", "torrent", "torrent");
        assertThat(column("queue", "status")).containsExactly("failed", "downloading", "delay");
        assertThat(records("queue").get(2).has("downloadId")).isFalse();
        assertThat(qbit.torrents()).isEmpty();
        assertThat(usenet.downloadId()).startsWith("SABnzbd_nzo_").isEqualTo(usenet.grabId());
        delete(usenet, "");
        assertThat(usenet.exists()).isFalse();
    }

    @Test
    void aValidDownloadCanBeAnUnknownItem() {
        var ambiguous = arr.grab("A").ambiguous(true);
        var orphan = arr.grab("B");
        arr.deleteParent(orphan.parent());
        arr.refresh();
        assertThat(arr.queue()).extracting(QueueRow::parentId).containsExactly(0, 0);
        assertThat(ambiguous.history()).hasSize(1);
        assertThat(orphan.history()).isEmpty();
    }

    private void assertAbsentWhile(Runnable cause, Runnable undo) {
        cause.run();
        arr.refresh();
        assertThat(arr.queue()).isEmpty();
        undo.run();
        arr.refresh();
        assertThat(arr.queue()).hasSize(1);
    }
}
