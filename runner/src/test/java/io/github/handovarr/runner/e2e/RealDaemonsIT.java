package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Http;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.RealDaemon;
import io.github.handovarr.sandbox.RealDeluge;
import io.github.handovarr.sandbox.RealTransmission;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import io.github.handovarr.sandbox.Server;
import io.github.handovarr.sandbox.Torrent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar against the real Transmission and Deluge, with the recipes of their page in the docs. */
@Execution(ExecutionMode.CONCURRENT)
class RealDaemonsIT extends EndToEnd {
    private static final String QUICK = """
            general: {timer: 0.002, confirm_removal_after: 0s}
            job_defaults: {max_strikes: 0}
            """;
    private static final String LOGIN = "username: " + Qbit.USERNAME + ", password: " + Qbit.PASSWORD;

    private SandboxArr arr;
    private Server proxy;

    @Test
    void aWholeHandoffInTransmission() throws Exception {
        var transmission = closedAfterwards(RealTransmission.start()).queuedAsVersion4();
        follow("Transmission", transmission, "http://localhost:9091");

        Download ofPrivate = removesThePublicAndHandsOffThePrivate("Transmission", transmission);
        assertThat(ofPrivate.tags()).containsExactlyInAnyOrder("tv-sonarr", "Obsolete");

        // Transmission had not saved the labels yet.
        transmission.kill();
        // It tells its uptime in whole seconds, so a start right after a cycle could seem to have come before it.
        Thread.sleep(2_000);
        transmission.launch();
        assertThat(ofPrivate.tags()).isEmpty();
        String log = launch("run", "--once").exitsWith(0).log();
        assertThat(ofPrivate.tags()).as(log).containsExactlyInAnyOrder("tv-sonarr", "Obsolete");

        followsUpOnceItIsDeleted(ofPrivate);
    }

    @Test
    void aWholeHandoffInDeluge() throws IOException {
        var deluge = closedAfterwards(RealDeluge.start());
        follow("Deluge", deluge, "http://localhost:8112");

        Download ofPrivate = removesThePublicAndHandsOffThePrivate("Deluge", deluge);
        assertThat(proxy.writes()).isEmpty();

        // The web server goes on answering, and the *arr's rows go.
        deluge.stop();
        arr.refresh();
        for (int run = 0; run < 2; run++) {
            assertThat(launch("run", "--once").ends().log()).contains("deluged is running");
        }
        assertNotFollowedUp(ofPrivate);
        deluge.launch();
        arr.refresh();
        assertThat(ofPrivate.rows()).hasSize(1);

        followsUpOnceItIsDeleted(ofPrivate);
    }

    @Test
    void allThreeKindsRunSideBySide() {
        var qbit = closedAfterwards(SandboxQbit.start());
        var transmission = closedAfterwards(RealTransmission.start());
        var deluge = closedAfterwards(RealDeluge.start());
        arr = closedAfterwards(SandboxArr.start(App.SONARR, qbit));
        arr.follow("Transmission", transmission);
        arr.follow("Deluge", deluge);
        home.arr(arr);
        home.client(qbit.url());
        home.client("transmission", "base_url: '" + transmission.url() + "', " + LOGIN);
        home.client("deluge", "base_url: '" + deluge.url() + "', password: " + Qbit.PASSWORD);
        List<Download> downloads = List.of("qBittorrent", "Transmission", "Deluge").stream()
                .map(client -> arr.grab(Release.of("In." + client).client(client)))
                .toList();
        home.configure(QUICK + "jobs: {remove_stalled: {action_mode: tag_only}}\nweb: {enabled: true, port: 0}");

        JarProcess run = launch("run");
        run.await(
                "the tags",
                () -> downloads.get(0).tags().contains(TAG)
                        && downloads.get(1).tags().contains(TAG));
        run.await("three handoffs", () -> home.ledger().openHandoffs().size() == 3);
        String port = Pattern.compile("page.*127\\.0\\.0\\.1:(\\d+)")
                .matcher(run.log())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        int passes = arr.reads().size();
        run.await("later cycles", () -> arr.reads().size() > passes + 10);

        assertThat(page(port))
                .contains("In.qBittorrent", "In.Transmission", "In.Deluge", transmission.url(), deluge.url());

        launch("keep", "In.Transmission").exitsWith(0);
        launch("keep", "In.Deluge").exitsWith(0);
        run.await("both withdrawals", () -> home.ledger().openHandoffs().size() == 1);
        int later = arr.reads().size();
        run.await("later cycles", () -> arr.reads().size() > later + 10);

        assertThat(home.ledger().openHandoffs()).extracting(Handoff::title).containsExactly("In.qBittorrent");
        assertThat(downloads.get(1).tags()).containsExactlyInAnyOrder("tv-sonarr", "Keep");
        assertThat(downloads).allMatch(Download::exists).allSatisfy(EndToEnd::assertNotFollowedUp);
    }

    @ParameterizedTest
    @ValueSource(strings = {"transmission", "deluge"})
    void aPrivateTorrentGoesOnceItHasSeededLongEnough(String kind) {
        boolean isDeluge = kind.equals("deluge");
        RealDaemon daemon = closedAfterwards(isDeluge ? RealDeluge.start() : RealTransmission.start());
        daemon.add(Release.of("Bystander").complete());
        arr = closedAfterwards(SandboxArr.start(App.SONARR));
        arr.follow(kind, daemon);
        home.arr(arr);
        home.client(kind, "base_url: '" + daemon.url() + "', " + (isDeluge ? "password: " + Qbit.PASSWORD : LOGIN));
        Download download = arr.grab(Release.of("Show.S01E01").privately().complete())
                .failImport("Not an upgrade for existing episode file(s)");
        String jobs = "jobs: {remove_failed_imports: {max_strikes: 0, remove_after_seeding: %s}}";

        home.configure(QUICK + jobs.formatted("1h"));
        runOnce();
        runOnce();
        assertThat(home.ledger().openHandoffs()).hasSize(1);
        assertThat(download.exists()).isTrue();

        home.configure(QUICK + jobs.formatted("3s"));
        launch("run").await("the follow-up", () -> {
            // Deluge lists an idle torrent's seeding time as of its last change, until it is asked about just that one.
            if (daemon instanceof RealDeluge deluge) {
                deluge.call("core.get_torrent_status", download.hash(), List.of("seeding_time"));
            }
            return home.ledger().openHandoffs().isEmpty();
        });
        assertThat(daemon.torrents()).extracting(Torrent::name).containsExactly("Bystander");
        assertThat(download.blocklist()).hasSize(1);
    }

    private static String page(String port) {
        return Http.send("GET", "http://127.0.0.1:" + port, "").body().replace("<wbr>", "");
    }

    private Download removesThePublicAndHandsOffThePrivate(String name, RealDaemon daemon) {
        daemon.add(Release.of("Bystander").complete());
        Download ofPublic = arr.grab("Show.S01E01");
        Download ofPrivate = arr.grab(Release.of("Show.S01E02").privately());
        // This saves them, as would have happened by the time that a real download has its strikes.
        daemon.stop();
        daemon.tracker().refuses("Unregistered torrent").clearRequests();
        daemon.launch();
        // A private torrent is struck at once only if its tracker refuses it, since nothing moves in this client.
        Await.until("the announce", () -> !daemon.tracker().requests().isEmpty());

        assertThat(launch("check").exitsWith(0).out()).containsPattern(name + " \\d[\\w.-]+ answers");
        assertThat(launch("plan").exitsWith(0).out()).contains(ofPublic.title(), ofPrivate.title());
        assertThat(proxy.writes()).isEmpty();

        runOnce();
        runOnce();
        assertThat(ofPublic.exists()).isFalse();
        assertFollowedUpOnce(ofPublic);
        assertThat(ofPrivate.exists()).isTrue();
        assertNotFollowedUp(ofPrivate);
        arr.refresh();
        assertThat(ofPrivate.rows())
                .as("its row stays, so that it can still import")
                .hasSize(1);
        assertThat(home.ledger().openHandoffs()).extracting(Handoff::hash).containsExactly(ofPrivate.hash());
        assertThat(launch("status").exitsWith(0).out()).contains(ofPrivate.title());
        return ofPrivate;
    }

    private void followsUpOnceItIsDeleted(Download download) {
        assertNotFollowedUp(download);
        download.delete();

        JarProcess run = launch("run");
        run.await("the follow-up", () -> home.ledger().openHandoffs().isEmpty());
        run.terminate().ends();

        assertFollowedUpOnce(download);
        assertThat(arr.blocklist()).hasSize(2);
    }

    /** Configures the recipe that has this address, with the test's addresses and secrets, and no waiting. */
    private void follow(String name, RealDaemon daemon, String address) throws IOException {
        proxy = daemon.proxy();
        arr = closedAfterwards(SandboxArr.start(App.SONARR));
        arr.follow(name, daemon);
        String recipe = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/transmission-and-deluge.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(address))
                .findFirst()
                .orElseThrow();
        Files.writeString(
                home.config(),
                QUICK
                        + recipe.replace(address, proxy.url())
                                .replace("http://localhost:8989", arr.url())
                                .replace("YOUR_API_KEY", arr.apiKey())
                                .replace("YOUR_PASSWORD", Qbit.PASSWORD));
    }

    private JarProcess launch(String... arguments) {
        return closedAfterwards(new JarProcess(home, List.of(), arguments));
    }

    private void runOnce() {
        launch("run", "--once").exitsWith(0);
    }
}
