package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What the real qBittorrent and the sandbox's must both do. The tests of one subclass share one server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class QbitContract {
    private static final String UNKNOWN = "f".repeat(40);

    Qbit qbit;
    QbitDriver api;

    abstract Qbit start();

    abstract void receiveMetadata(Release hybridMagnet, String hash);

    @BeforeAll
    void startServer() {
        qbit = start();
        api = qbit.driver();
    }

    @AfterEach
    void deleteTorrents() {
        api.change("torrents/delete", "hashes", "all", "deleteFiles", "true");
    }

    @AfterAll
    void stopServer() {
        if (qbit != null) {
            qbit.close();
        }
    }

    @Test
    void loginGivesACookieAndAWrongPasswordStillGives200() {
        var good = login(Qbit.PASSWORD);
        assertThat(good.body()).isEqualTo("Ok.");
        assertThat(good.cookie()).startsWith("SID=");
        assertThat(version("Cookie", good.cookie()).body())
                .isEqualTo(qbit.driver().get("app/version").body())
                .matches("v[45]\\.\\d+\\.\\d+");
        assertThat(version().status()).isEqualTo(403);

        var bad = login("wrong");
        assertThat(List.of(bad.status(), bad.body(), bad.cookie())).containsExactly(200, "Fails.", "");
        var again = login("wrong", "Cookie", good.cookie());
        assertThat(List.of(again.body(), again.cookie())).containsExactly("Ok.", "");
        login(Qbit.PASSWORD);
    }

    @Test
    void fiveFailuresBanTheAddressUntilARestartWhichEndsSessions() {
        String cookie = login(Qbit.PASSWORD).cookie();
        IntStream.range(0, 5)
                .forEach(attempt -> assertThat(login("wrong").body()).isEqualTo("Fails."));
        assertThat(login(Qbit.PASSWORD).status()).isEqualTo(403);
        assertThat(version("Cookie", cookie).status()).isEqualTo(200);

        qbit.restart();
        assertThat(version("Cookie", cookie).status()).isEqualTo(403);
        assertThat(login(Qbit.PASSWORD).body()).isEqualTo("Ok.");
    }

    @Test
    void aForeignOriginOrBasicCredentialsAreRefused() {
        assertThat(login(Qbit.PASSWORD, "Referer", "http://other.example/").status())
                .isEqualTo(401);
        assertThat(login(Qbit.PASSWORD, "Origin", qbit.url(), "Referer", "http://other.example/")
                        .status())
                .isEqualTo(200);
        assertThat(version("Authorization", "Basic YWRtaW46dGVzdC1wYXNzd29yZA==")
                        .status())
                .isEqualTo(403);
    }

    @Test
    void filtersMislead() {
        var added = qbit.add(List.of(Release.of("A").tags("Tag"), Release.of("B")), "tv");
        String a = added.get(0).hash();
        String b = added.get(1).hash();

        assertThat(names("hashes", "")).containsExactly("A", "B");
        assertThat(names("filter", "nonsense")).containsExactly("A", "B");
        assertThat(names("offset", "5")).containsExactly("A", "B");
        assertThat(api.post("torrents/info?hashes=" + a).json()).hasSize(2);
        assertThat(names("hashes", "all")).isEmpty();
        assertThat(names("hashes", a + "," + b)).isEmpty();
        assertThat(names("hashes", a.toUpperCase(Locale.ROOT) + "|" + UNKNOWN)).containsExactly("A");
        assertThat(names("tag", "Tag")).containsExactly("A");
        assertThat(names("tag", "tag")).isEmpty();
        assertThat(names("tag", "")).containsExactly("B");
        assertThat(names("category", "tv", "filter", "stalled_downloading")).containsExactly("A", "B");
        assertThat(names("filter", "completed")).isEmpty();
    }

    @Test
    void recipesReachTheirStates() {
        var added = qbit.add(
                List.of(
                        Release.of("Stalled"),
                        Release.of("Magnet").magnet(),
                        Release.of("Done").complete(),
                        Release.of("Lost").missingFiles()),
                "");

        assertThat(added)
                .extracting(Torrent::state)
                .containsExactly("stalledDL", "metaDL", "stalledUP", "missingFiles");
        assertThat(added.get(2).progress()).isEqualTo(1);
        assertThat(added.get(2).contentPath()).isEqualTo(added.get(2).savePath() + "/Done/Done.mkv");
        assertThat(added.get(0).eta()).isEqualTo(8_640_000);
    }

    @Test
    void aMagnetShowsNeitherFilesNorPrivacy() {
        String hash = "1".repeat(40);
        api.change("torrents/add", "urls", "magnet:?xt=urn:btih:" + hash + "&dn=Bare");
        Await.until("the magnet", () -> qbit.has(hash));
        var entry = api.get("torrents/info").json().get(0);
        assertThat(Stream.of("name", "size", "total_size", "content_path", "infohash_v2")
                        .map(field -> entry.get(field).asText()))
                .containsExactly("Bare", "0", "-1", "", "");
        assertThat(api.get("torrents/files", "hash", hash).body()).isEqualTo("[]");
        assertThat(setPriority(hash, "0", "0")).isEqualTo(409);

        assertThat(isPrivate(Release.of("Private.Magnet").privately().magnet())).isFalse();
        assertThat(isPrivate(Release.of("Public"))).isFalse();
        assertThat(isPrivate(Release.of("Private").privately())).isTrue();
    }

    @Test
    void trackersFollowThePeerSources() {
        String hash = qbit.add(Release.of("Private").privately()).hash();
        var urls = api.get("torrents/trackers", "hash", hash).json().findValuesAsText("url");
        assertThat(urls).hasSize(4).startsWith("** [DHT] **", "** [PeX] **", "** [LSD] **");
        assertThat(urls.get(3)).contains("/announce");
    }

    @Test
    void tagsAreSplitTrimmedAndSortedAndRemovingNoneRemovesAll() {
        String hash = qbit.add(Release.of("A")).hash();
        api.change("torrents/addTags", "hashes", hash, "tags", " b c ,a|+&🙂");
        assertThat(api.get("torrents/info").json().get(0).get("tags").asText()).isEqualTo("a|+&🙂, b c");
        qbit.removeTags(hash, "b c");
        assertThat(qbit.tags(hash)).containsExactly("a|+&🙂");
        api.change("torrents/removeTags", "hashes", hash);
        assertThat(qbit.tags(hash)).isEmpty();
    }

    @Test
    void writesNeedAPostAndSayNothingOfUnknownHashes() {
        String hash = qbit.add(Release.of("A")).hash();
        assertThat(api.get("torrents/addTags", "hashes", hash, "tags", "x").status())
                .isEqualTo(405);
        assertThat(api.post("torrents/delete", "hashes", hash).status()).isEqualTo(400);
        assertThat(api.post("torrents/addTags", "hashes", UNKNOWN, "tags", "x").status())
                .isEqualTo(200);
        assertThat(api.post("torrents/delete", "hashes", "", "deleteFiles", "true")
                        .status())
                .isEqualTo(200);
        assertThat(api.get("torrents/properties", "hash", UNKNOWN).status()).isEqualTo(404);
        assertThat(api.get("torrents/files", "hash", UNKNOWN).status()).isEqualTo(404);
        assertThat(qbit.tags(hash)).isEmpty();

        qbit.delete(hash);
        assertThat(qbit.torrents()).isEmpty();
    }

    @Test
    void filesCanBeDeselected() {
        String hash = qbit.add(Release.of("Pack").size(16_384).files("a.mkv", "b.exe"))
                .hash();
        assertThat(qbit.find(hash).orElseThrow().contentPath()).endsWith("/Pack");
        assertThat(setPriority(hash, "2", "0")).isEqualTo(409);
        assertThat(setPriority(hash, "1", "3")).isEqualTo(400);
        assertThat(setPriority(UNKNOWN, "1", "0")).isEqualTo(404);
        assertThat(setPriority(hash, "1", "0")).isEqualTo(200);
        Await.until(
                "b.exe to be unwanted",
                () -> qbit.filePriorities(hash).equals(Map.of("Pack/a.mkv", 1, "Pack/b.exe", 0)));

        setPriority(hash, "0", "0");
        Await.until(
                "nothing to be left",
                () -> qbit.find(hash).orElseThrow().state().equals("stalledUP"));
        assertThat(qbit.find(hash).orElseThrow().progress()).isZero();
    }

    @Test
    void aLostResumeStoreLooksLikeDeletionUntilItIsBack() {
        var torrent = qbit.add(Release.of("A").tags("kept"));
        qbit.restartWithoutResumeStore();
        assertThat(api.get("torrents/info").body()).isEqualTo("[]");
        assertThat(api.get("torrents/tags").body()).contains("kept");

        qbit.restart();
        var back = qbit.find(torrent.hash()).orElseThrow();
        assertThat(back.addedOn()).isEqualTo(torrent.addedOn());
        assertThat(back.tags()).containsExactly("kept");
    }

    @Test
    void aHybridFileIsFoundOnlyByItsShortenedV2Hash() {
        var torrent = qbit.add(Release.of("Hybrid").hybrid().size(40_000));
        assertThat(torrent.infohashV2()).hasSize(64).startsWith(torrent.hash());
        assertThat(names("hashes", torrent.infohashV1())).isEmpty();
        assertThat(names("hashes", torrent.infohashV2())).isEmpty();
        assertThat(names("hashes", torrent.hash())).containsExactly("Hybrid");
    }

    @Test
    void aHybridMagnetChangesItsIdWhenMetadataArrives() {
        var release = Release.of("Hybrid.Magnet").hybrid().magnet().tags("kept");
        var before = qbit.add(release);
        assertThat(before.hash()).isEqualTo(before.infohashV1());
        assertThat(before.infohashV2()).isEmpty();

        receiveMetadata(release, before.hash());
        var after = qbit.find(before.hash()).orElseThrow();
        assertThat(after.infohashV2()).startsWith(after.hash());
        assertThat(List.of(after.infohashV1(), after.addedOn(), after.tags()))
                .containsExactly(before.hash(), before.addedOn(), List.of("kept"));
        assertThat(after.progress()).isZero();
        assertThat(names("hashes", before.hash())).isEmpty();
        assertThat(api.get("torrents/properties", "hash", before.hash()).status())
                .isEqualTo(404);
    }

    @Test
    void mainDataKeysTorrentsByIdAndCarriesTheServerState() {
        String hash = qbit.add(Release.of("A")).hash();
        var data = api.get("sync/maindata", "rid", "0").json();
        assertThat(data.get("full_update").asBoolean()).isTrue();
        assertThat(data.at("/torrents/" + hash + "/name").asText()).isEqualTo("A");
        assertThat(data.at("/torrents/" + hash).has("hash")).isFalse();
        assertThat(data.at("/server_state/connection_status").asText()).isIn("connected", "firewalled");
        assertThat(api.get("transfer/speedLimitsMode").body()).isEqualTo("0");
    }

    @Test
    void theCleanerDeletesTaggedPublicTorrentsAndLetsPrivateOnesSeed() {
        var added = qbit.add(
                List.of(
                        Release.of("Public").tags("cleanup-ready", "cleanup-ready-public"),
                        Release.of("Untagged"),
                        Release.of("Private").privately().complete().tags("cleanup-ready", "cleanup-ready-private"),
                        Release.of("By hand").tags("cleanup-ready"),
                        Release.of("Kept").tags("cleanup-ready", "cleanup-ready-public", "Keep")),
                "");

        assertThat(new Cleaner(qbit).run()).extracting(Torrent::name).containsExactly("Public");
        assertThat(qbit.tags(added.get(2).hash())).contains("~share_limit_0.2.handoff-private");
        assertThat(qbit.find(added.get(2).hash()).orElseThrow().maxSeedingTime())
                .isEqualTo(14 * 24 * 60);

        new Cleaner(qbit).privateSeedingTime(Duration.ZERO).run();
        assertThat(names()).containsExactlyInAnyOrder("Untagged", "Kept");

        var group = Map.of("priority", 1, "exclude_any_tags", "Keep", "max_ratio", 0, "cleanup", true);
        var config = new HashMap<String, Object>(Map.of("share_limits", Map.of("mine", group)));
        assertThat(new Cleaner(qbit).rules(new CleanerRules(config)).run()).isEmpty();
        config.put("settings", Map.of("share_limits_filter_completed", false));
        new Cleaner(qbit).rules(new CleanerRules(config)).run();
        assertThat(names()).containsExactly("Kept");
    }

    @Test
    void anArrFollowsItThroughAWholeReplacement() {
        try (var sonarr = SandboxArr.start(App.SONARR, qbit)) {
            var download = sonarr.grab("Show.S01E01").offer("Show.S01E01.PROPER");
            assertThat(download.rows()).extracting(QueueRow::status).containsExactly("warning");

            sonarr.call("DELETE", "queue/" + download.rows().get(0).id() + "?blocklist=true", "");
            sonarr.refresh();
            assertThat(names()).containsExactly("Show.S01E01.PROPER");
            assertThat(sonarr.queue()).extracting(QueueRow::title).containsExactly("Show.S01E01.PROPER");
        }
    }

    List<String> names(String... params) {
        return api.torrents(params).stream().map(Torrent::name).sorted().toList();
    }

    private boolean isPrivate(Release release) {
        return api.get("torrents/properties", "hash", qbit.add(release).hash())
                .json()
                .get("is_private")
                .asBoolean();
    }

    private int setPriority(String hash, String ids, String priority) {
        return api.post("torrents/filePrio", "hash", hash, "id", ids, "priority", priority)
                .status();
    }

    private Http.Answer login(String password, String... headers) {
        return Calls.login(qbit.url(), password, headers);
    }

    private Http.Answer version(String... headers) {
        return Calls.version(qbit.url(), headers);
    }
}
