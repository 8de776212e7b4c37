package io.github.handovarr.qbit;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxTracker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract, against the real qbittorrent-nox. */
class RealClientTest extends QbitClientContract {
    @Override
    Qbit start() {
        return RealQbit.start();
    }

    @Test
    void tellsPrivacyFromTheTrackerListWherePropertiesLackIt() throws Exception {
        var added = qbit.add(List.of(Release.of("Old private").privately(), Release.of("Old public")), "");
        var proxy = ((RealQbit) qbit).proxy();
        proxy.on("GET", "torrents/properties").reply(200, "{\"total_size\":1024}");
        var old = QbitClient.builder(proxy.url())
                .login(Qbit.USERNAME, Qbit.PASSWORD)
                .build();

        assertThat(old.isPrivate(added.get(0).hash())).isTrue();
        assertThat(old.isPrivate(added.get(1).hash())).isFalse();
    }

    @Test
    void aRestartWithTheRightPasswordEndsALockout() throws Exception {
        try (var real = RealQbit.start()) {
            setPassword(real, "temporary");
            var now = new AtomicLong();
            var early = QbitClient.builder(real.url())
                    .login(Qbit.USERNAME, Qbit.PASSWORD)
                    .clock(() -> Instant.EPOCH.plusNanos(now.get()))
                    .build();
            for (int day = 0; day < 10; day++) {
                now.addAndGet(Duration.ofDays(1).toNanos());
                assertFails(Kind.UNREACHABLE, early::listing).contains("username or password");
            }
            setPassword(real, Qbit.PASSWORD);
            real.stop();
            assertFails(Kind.UNREACHABLE, early::listing).contains("cannot connect");
            real.launch();

            assertThat(early.listing().torrents()).isEmpty();
        }
    }

    private static void setPassword(Qbit qbit, String password) {
        qbit.driver().change("app/setPreferences", "json", "{\"web_ui_password\":\"" + password + "\"}");
    }

    @ParameterizedTest
    @CsvSource({"Unregistered torrent,REFUSES_TORRENT", "Invalid passkey,REFUSES_USER", "down,SILENT", "502,SILENT"})
    void tellsARefusalOfTheTorrentFromAnOutage(String trouble, TrackerReply.Kind reply) throws Exception {
        try (var tracker = SandboxTracker.start()) {
            String hash = qbit.add(Release.of("Tracked " + trouble).tracker(tracker.announceUrl()))
                    .hash();
            Await.until("the announce", () -> trackerStatus(hash) == 2);
            assertThat(client.trackerReply(hash).kind()).isEqualTo(TrackerReply.Kind.WORKS);
            Await.until("the list", () -> !listedTracker(hash).isEmpty());

            switch (trouble) {
                case "down" -> tracker.down();
                case "502" -> tracker.on("*", "*").status(502);
                default -> tracker.refuses(trouble);
            }
            qbit.driver().change("torrents/reannounce", "hashes", hash);
            Await.until("the failure", () -> trackerStatus(hash) >= 4);

            assertThat(client.trackerReply(hash).kind()).isEqualTo(reply);
            assertThat(listedTracker(hash))
                    .as("the list still names the tracker")
                    .isNotEmpty();
            assertThat(listed(hash).trackerReply()).isEmpty();
        }
    }

    @Test
    void readsAGlobalLimitOfZero() throws Exception {
        try (var real = RealQbit.start()) {
            real.driver().change("app/setPreferences", "json", "{\"max_ratio_enabled\":true,\"max_ratio\":0}");

            assertThat(QbitClient.builder(real.url())
                            .login(Qbit.USERNAME, Qbit.PASSWORD)
                            .build()
                            .preferences())
                    .returns(0.0, Preferences::ratioLimit)
                    .returns(true, Preferences::globalLimitsEnabled);
        }
    }

    private String listedTracker(String hash) {
        return qbit.driver()
                .get("torrents/info", "hashes", hash)
                .json()
                .path(0)
                .path("tracker")
                .asText();
    }

    /** DHT, PeX and LSD come before the tracker. */
    private int trackerStatus(String hash) {
        return qbit.driver()
                .get("torrents/trackers", "hash", hash)
                .json()
                .path(3)
                .path("status")
                .asInt();
    }

    @Test
    void aLookFindsFilesThatAreBackAndCreatesNoneWhileTheyAreAway() throws Exception {
        try (var real = RealQbit.start()) {
            var own = QbitClient.builder(real.url())
                    .login(Qbit.USERNAME, Qbit.PASSWORD)
                    .build();
            String hash = real.add(Release.of("Late").complete()).hash();
            Path files = real.savePath().resolve("Late");
            Path away = real.savePath().resolve("away");
            real.stop();
            Files.move(files, away);
            real.launch();
            BooleanSupplier missing =
                    () -> real.find(hash).orElseThrow().state().equals("missingFiles");
            Await.until("the loss", missing);

            own.lookForFiles(hash);
            Thread.sleep(1_000);
            Await.until("the look", missing);
            assertThat(files).doesNotExist();

            Files.move(away, files);
            own.lookForFiles(hash);
            Await.until(
                    "the seeding", () -> real.find(hash).orElseThrow().state().equals("stalledUP"));
            assertThat(own.listing().torrents().get(0).finishedSecond()).isPositive();
        }
    }

    @ParameterizedTest(name = "DHT on {0} with {1} nodes: {2}")
    @CsvSource({"false, 0, SILENT", "true, 0, DHT_EMPTY", "true, 40, WORKS"})
    void withoutATrackerTheDhtAnswers(boolean on, int nodes, TrackerReply.Kind reply) throws Exception {
        String hash = qbit.add(Release.of("Only DHT " + reply).magnet()).hash();
        var proxy = ((RealQbit) qbit).proxy();
        // The real DHT would contact the internet, so only "off" is the real program's own answer.
        if (on) {
            proxy.on("GET", "app/preferences").reply(200, "{\"max_ratio_act\":0,\"dht\":true}");
            proxy.on("GET", "transfer/info")
                    .reply(200, "{\"connection_status\":\"firewalled\",\"dht_nodes\":" + nodes + "}");
        }
        var own = QbitClient.builder(proxy.url())
                .login(Qbit.USERNAME, Qbit.PASSWORD)
                .build();

        assertThat(own.listing().torrents())
                .filteredOn(torrent -> torrent.id().hash().equals(hash))
                .singleElement()
                .returns(Optional.of(TrackerReply.of(reply)), Torrent::trackerReply);
    }

    @Test
    void aTorrentThatIsSentToTheBackFreesItsSlot() throws Exception {
        try (var real = RealQbit.start()) {
            var own = QbitClient.builder(real.url())
                    .login(Qbit.USERNAME, Qbit.PASSWORD)
                    .build();
            String one = real.add(Release.of("One")).hash();
            real.add(Release.of("Two"));
            real.driver()
                    .change("app/setPreferences", "json", "{\"queueing_enabled\":true,\"max_active_downloads\":1}");
            // A new limit alone does not always change the listed states. A move in the queue does.
            real.driver().change("torrents/bottomPrio", "hashes", one);
            Await.until(
                    "the queue",
                    () -> real.torrents().stream()
                            .allMatch(torrent ->
                                    torrent.state().equals(torrent.hash().equals(one) ? "queuedDL" : "stalledDL")));
            var torrents = own.listing().torrents().stream()
                    .sorted(Comparator.comparing(Torrent::queuePosition))
                    .toList();
            assertThat(torrents).extracting(Torrent::waitsForSlot).containsExactly(false, true);
            assertThat(torrents).noneMatch(Torrent::hasEverDownloaded);

            own.sendToBack(torrents.get(0).id().hash());
            Await.until(
                    "the other's turn",
                    () -> real.find(torrents.get(1).id().hash())
                            .orElseThrow()
                            .state()
                            .equals("stalledDL"));
        }
    }
}
