package io.github.handovarr.deluge;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.contract.ClientPortContract;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.RealDeluge;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxTracker;
import io.github.handovarr.sandbox.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The port's contract and what is particular to Deluge, against the real deluged and deluge-web. */
class DelugeClientTest extends ClientPortContract {
    private static final String LIST = "core.get_torrents_status";

    private RealDeluge real;
    private Server proxy;
    private DelugeClient client;

    @BeforeAll
    void start() {
        real = RealDeluge.start();
        real.add(Release.of("Resident"));
        proxy = real.proxy();
        client = at(proxy.url()).build();
    }

    @AfterEach
    void forgetFaults() {
        proxy.clearFaults();
    }

    @AfterAll
    void stop() {
        if (real != null) {
            real.close();
        }
    }

    @Override
    protected ClientPort client() {
        return client;
    }

    @Override
    protected List<Added> add(List<Sample> samples) {
        return real.add(samples.stream().map(DelugeClientTest::release).toList(), "").stream()
                .map(torrent -> new Added(torrent.hash(), Instant.ofEpochSecond(torrent.addedOn()), 16_384))
                .toList();
    }

    @Override
    protected boolean has(String hash) {
        return real.find(hash).isPresent();
    }

    @Override
    protected Collection<String> tags(String hash) {
        return real.find(hash).orElseThrow().tags();
    }

    @Override
    protected void restart() {
        real.restart();
    }

    @Test
    void aWebServerWithoutItsDaemonIsNoEmptyClient() throws Exception {
        String hash = real.add(Release.of("Outlasts")).hash();
        var now = new AtomicLong();
        var own = at(proxy.url()).clock(() -> Instant.ofEpochSecond(now.get())).build();
        real.stop();
        try {
            Await.until(
                    "the web server to notice",
                    () -> !real.call("web.connected").asBoolean());
            assertFails(Kind.UNREACHABLE, own::listing).contains("deluged is running");
            assertFails(Kind.UNREACHABLE, () -> own.torrents(Set.of(hash)));
            assertFails(Kind.UNREACHABLE, () -> own.delete(hash));

            real.launchUnconnected();
            assertThat(own.version()).as("it connects the web server").startsWith("2.");
        } finally {
            real.launch();
        }
        assertThat(own.listing().torrents())
                .anyMatch(torrent -> torrent.id().hash().equals(hash));

        real.delete(hash);
        assertFails(Kind.BAD_ANSWER, own::listing).contains("loading");
        now.set(60);
        assertThat(own.listing().torrents())
                .noneMatch(torrent -> torrent.id().hash().equals(hash));
    }

    @Test
    void picksNoDaemonAmongSeveral() {
        answer("web.connected", "false");
        answer("web.get_hosts", "[[\"a\",\"127.0.0.1\",1,\"\"],[\"b\",\"127.0.0.1\",2,\"\"]]");
        proxy.clearRequests();

        assertFails(Kind.UNREACHABLE, at(proxy.url()).build()::version).contains("Connection Manager");
        assertThat(proxy.requests()).noneMatch(request -> request.body().contains("\"web.connect\""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "[]", "{\"a\":null}", "{\"a\":{\"hash\":\"secret\"}}"})
    void aReplyWithoutAWholeListIsRefused(String result) {
        answer(LIST, result);
        assertFails(Kind.BAD_ANSWER, client::listing);
    }

    @Test
    void aWrongPasswordLocksNobodyOut() throws Exception {
        var wrong = at(real.url()).password("wrong-secret").build();
        for (int attempt = 0; attempt < 10; attempt++) {
            assertFails(Kind.UNREACHABLE, wrong::listing).contains("password was refused");
        }
        assertThat(at(real.url()).build().listing().torrents()).isNotEmpty();
    }

    @Test
    void aSteadyListingTakesAtMostThreeRequests() throws Exception {
        real.add(Release.many("Waiting", 3).stream().map(Release::magnet).toList(), "");
        client.listing();
        proxy.clearRequests();

        client.listing();

        assertThat(proxy.requests()).hasSize(3);
        assertThat(proxy.writes()).isEmpty();
    }

    @Test
    void aHybridMagnetThatHasItsMetadataIsNotSaidToLackIt() throws Exception {
        // A Deluge that has lost track of such a magnet can no longer stop cleanly, so it is not the shared one.
        try (var deluge = RealDeluge.start()) {
            var release = Release.of("Hybrid.mkv").hybrid().magnet();
            deluge.add(release);
            var own = at(deluge.url()).build();
            assertThat(own.listing().torrents())
                    .extracting(Torrent::state)
                    .containsExactly(TorrentState.FETCHING_METADATA);

            deluge.download(release);

            for (var reader : List.of(own, own, at(deluge.url()).build())) {
                assertThat(reader.listing().torrents())
                        .extracting(Torrent::state)
                        .containsExactly(TorrentState.OTHER);
            }
        }
    }

    @Test
    void theLookBeforeAWriteRevealsAHybridAmongManyMagnets() throws Exception {
        try (var deluge = RealDeluge.start()) {
            var own = at(deluge.url()).build();
            // A listing asks about all of these before it comes back to the hybrid.
            var dead = deluge.add(
                    Release.many("Dead", 6).stream().map(Release::magnet).toList(), "");
            own.listing();
            var release = Release.of("Hybrid.mkv").hybrid().magnet();
            String hybrid = deluge.add(release).hash();
            own.listing();
            deluge.download(release);

            assertThat(own.torrents(Set.of(dead.get(0).hash())))
                    .extracting(Torrent::state)
                    .containsExactly(TorrentState.FETCHING_METADATA);
            assertFails(Kind.BAD_ANSWER, () -> own.torrents(Set.of(hybrid))).contains("has its metadata");

            assertThat(own.torrents(Set.of(hybrid))).extracting(Torrent::state).containsExactly(TorrentState.OTHER);
            assertThat(own.listing().torrents())
                    .filteredOn(torrent -> torrent.state() == TorrentState.OTHER)
                    .extracting(Torrent::name)
                    .containsExactly("Hybrid.mkv");
        }
    }

    @Test
    void neverChangesALabel() {
        String hash = real.add(List.of(Release.of("Labelled")), "tv").get(0).hash();

        assertFails(Kind.REJECTED, () -> client.addTags(hash, List.of("cleanup-ready")));
        assertFails(Kind.REJECTED, () -> client.removeTags(hash, List.of("tv")));

        assertThat(real.find(hash).orElseThrow().category()).isEqualTo("tv");
    }

    @Test
    void deletesTheDataToo() throws Exception {
        client.delete(real.add(Release.of("With data").complete()).hash());
        Await.until(
                "the data to go",
                () -> !real.savePath().resolve("With data").toFile().exists());
        assertThat(real.savePath().resolve("With data")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"'',WORKS", "Unregistered torrent,REFUSES_TORRENT", "Invalid passkey,REFUSES_USER", "down,SILENT"})
    void tellsARefusalOfTheTorrentFromAnOutage(String trouble, TrackerReply.Kind reply) throws Exception {
        try (var tracker = SandboxTracker.start()) {
            tracker.refuses(trouble);
            if (trouble.equals("down")) {
                tracker.down();
            }
            String hash = real.add(Release.of("Tracked " + trouble).tracker(tracker.announceUrl()))
                    .hash();
            Await.until(
                    "the announce",
                    () -> real.call("core.get_torrent_status", hash, List.of("tracker_status"))
                            .path("tracker_status")
                            .asText()
                            .matches("Announce OK|Error.*"));

            assertThat(listed(hash))
                    .returns(
                            reply,
                            torrent -> torrent.trackerReply().orElseThrow().kind())
                    .returns(TorrentState.STALLED, Torrent::state)
                    .returns(List.of("127.0.0.1"), Torrent::trackerHosts)
                    .returns(false, Torrent::hasPasskey);
        }
    }

    @Test
    void readsStopsAndLimits() throws Exception {
        var added = real.add(
                List.of(Release.of("Paused").passkey(), Release.of("Done").complete()), "tv");
        String paused = added.get(0).hash();
        String done = added.get(1).hash();
        real.call("core.set_torrent_options", List.of(paused), Map.of("max_download_speed", 7));
        real.call("core.set_torrent_options", List.of(done), Map.of("stop_at_ratio", true, "stop_ratio", 1.5));
        real.call("core.set_config", Map.of("max_download_speed", 40));
        real.call("core.pause_torrents", List.of(paused, done));
        Await.until("the stop", () -> real.find(done).orElseThrow().state().equals("pausedUP"));

        assertThat(client.listing().transfer().downloadLimit()).isEqualTo(40 * 1024);
        assertThat(listed(paused))
                .returns(TorrentState.OTHER, Torrent::state)
                .returns(true, Torrent::hasPasskey)
                .returns(7 * 1024L, Torrent::downloadLimit)
                .returns(-1.0, Torrent::ratioLimit)
                .returns(0.0, Torrent::ratio)
                .asString()
                .doesNotContain("secret");
        assertThat(listed(done))
                .returns(TorrentState.STOPPED_SEEDING, Torrent::state)
                .returns("tv", Torrent::category)
                .returns(List.of(), Torrent::tags)
                .returns(real.savePath() + "/Done", Torrent::contentPath)
                .returns(1.5, Torrent::ratioLimit);
    }

    @ParameterizedTest
    @CsvSource({
        "Downloading, OK, 900, DOWNLOADING, false",
        "Checking, OK, 0, OTHER, true",
        "Queued, OK, 0, OTHER, false",
        "Moving, OK, 0, OTHER, false",
        "Error, Permission denied, 0, ERROR, false"
    })
    void readsTheStatesThatPassTooQuicklyToCatch(
            String own, String message, int rate, TorrentState state, boolean checking) throws Exception {
        String hash = real.add(Release.of("In " + own)).hash();
        var list = real.call(LIST, Map.of("id", List.of(hash)), TorrentEntry.KEYS);
        ((ObjectNode) list.path(hash)).put("state", own).put("message", message).put("download_payload_rate", rate);
        answer(LIST, list.toString());

        assertThat(client.torrents(Set.of(hash)).get(0))
                .returns(state, Torrent::state)
                .returns(checking, Torrent::checking)
                .returns(false, Torrent::complete);
    }

    private void answer(String method, String result) {
        proxy.on("POST", "*")
                .when(request -> request.json().path("method").asText().equals(method))
                .reply(200, "{\"id\":1,\"error\":null,\"result\":" + result + "}");
    }

    private static DelugeClient.Builder at(String url) {
        return DelugeClient.builder(url).password(Qbit.PASSWORD);
    }

    private static Release release(Sample sample) {
        var release =
                Release.of(sample.name()).size(16_384).files(sample.files().toArray(String[]::new));
        if (sample.isPrivate()) {
            release.privately();
        }
        return switch (sample.state()) {
            case SEEDING -> release.complete();
            case FETCHING_METADATA -> release.magnet();
            case MISSING_FILES -> release.missingFiles();
            default -> release;
        };
    }

    /** This is why it lacks the ability to look for files. */
    @Test
    void aResumeDoesNotFindFilesThatAreBackAndARecheckForgetsThoseThatAreAway() throws Exception {
        try (var deluge = RealDeluge.start()) {
            var hashes = deluge
                    .add(
                            List.of(
                                    Release.of("Back").complete(),
                                    Release.of("Away").complete()),
                            "")
                    .stream()
                    .map(added -> added.hash())
                    .toList();
            Path folder = deluge.savePath();
            deluge.stop();
            Files.move(folder.resolve("Back"), folder.resolve("1"));
            Files.move(folder.resolve("Away"), folder.resolve("2"));
            deluge.launch();
            Await.until(
                    "the loss",
                    () -> deluge.torrents().stream()
                            .allMatch(torrent -> torrent.state().equals("missingFiles")));

            Files.move(folder.resolve("1"), folder.resolve("Back"));
            deluge.call("core.resume_torrents", List.of(hashes.get(0)));
            deluge.call("core.force_recheck", List.of(hashes.get(1)));
            Thread.sleep(4_000);
            assertThat(deluge.find(hashes.get(0)).orElseThrow().state()).isEqualTo("missingFiles");
            assertThat(deluge.find(hashes.get(1)).orElseThrow().state()).isEqualTo("stalledDL");
            assertThat(at(deluge.url()).build().abilities()).doesNotContain(Ability.LOOK_FOR_FILES);
        }
    }

    @Test
    void aTorrentWithADeselectedFileCountsItsSeedingTime() throws Exception {
        String hash = real.add(Release.of("Partly").complete()).hash();
        var list = real.call(LIST, Map.of("id", List.of(hash)), TorrentEntry.KEYS);
        assertThat(list.path(hash).has("finished_time") && list.path(hash).has("completed_time"))
                .isTrue();
        ((ObjectNode) list.path(hash)).put("seeding_time", 0).put("finished_time", 90);
        answer(LIST, list.toString());

        assertThat(client.torrents(Set.of(hash)).get(0).seedingSeconds()).isEqualTo(90);
    }

    @Test
    void withoutATrackerTheDhtAnswers() throws Exception {
        String hash = real.add(Release.of("Only DHT").magnet()).hash();
        assertThat(listed(hash).trackerReply()).contains(TrackerReply.of(TrackerReply.Kind.SILENT));

        answer("core.get_config_value", "true");
        assertThat(at(proxy.url()).build().listing().torrents())
                .filteredOn(torrent -> torrent.id().hash().equals(hash))
                .singleElement()
                .returns(Optional.of(TrackerReply.of(TrackerReply.Kind.DHT_EMPTY)), Torrent::trackerReply);
    }

    @Test
    void aTorrentCanBeSentToTheBackOfTheQueue() throws Exception {
        String first = real.add(Release.of("First in line")).hash();
        String second = real.add(Release.of("Second in line")).hash();
        assertThat(listed(first).queuePosition()).isLessThan(listed(second).queuePosition());
        assertThat(listed(first).hasEverDownloaded()).isFalse();

        client.sendToBack(first);
        Await.until("the move", () -> {
            try {
                return listed(first).queuePosition() > listed(second).queuePosition();
            } catch (ServiceException e) {
                throw new IllegalStateException(e);
            }
        });
    }
}
