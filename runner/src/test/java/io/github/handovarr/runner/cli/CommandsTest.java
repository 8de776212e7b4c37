package io.github.handovarr.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.runner.config.StarterConfig;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Release;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that talk to services, in this process, against the sandbox. */
class CommandsTest {
    private Household home;

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        home = new Household(dir);
    }

    @AfterEach
    void stop() {
        home.close();
    }

    @Test
    void aHandoffRunsFromOneRunToTheNext() throws IOException {
        var download = home.sonarr.grab("Amélie.S01E01");

        var tagging = home.handovarr("run", "--once");
        assertThat(tagging.exit()).as(tagging.err()).isZero();
        assertThat(tagging.out()).isEmpty();
        assertThat(tagging.err()).contains("Amélie.S01E01: handed off");
        assertThat(download.tags()).containsExactly("cleanup-ready", "cleanup-ready-public");
        assertThat(home.handovarr("run", "--once")).as("a quiet cycle").isEqualTo(new Household.Result(0, "", ""));
        assertThat(home.sonarr.writes()).isEmpty();

        var open = home.handovarr("status", "--json").json().get("handoffs");
        assertThat(open).hasSize(1);
        assertThat(open.get(0).get("hash").asText()).isEqualTo(download.hash());
        assertThat(open.get(0).get("state").asText()).isEqualTo("waiting");

        new Cleaner(home.qbit).run();
        assertThat(home.handovarr("run", "--once").exit()).isZero();
        assertThat(home.handovarr("run", "--once").exit()).isZero();
        assertThat(download.blocklist()).hasSize(1);
        assertThat(download.searches()).hasSize(1);

        Files.delete(home.config);
        home.sonarr.clearRequests();
        assertThat(home.handovarr("status", "--json").json().get("handoffs")).isEmpty();
        assertThat(home.handovarr("history", "AMÉLIE").out()).contains("Amélie.S01E01", "blocklisted");
        assertThat(home.handovarr("history", "@other", "--json").json().get("handoffs"))
                .isEmpty();
        assertThat(home.sonarr.requests()).isEmpty();
    }

    @Test
    void planAndTestRunWriteNothingAnywhere() throws IOException {
        home.sonarr.grab("Show.S01E01");

        var plan = home.handovarr("plan");
        assertThat(plan.exit()).isZero();
        assertThat(plan.out()).contains("Show.S01E01", "cleanup-ready");
        assertThat(home.handovarr("plan", "--json")
                        .json()
                        .at("/decisions/0/action")
                        .asText())
                .isEqualTo("hand_off");
        home.env.put("TEST_RUN", "true");
        assertThat(home.handovarr("run", "--once").err()).contains("Show.S01E01: would");
        assertThat(home.handovarr("status").err()).contains("no ledger in " + home.state);

        assertThat(home.state).doesNotExist();
        assertThat(home.qbit.writes()).isEmpty();
        assertThat(home.sonarr.writes()).isEmpty();
    }

    @Test
    void statusNamesAServiceThatFailedUntilItAnswers() throws IOException {
        home.sonarr.down();
        home.handovarr("run", "--once");
        assertThat(home.handovarr("status").out()).containsSubsequence("Services that failed", "Sonarr");
        assertThat(home.handovarr("status", "--json").json().get("outages")).hasSize(1);

        home.sonarr.up();
        home.handovarr("run", "--once");
        assertThat(home.handovarr("status").out()).doesNotContain("Services that failed");
    }

    @Test
    void aHandoffStaysOverdueInEveryOutput() throws IOException {
        home.sonarr.grab("Stalled.S01E01");
        home.sonarr.grab(Release.of("Late.S01E02").size(700_000_000).complete()).failImport("Not an upgrade");
        home.configure("", "  remove_failed_imports: {max_strikes: 0, handoff_timeout: 1s}");
        Await.until(
                "the overdue handoff",
                () -> home.handovarr("run", "--once").err().contains("overdue"));

        assertThat(home.handovarr("plan").out())
                .containsSubsequence("Late.S01E02", "overdue: ", "next: check the cleaner's rules", "Stalled.S01E01")
                .containsOnlyOnce("overdue");
        assertThat(home.handovarr("plan", "--json").json().get("decisions"))
                .filteredOn(decision -> decision.get("overdue").asBoolean())
                .extracting(decision -> decision.get("title").asText())
                .containsExactly("Late.S01E02");
        assertThat(home.handovarr("history", "late").out()).contains("now: overdue");
    }

    @Test
    void aRunWaitsForACommandThatHasTheLockForAMoment() {
        var held = SqliteLedgerStore.open(home.state);
        CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS).execute(held::close);

        assertThat(home.handovarr("run", "--once").exit()).isZero();
    }

    @Test
    void onlyARealRunNeedsTheLock() {
        home.sonarr.grab("Show.S01E01");
        try (var held = SqliteLedgerStore.open(home.state)) {
            held.save(Ledger.empty());
            var second = home.handovarr("run", "--once");
            assertThat(second.exit()).isEqualTo(2);
            assertThat(second.err()).contains("is locked").hasLineCount(1);
            assertThat(home.qbit.requests()).isEmpty();

            home.env.put("TEST_RUN", "true");
            assertThat(home.handovarr("run", "--once").exit()).isZero();
            assertThat(home.handovarr("plan").exit()).isZero();
            assertThat(home.handovarr("status").exit()).isZero();
        }
    }

    @Test
    void aFailedServiceIsExitOne() {
        home.sonarr.down();
        var run = home.handovarr("run", "--once");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains("Sonarr", "is unavailable").hasLineCount(1);
        assertThat(home.handovarr("plan").exit()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "run --once", "plan", "status", "history --json"})
    void aDamagedLedgerIsExitTwo(String command) throws IOException {
        Path ledger = Files.writeString(Files.createDirectory(home.state).resolve("ledger.db"), "scribbles");
        var result = home.handovarr(command.split(" "));
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("is damaged").hasLineCount(1);
        assertThat(ledger).hasContent("scribbles");
        assertThat(home.qbit.requests()).isEmpty();
    }

    @Test
    void aBadConfigIsExitTwoWithEveryError() throws IOException {
        home.configure("timer: soon, log_level: loud", "");
        var run = home.handovarr("run");
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("timer", "log_level").hasLineCount(2);
        assertThat(home.state).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "plan", "run --once"})
    void anUnfilledStarterConfigCostsNoLogin(String command) throws IOException {
        Files.writeString(
                home.config,
                StarterConfig.text()
                        .replace("http://localhost:8989", home.sonarr.url())
                        .replace("http://localhost:8080", home.qbit.url()));

        var result = home.handovarr(command.split(" "));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err())
                .contains("PASTE-THE-API-KEY and PASTE-THE-PASSWORD", "FILL IN")
                .hasLineCount(1);
        assertThat(home.qbit.requests()).isEmpty();
    }

    @Test
    void aPortInUseIsExitTwoBeforeAnyCycle() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            home.configure("", "web: {enabled: true, port: " + taken.getLocalPort() + "}");
            var run = home.handovarr("run");
            assertThat(run.exit()).isEqualTo(2);
            assertThat(run.err()).contains("web.port").hasLineCount(1);
            assertThat(home.qbit.requests()).isEmpty();
            assertThat(home.handovarr("run", "--once").exit())
                    .as("--once serves nothing")
                    .isZero();
        }
    }

    @Test
    void theWebhookIsSentBeforeOnceExitsAndNeverInATestRun() throws IOException {
        var bodies = new CopyOnWriteArrayList<String>();
        var receiver = receiver(bodies);
        try {
            home.sonarr.grab("Show.S01E01");
            String hook =
                    "webhook_url: 'http://127.0.0.1:" + receiver.getAddress().getPort() + "/hook'";
            home.configure(hook + ", test_run: true", "");
            home.handovarr("run", "--once");
            assertThat(bodies).isEmpty();

            home.configure(hook, "");
            home.handovarr("run", "--once");
            assertThat(bodies).singleElement().asString().contains("S01E01", "handed off");
        } finally {
            receiver.stop(0);
        }
    }

    @Test
    void whatAFirstPassDidIsLoggedAndAnnouncedWhenTheSecondSaveFails() throws Exception {
        var bodies = new CopyOnWriteArrayList<String>();
        var receiver = receiver(bodies);
        try {
            var download = home.sonarr.grab("Show.S01E01");
            home.handovarr("run", "--once");
            download.delete();
            home.configure(
                    "webhook_url: 'http://127.0.0.1:" + receiver.getAddress().getPort() + "/hook'", "");
            runWithSaves(1);

            // This listing confirms that the torrent is gone, so the first pass begins the follow-up.
            var run = runWithSaves(1);

            assertThat(run.exit()).isEqualTo(2);
            assertThat(home.sonarr.writes()).hasSize(1);
            assertThat(run.err())
                    .containsSubsequence("Show.S01E01: removed by the cleaner", "Show.S01E01: ", "could not be saved");
            assertThat(bodies)
                    .satisfiesExactly(
                            body -> assertThat(body).as("of the first run").contains("ledger_failed"),
                            body -> assertThat(body).contains("S01E01", "removed by the cleaner"),
                            body -> assertThat(body).contains("ledger_failed"));
        } finally {
            receiver.stop(0);
        }
    }

    @Test
    void onceAnnouncesALedgerThatCannotBeSavedAndStillExitsWithTheCause() throws Exception {
        var bodies = new CopyOnWriteArrayList<String>();
        var receiver = receiver(bodies);
        try {
            home.handovarr("run", "--once");
            var download = home.sonarr.grab("Show.S01E01");
            home.configure(
                    "webhook_url: 'http://127.0.0.1:" + receiver.getAddress().getPort() + "/hook'", "");

            var run = runWithSaves(0);

            assertThat(run.exit()).isEqualTo(2);
            assertThat(run.err()).contains("could not be saved").hasLineCount(1);
            assertThat(download.tags()).isEmpty();
            assertThat(bodies)
                    .singleElement()
                    .asString()
                    .contains("cannot save its ledger", "ledger_failed")
                    .doesNotContain(home.state.toString());
        } finally {
            receiver.stop(0);
        }
    }

    private Household.Result runWithSaves(int allowed) throws SQLException {
        try (var db = DriverManager.getConnection("jdbc:sqlite:" + home.state.resolve("ledger.db"));
                var sql = db.createStatement()) {
            sql.executeUpdate("""
                    DROP TRIGGER IF EXISTS few;
                    UPDATE revision SET saves = 0;
                    CREATE TRIGGER few BEFORE UPDATE ON revision WHEN new.saves > %d
                    BEGIN SELECT RAISE(FAIL, 'no'); END""".formatted(allowed));
        }
        return home.handovarr("run", "--once");
    }

    private static HttpServer receiver(List<String> bodies) throws IOException {
        var receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        receiver.start();
        return receiver;
    }
}
