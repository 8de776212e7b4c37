package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrDeleteTest extends ArrFixture {
    private static final String IGNORE = "removeFromClient=false";

    @ParameterizedTest
    @CsvSource({
        "'',false,0,0,true",
        "blocklist=true,false,1,1,true",
        "blocklist=true&skipRedownload=true,false,1,0,true",
        "removeFromClient=false&blocklist=true,true,1,1,true",
        "removeFromClient=false,true,0,0,true",
        "removeFromClient=false&changeCategory=true,true,0,0,false"
    })
    void flagsActOnTheWholeDownload(String flags, boolean kept, int blocklisted, int searches, boolean staysAway) {
        var pack = arr.grab(Release.of("Pack").items(3));
        assertThat(delete(pack, flags)).isEqualTo(200);
        assertThat(arr.queue()).isEmpty();
        assertThat(pack.exists()).isEqualTo(kept);
        assertThat(arr.blocklist()).hasSize(blocklisted);
        assertThat(arr.searches()).hasSize(searches).noneMatch(Search::wasted);
        arr.restart();
        arr.refresh();
        assertThat(arr.queue().isEmpty()).isEqualTo(staysAway);
    }

    @Test
    void aRemovedTorrentCanBeBlocklistedOnlyWhileItsRowIsStale() {
        var stale = arr.grab("Stale");
        var refreshed = arr.grab("Refreshed");
        int id = refreshed.rows().get(0).id();
        stale.delete();
        refreshed.delete();
        assertThat(delete(stale, "blocklist=true")).isEqualTo(200);
        arr.refresh();
        assertThat(arr.call("DELETE", "queue/" + id + "?blocklist=true", "").status())
                .isEqualTo(404);
        assertThat(arr.blocklist()).extracting(BlocklistEntry::title).containsExactly("Stale");
    }

    @Test
    void bulkDoesAllOrNothingAndAPackOnce() {
        var ids = arr.grab(Release.of("Pack").items(2)).rows().stream()
                .map(QueueRow::id)
                .toList();
        assertThat(arr.call("DELETE", "queue/bulk?blocklist=true", "{\"ids\":[" + ids.get(0) + ",1]}")
                        .status())
                .isEqualTo(404);
        assertThat(qbit.torrents()).hasSize(1);
        assertThat(arr.call("DELETE", "queue/bulk?blocklist=true", "{\"ids\":" + ids + "}")
                        .body())
                .isEqualTo("{}");
        assertThat(arr.blocklist()).hasSize(1);
    }

    @Test
    void anUnreachableClientFailsTheRemovalBeforeBlocklisting() {
        var download = arr.grab("A");
        qbit.down();
        assertThat(delete(download, "blocklist=true")).isEqualTo(500);
        assertThat(arr.blocklist()).isEmpty();
        assertThat(arr.queue()).hasSize(1);
    }

    @Test
    void aHybridIsGrabbedUnderAnotherHashSoNothingIsBlocklisted() {
        var hybrid = arr.grab(Release.of("Hybrid").hybrid());
        assertThat(records("history?downloadId=" + hybrid.downloadId())).isEmpty();
        assertThat(records("history?downloadId=" + hybrid.grabId())).hasSize(1);
        assertThat(column("queue", "indexer")).containsExactly("");
        assertThat(delete(hybrid, "blocklist=true")).isEqualTo(200);
        assertThat(arr.blocklist()).isEmpty();
        assertThat(arr.grab(Release.of("V2").v2Only()).grabId()).hasSize(64);
    }

    @Test
    void anUnknownItemCannotBeIgnored() {
        delete(arr.addUnknown(Release.of("Stray")), IGNORE);
        delete(arr.grab("Known"), IGNORE);
        arr.refresh();
        assertThat(arr.queue()).extracting(QueueRow::title).containsExactly("Stray");
        assertThat(arr.history("downloadIgnored")).extracting(HistoryRow::title).containsExactly("Known");
    }

    @Test
    void anIgnoredHashStaysHiddenAfterARegrabUntilARestart() {
        delete(arr.grab("A"), IGNORE);
        arr.refresh();
        assertThat(arr.grab("A").rows()).isEmpty();
        arr.restart();
        arr.refresh();
        assertThat(arr.queue()).hasSize(1);
    }

    @Test
    void theAppItselfDeletesWhatHasStoppedAtItsLimit() {
        var downloads = arr.grabAll(Release.many("Done", 3));
        downloads.forEach(download ->
                download.torrent().state("pausedUP").shareLimits(1, -1).ratio(2));
        arr.refresh();
        delete(downloads.get(0), IGNORE + "&blocklist=true");
        delete(downloads.get(1), IGNORE);
        downloads.get(2).importFiles();
        assertThat(downloads).extracting(Download::exists).containsExactly(false, true, false);
    }

    @Test
    void failDownloadsDeletesWhateverTheSeedingTime() {
        assertThat(arr.grab("Kept").findExecutable().exists()).isTrue();
        arr.settings().failDownloads(0);
        assertThat(arr.grab("Deleted").findExecutable().exists()).isFalse();
        assertThat(arr.blocklist()).extracting(BlocklistEntry::title).containsExactly("Deleted");
    }

    @ParameterizedTest
    @CsvSource({"SONARR,0", "READARR,1"})
    void theOlderAppsBlocklistADroppedPendingRelease(App app, int blocklisted) {
        play(app);
        arr.call("DELETE", "queue/" + arr.addPending("Later", "delay").id(), "");
        assertThat(arr.queue()).isEmpty();
        assertThat(arr.blocklist()).hasSize(blocklisted);
    }
}
