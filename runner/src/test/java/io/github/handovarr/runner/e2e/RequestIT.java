package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Http;
import io.github.handovarr.sandbox.QbitDriver;
import io.github.handovarr.sandbox.Release;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Credentials;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code keep} and {@code replace}, alone and beside a {@code run}. */
class RequestIT extends Packaged {
    private static final String NO_JOB_FLAGS = "general: {%s}\njobs: {remove_failed_imports: true}";

    private Download first;
    private Download second;

    @BeforeEach
    void grab() {
        first = arr.grab("Show.S01E01");
        second = arr.grab("Show.S01E02");
        home.configure(NO_JOB_FLAGS.formatted(QUICK));
    }

    @Test
    void keepWithdrawsAHandoffAndThenItIsNotReplaced() {
        configure("action_mode: tag_only");
        cycle();

        assertThat(launch("keep", "show s01e01").exitsWith(0).out()).contains("Show.S01E01", "withdrawn");
        assertThat(first.tags()).containsExactly("Keep");
        assertThat(second.tags()).contains(TAG);

        assertThat(launch("replace", first.hash()).exitsWith(1).out()).contains("protected");
        cycle();
        assertUntouched(first);
    }

    @Test
    void keepPutsBackTheLimitsThatARenamedGroupLifted() {
        QbitDriver api = qbit.driver();
        api.change("torrents/setUploadLimit", "hashes", first.hash(), "limit", "51200");
        configure("action_mode: tag_only");
        cycle();
        qbit.addTags(first.hash(), "~limits_0.1.handoff-public");
        api.change("torrents/setUploadLimit", "hashes", first.hash(), "limit", "-1");
        api.change(
                "torrents/setShareLimits",
                "hashes",
                first.hash(),
                "ratioLimit",
                "-1",
                "seedingTimeLimit",
                "60",
                "inactiveSeedingTimeLimit",
                "-2",
                "shareLimitAction",
                "Default");

        assertThat(launch("keep", "S01E01").exitsWith(0).out()).contains("ignores");

        assertThat(first.tags()).containsExactly("Keep");
        assertThat(api.get("torrents/info", "hashes", first.hash()).body())
                .contains("\"up_limit\":51200", "\"seeding_time_limit\":-2");
    }

    @Test
    void unkeepTakesAKeepBackAlsoOnceItHasLeftTheQueue() {
        launch("keep", "S01E01").exitsWith(0);
        launch("keep", "S01E02").exitsWith(0);

        assertThat(launch("unkeep", "S01E01").exitsWith(0).out()).contains(Reason.UNKEPT.text());
        assertThat(first.tags()).isEmpty();

        arr.call("DELETE", "queue/" + second.rows().get(0).id() + "?removeFromClient=false&blocklist=false", "");
        assertThat(launch("unkeep", "S01E02").exitsWith(2).out()).contains("These are kept", second.hash());
        assertThat(second.tags()).containsExactly("Keep");
        launch("unkeep", second.hash()).exitsWith(0);
        assertThat(second.tags()).isEmpty();
    }

    @Test
    void nothingIsDoneWithoutOneMatchOrUnderTestRun() {
        JarProcess several = launch("replace", "show");
        JarProcess none = launch("keep", "Film");
        launch("replace", " ").exitsWith(2);
        assertThat(several.exitsWith(2).out()).contains("2 downloads have", first.hash(), second.hash());
        assertThat(none.exitsWith(2).out()).contains("no download has", first.hash(), second.hash());

        home.configure(NO_JOB_FLAGS.formatted("test_run: true"));
        assertThat(launch("replace", "S01E01").exitsWith(0).out()).contains("test_run is on");

        arr.on("GET", "queue").status(503);
        assertThat(launch("keep", "S01E01").exitsWith(2).out()).contains("Sonarr", "did not answer");

        assertThat(arr.writes()).isEmpty();
        assertThat(proxy.writes()).isEmpty();
        assertThat(home.state()).doesNotExist();
    }

    @Test
    void aRunTakesTheRequestUpAtItsNextLook() throws IOException {
        home.configure(NO_JOB_FLAGS.formatted("confirm_removal_after: 0s"));
        JarProcess run = launch("run");
        awaitPasses(run, 1);
        Files.writeString(home.state().resolve("request-0.json"), "{");

        assertThat(launch("replace", "S01E01").exitsWith(0).out()).contains(Reason.REQUESTED.text());

        run.await("the search", () -> !first.searches().isEmpty());
        assertFollowedUpOnce(first);
        assertUntouched(second);
        assertThat(run.log()).containsOnlyOnce("request-0.json is damaged");
    }

    @Test
    void aRequestOutlivesEveryKillAndIsCarriedOutOnce() throws IOException {
        // Killed while the request is only in the inbox.
        var lock = closedAfterwards(SqliteLedgerStore.open(home.state()));
        JarProcess asking = launch("replace", "S01E01");
        asking.await("the request", () -> !inbox().isEmpty());
        asking.kill();
        lock.close();
        Path file = inbox().get(0);
        byte[] request = Files.readAllBytes(file);

        // Killed with the removal on the wire.
        var run = new CompletableFuture<JarProcess>();
        arr.on("DELETE", "queue").once().after(() -> run.join().kill());
        run.complete(launch("run", "--once"));
        run.join().exitsWith(128 + 9);
        assertThat(inbox()).isEmpty();

        // As if it had been killed between saving the ledger and emptying the inbox.
        Files.write(file, request);
        runOnce();
        cycleAfter(Duration.ofMinutes(6));

        assertThat(first.exists()).isFalse();
        assertFollowedUpOnce(first);
        assertUntouched(second);
        assertThat(inbox()).isEmpty();
        assertThat(home.ledger().requests()).singleElement().matches(Request::granted);
    }

    @Test
    void aPrivateTorrentIsReplacedAndSeedsOn() {
        Download seed = arr.grab(Release.of("Film").privately().size(2048).complete());

        assertThat(launch("replace", "film").exitsWith(0).out()).contains("Film");

        assertFollowedUpOnce(seed);
        assertThat(seed.tags()).contains(TAG, PRIVATE_TAG);
    }

    @Test
    void thePagesButtonGoesThroughTheInbox() throws IOException {
        int port;
        try (var free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        home.configure("""
                general: {%s}
                jobs: {remove_stalled: {max_strikes: 0, action_mode: tag_only}}
                web: {enabled: true, host: 127.0.0.1, port: %d, password: page-password}
                """.formatted(QUICK, port));
        JarProcess run = launch("run");
        run.await("the handoff", () -> run.log().contains("S01E01: handed off"));
        String page = "http://127.0.0.1:" + port + "/?download=" + first.hash();
        String login = Credentials.basic("user", "page-password");

        String question =
                Http.send("GET", page + "&ask=keep", "", "Authorization", login).body();
        Matcher token = Pattern.compile("name=\"token\" value=\"([^\"]+)").matcher(question);
        assertThat(token.find()).as(question).isTrue();
        Http.send("POST", page, Http.form("token", token.group(1), "ask", "keep"), "Authorization", login);

        run.await("the withdrawal", () -> first.tags().equals(List.of("Keep")));
        run.await("the read-back", () -> home.ledger().requests().stream().anyMatch(Request::granted));
        assertThat(home.ledger().requests()).singleElement().matches(Request::granted);
    }

    private List<Path> inbox() {
        return Stream.of(home.state().toFile().list())
                .filter(name -> name.endsWith(".json"))
                .map(home.state()::resolve)
                .toList();
    }
}
