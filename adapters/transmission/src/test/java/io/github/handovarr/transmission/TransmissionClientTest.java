package io.github.handovarr.transmission;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.contract.ClientPortContract;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.RealTransmission;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxTracker;
import io.github.handovarr.sandbox.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The port's contract and what is particular to Transmission, against the real transmission-daemon. */
class TransmissionClientTest extends ClientPortContract {
    private RealTransmission real;
    private Server proxy;
    private TransmissionClient client;

    @BeforeAll
    void start() {
        real = RealTransmission.start();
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
        return real.add(samples.stream().map(TransmissionClientTest::release).toList(), "").stream()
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

    @ParameterizedTest(name = "{0} listed of {1}, after {2} s")
    @CsvSource({
        "0,0,0,false",
        "0,0,29,false",
        "0,0,30,true",
        "0,5,900,false",
        "1,5,3,false",
        "1,1,0,true",
        "1,2,900,true"
    })
    void aListFromWhileItStartsIsNotTakenAsWhole(int listed, int count, int uptime, boolean whole) throws Exception {
        var list = (ObjectNode) real.call("torrent-get", "fields", TorrentEntry.FIELDS);
        while (list.path("torrents").size() > listed) {
            list.withArray("torrents").remove(0);
        }
        answer("torrent-get", list.toString());
        answer(
                "session-stats",
                "{\"torrentCount\":%d,\"current-stats\":{\"secondsActive\":%d}}".formatted(count, uptime));

        if (whole) {
            assertThat(client.listing().torrents()).hasSize(listed);
            assertThat(client.listing().uptime()).contains(Duration.ofSeconds(Math.max(0, uptime - 1)));
        } else {
            assertFails(Kind.BAD_ANSWER, client::listing).contains("loading");
        }
    }

    @Test
    void noListingAcrossARealStartLacksATorrent() throws Exception {
        real.add(Release.many("Loaded", 100), "");
        int count = real.torrents().size();
        var direct = at(real.url()).build();
        for (int start = 0; start < 3; start++) {
            real.stop();
            assertFails(Kind.UNREACHABLE, direct::listing).contains("cannot connect");
            Instant down = Instant.now();
            var launch = new Thread(real::launch);
            launch.start();
            while (launch.isAlive()) {
                try {
                    assertThat(direct.listing().torrents()).hasSize(count);
                } catch (ServiceException notYet) {
                    assertThat(notYet.kind()).isNotIn(Kind.NOT_FOUND, Kind.REJECTED);
                }
            }
            Duration uptime = direct.listing().uptime().orElseThrow();
            assertThat(Instant.now().minus(uptime)).as("its start").isAfter(down);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{\"torrents\":null}", "{\"torrents\":[{\"hashString\":\"secret\"}]}"})
    void aReplyWithoutAWholeListIsRefused(String arguments) {
        answer("torrent-get", arguments);
        assertFails(Kind.BAD_ANSWER, client::listing);
    }

    @Test
    void aVersionWithoutLabelsIsRefused() {
        answer("session-get", "{\"version\":\"2.94\",\"rpc-version\":15,\"units\":{\"speed-bytes\":1000}}");
        assertFails(Kind.UNREACHABLE, client::listing).contains("upgrade to 3.00");
    }

    @Test
    void aListingTakesThreeRequestsAndALookOne() throws Exception {
        String hash = client.listing().torrents().get(0).id().hash();
        proxy.clearRequests();
        client.listing();
        assertThat(proxy.requests()).hasSize(3);
        client.torrents(Set.of(hash));
        assertThat(proxy.reads()).hasSize(4);
    }

    @Test
    void aWriteWhoseReplyIsLostIsNotSentAgain() throws Exception {
        String hash = real.add(Release.of("Lost reply")).hash();
        client.listing();
        proxy.clearRequests();
        proxy.on("POST", "*").when(request -> request.isWrite()).loseReply();

        assertFails(Kind.NO_ANSWER, () -> client.delete(hash));

        assertThat(proxy.writes())
                .singleElement()
                .satisfies(
                        write -> assertThat(write.json().at("/arguments/ids")).hasToString("[\"" + hash + "\"]"));
        assertThat(has(hash)).isFalse();
    }

    @Test
    void deletesTheDataToo() throws Exception {
        client.delete(real.add(Release.of("With data").complete()).hash());
        Await.until(
                "the data to go",
                () -> !real.savePath().resolve("With data").toFile().exists());
        assertThat(real.savePath().resolve("With data")).doesNotExist();
    }

    @Test
    void aWrongPasswordIsTriedThreeTimesByAllProcessesTogether(@TempDir Path state) throws Exception {
        var now = new AtomicLong();
        proxy.clearRequests();
        for (int hour = 0; hour < 120; hour++) {
            now.addAndGet(3600);
            var wrong = at(proxy.url())
                    .login(Qbit.USERNAME, "wrong-secret")
                    .rememberRefusalsIn(state)
                    .clock(() -> Instant.ofEpochSecond(now.get()))
                    .build();
            assertFails(Kind.UNREACHABLE, wrong::listing).contains("username or password was refused");
        }
        assertThat(proxy.requests()).hasSize(3);

        assertThat(at(proxy.url()).rememberRefusalsIn(state).build().version()).matches("\\d\\.[\\w.-]+");
        assertThat(state).isEmptyDirectory();
        assertFails(Kind.UNREACHABLE, TransmissionClient.builder(real.url()).build()::listing)
                .contains("set username and password");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/transmission", "/transmission/rpc", "/transmission/web/"})
    void takesEachAddressThatPeoplePaste(String path) throws Exception {
        String url = real.url().replace("//", "//" + Qbit.USERNAME + ":" + Qbit.PASSWORD + "@") + path;
        var pasted = TransmissionClient.builder(url).build();

        assertThat(pasted.listing().torrents()).isNotEmpty();
        assertThat(pasted.service().url()).doesNotContain(Qbit.PASSWORD);
    }

    @ParameterizedTest
    @CsvSource({"'',WORKS", "Unregistered torrent,REFUSES_TORRENT", "Invalid passkey,REFUSES_USER", "down,SILENT"})
    void tellsARefusalOfTheTorrentFromAnOutage(String trouble, TrackerReply.Kind reply) throws Exception {
        try (var tracker = SandboxTracker.start()) {
            tracker.refuses(trouble);
            if (trouble.equals("down")) {
                tracker.down();
            }
            String hash = real.add(Release.of("Tracked " + trouble).tracker(tracker.announceUrl() + "?passkey=secret"))
                    .hash();
            Await.until(
                    "the announce",
                    () -> real.call("torrent-get", "ids", List.of(hash), "fields", List.of("trackerStats"))
                            .findPath("hasAnnounced")
                            .asBoolean());

            assertThat(listed(hash))
                    .returns(
                            reply,
                            torrent -> torrent.trackerReply().orElseThrow().kind())
                    .returns(TorrentState.STALLED, Torrent::state)
                    .returns(List.of("127.0.0.1"), Torrent::trackerHosts)
                    .returns(true, Torrent::hasPasskey)
                    .asString()
                    .doesNotContain("secret");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "session-set, alt-speed-enabled, alt-speed-down",
        "session-set, speed-limit-down-enabled, speed-limit-down",
        "torrent-set, downloadLimited, downloadLimit"
    })
    void aSpeedLimitOfZeroIsAPause(String method, String onKey, String limitKey) throws Exception {
        var releases =
                List.of(Release.of(limitKey), Release.of(limitKey + " magnet").magnet());
        var hashes = real.add(releases, "").stream().map(added -> added.hash()).toList();
        real.call("session-set", "alt-speed-enabled", false);
        try {
            real.call(method, "ids", hashes, onKey, true, limitKey, 1);
            assertThat(listedStates(hashes))
                    .containsExactlyInAnyOrder(TorrentState.STALLED, TorrentState.FETCHING_METADATA);

            real.call(method, "ids", hashes, limitKey, 0);
            assertThat(listedStates(hashes)).containsExactly(TorrentState.OTHER, TorrentState.OTHER);
        } finally {
            real.call(method, "ids", hashes, onKey, false);
        }
        assertThat(listedStates(hashes))
                .containsExactlyInAnyOrder(TorrentState.STALLED, TorrentState.FETCHING_METADATA);
    }

    @Test
    void readsStopsAndLimits() throws Exception {
        var added = real.add(List.of(Release.of("Paused"), Release.of("Done").complete()), "tv");
        String paused = added.get(0).hash();
        String done = added.get(1).hash();
        real.call("torrent-set", "ids", List.of(paused), "downloadLimited", true, "downloadLimit", 7);
        real.call(
                "torrent-set",
                "ids",
                List.of(done),
                "seedRatioMode",
                1,
                "seedRatioLimit",
                1.5,
                "seedIdleMode",
                1,
                "seedIdleLimit",
                60);
        real.call("torrent-stop", "ids", List.of(paused, done));
        real.call("session-set", "alt-speed-enabled", true, "alt-speed-down", 40);
        Await.until("the stop", () -> real.find(done).orElseThrow().state().equals("pausedUP"));

        assertThat(client.listing().transfer().downloadLimit()).isEqualTo(40_000);
        assertThat(listed(paused))
                .returns(TorrentState.OTHER, Torrent::state)
                .returns(7_000L, Torrent::downloadLimit)
                .returns(-1.0, Torrent::ratioLimit)
                .returns(0.0, Torrent::ratio);
        assertThat(listed(done))
                .returns(TorrentState.STOPPED_SEEDING, Torrent::state)
                .returns("tv", Torrent::category)
                .returns(real.savePath() + "/tv/Done", Torrent::contentPath)
                .returns(1.5, Torrent::ratioLimit)
                .as("stopped by hand, before its seed time was up")
                .returns(-1L, Torrent::inactiveLimitSeconds);
    }

    @ParameterizedTest
    @CsvSource({
        "4, 0, '', 900, DOWNLOADING, false",
        "2, 0, '', 0, OTHER, true",
        "1, 0, '', 0, OTHER, true",
        "3, 0, '', 0, OTHER, false",
        "0, 3, Permission denied, 0, ERROR, false",
        "0, 3, Paused torrent as no data was found!, 0, MISSING_FILES, false"
    })
    void readsTheStatesThatPassTooQuicklyToCatch(
            int status, int error, String text, int rate, TorrentState state, boolean checking) throws Exception {
        String hash = real.add(Release.of("In " + state + status)).hash();
        var list = real.call("torrent-get", "ids", List.of(hash), "fields", TorrentEntry.FIELDS);
        ((ObjectNode) list.at("/torrents/0"))
                .put("status", status)
                .put("error", error)
                .put("errorString", text)
                .put("rateDownload", rate);
        answer("torrent-get", list.toString());

        assertThat(client.torrents(Set.of(hash)).get(0))
                .returns(state, Torrent::state)
                .returns(checking, Torrent::checking);
    }

    private List<TorrentState> listedStates(List<String> hashes) throws ServiceException {
        return client.listing().torrents().stream()
                .filter(torrent -> hashes.contains(torrent.id().hash()))
                .map(Torrent::state)
                .toList();
    }

    private void answer(String method, String arguments) {
        proxy.on("POST", "*")
                .when(request -> request.body().contains(method))
                .reply(200, "{\"result\":\"success\",\"arguments\":" + arguments + "}");
    }

    private static TransmissionClient.Builder at(String url) {
        return TransmissionClient.builder(url).login(Qbit.USERNAME, Qbit.PASSWORD);
    }

    private static Release release(Sample sample) {
        var release = Release.of(sample.name())
                .size(16_384)
                .files(sample.files().toArray(String[]::new))
                .tags(sample.tags().toArray(String[]::new));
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

    @Test
    void aLookFindsFilesThatAreBackAndCreatesNoneWhileTheyAreAway() throws Exception {
        try (var daemon = RealTransmission.start()) {
            var own = at(daemon.url()).build();
            String hash = daemon.add(Release.of("Late").complete()).hash();
            Path files = daemon.savePath().resolve("Late");
            Path away = daemon.savePath().resolve("away");
            daemon.stop();
            Files.move(files, away);
            daemon.launch();
            BooleanSupplier missing =
                    () -> daemon.find(hash).orElseThrow().state().equals("missingFiles");
            Await.until("the loss", missing);

            own.lookForFiles(hash);
            Thread.sleep(2_000);
            Await.until("the look", missing);
            assertThat(files).doesNotExist();

            Files.move(away, files);
            own.lookForFiles(hash);
            Await.until(
                    "the seeding", () -> daemon.find(hash).orElseThrow().state().equals("stalledUP"));
        }
    }

    @Test
    void aTorrentWithOnlyTheDhtHasNoEvidenceOfALine() throws Exception {
        String hash = real.add(Release.of("Only DHT").magnet()).hash();
        assertThat(listed(hash).trackerReply()).contains(TrackerReply.of(TrackerReply.Kind.SILENT));

        answer(
                "session-get",
                ((ObjectNode) real.call("session-get")).put("dht-enabled", true).toString());
        assertThat(listed(hash).trackerReply()).contains(TrackerReply.of(TrackerReply.Kind.DHT_EMPTY));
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
