package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.handovarr.CycleReport;
import io.github.handovarr.monitoring.DecisionLog;
import io.github.handovarr.monitoring.HistoryReport;
import io.github.handovarr.monitoring.Log;
import io.github.handovarr.monitoring.PlanReport;
import io.github.handovarr.monitoring.StatusReport;
import io.github.handovarr.monitoring.Terminal;
import io.github.handovarr.monitoring.WebServer;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the terminal, JSON, the log, the page and the metrics say of a download, from its first strike to the library. */
class ReportedStoryTest extends InProcess {
    private static final String AT_ONCE = "jobs: {remove_stalled: {max_strikes: 0, action_mode: %s}}";
    private static final String EARLY = AT_ONCE.formatted("tag_only, followup_trigger: on_tagged");
    private static final Release ANOTHER = Release.of("Show.S01E01.720p-OTHER").state("queuedDL");
    private static final OkHttpClient HTTP = new OkHttpClient();

    private final ByteArrayOutputStream logged = new ByteArrayOutputStream();
    private final DecisionLog decisionLog = new DecisionLog(false);
    private WebServer web;
    private CycleReport last;

    @BeforeEach
    void serve() throws IOException {
        startServices();
        qbit.keepUploading();
        closedAfterwards(Log.to(logged));
        var settings = new WebServer.Settings("127.0.0.1", 0, "", "", Duration.ofMinutes(10), false);
        web = closedAfterwards(WebServer.start(settings, home::ledger, request -> {}, clock));
    }

    private void run(int cycles) {
        for (int i = 0; i < cycles; i++) {
            arr.refresh();
            last = cycles(1);
            web.reported(last);
            decisionLog.accept(last);
        }
    }

    /** Starts anew for each cycle, as under cron, so that only the ledger remembers. */
    private void runFor(int hours) {
        for (int hour = 0; hour < hours; hour += 4) {
            clock.advance(Duration.ofHours(4).minusMinutes(10));
            restart();
            run(1);
        }
    }

    private static String printed(Consumer<Terminal> report) {
        var out = new StringWriter();
        report.accept(Terminal.detect(new PrintWriter(out), Map.of("COLUMNS", "1000", "NO_COLOR", "1")));
        return out.toString().replaceAll(" +", " ");
    }

    private String status() {
        return printed(terminal -> StatusReport.text(home.ledger(), clock, terminal));
    }

    private String history() {
        return printed(terminal -> HistoryReport.text(home.ledger(), "", clock, terminal));
    }

    private String plan() {
        return printed(terminal -> PlanReport.text(last, Policy.builder().build(), home.ledger(), terminal));
    }

    private String log() {
        return logged.toString(StandardCharsets.UTF_8);
    }

    private JsonNode json() throws IOException {
        return new ObjectMapper().readTree(get("api/status"));
    }

    private String get(String path) throws IOException {
        var request = new okhttp3.Request.Builder().url("http://127.0.0.1:" + web.port() + "/" + path);
        try (var reply = HTTP.newCall(request.build()).execute()) {
            String body = reply.body().string();
            assertThat(body).doesNotContain("secret-indexer-key");
            return body;
        }
    }

    private String page(String query) throws IOException {
        return get(query)
                .replaceAll("(?s).*<main>|</main>.*|<wbr>", "")
                .replaceAll("(<[^>]*>|\\s)+", " ")
                .replace("&#39;", "'");
    }

    private Download halfDone(Release release) {
        Download download = arr.grab(release);
        download.torrent().progress(0.5).trackerWorks();
        return download;
    }

    private long releaseSearches() {
        return arr.requests().stream()
                .filter(it -> it.target().contains("/release?"))
                .count();
    }

    @Test
    void byDefaultTheOnlyCopyGetsADayThenTwoWeeksAndItsItemIsListedUntilItHasAFile() throws IOException {
        Download show = halfDone(Release.of("Show.S01E01.1080p-GRP"));
        start("jobs: {remove_stalled: true}");

        run(1);
        var date =
                DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH).withZone(ZoneOffset.UTC);
        String when = "the job acts on " + date.format(clock.instant().plus(Duration.ofDays(1))) + " at the earliest";
        assertThat(page("")).contains("strike 1 of 4", when).doesNotContain("Until");
        run(5);
        assertThat(page("")).contains("given time", when);
        assertThat(status()).contains("the job acts in 23h 10m at the earliest");
        assertThat(plan()).contains("the job acts in 23h 10m at the earliest");
        assertThat(log()).containsOnlyOnce("given time to recover").contains("the job acts in 23h 30m at the earliest");
        assertThat(json().at("/strikes/0/patient_until").isTextual()).isTrue();
        assertThat(releaseSearches()).isZero();

        // The two weeks count from the first answer, which comes a cycle after the day has ended.
        runFor(48);
        assertUntouched(show);
        assertThat(status()).containsOnlyOnce("no other release was found").contains("the job acts in 13d 4h");
        assertThat(page("")).containsOnlyOnce("no other release was found").contains("as soon as another release");

        runFor(12 * 24);
        assertUntouched(show);
        runFor(28);
        run(4);
        assertThat(show.exists()).isFalse();
        assertFollowedUpOnce(show);
        // After a gap between cycles, a second reading of the clock must confirm that a day has passed: 28 hours in
        // all. The last search comes as the wait ends.
        assertThat(releaseSearches()).isEqualTo(14 * 24 / 28 + 1);
        assertThat(log()).doesNotContain("secret-indexer-key");

        JsonNode missing = json().get("unreplaced");
        assertThat(missing).hasSize(1);
        String title = missing.at("/0/title").asText();
        assertThat(title).contains("Show");
        assertThat(missing.at("/0/since").asText())
                .isEqualTo(home.handoff(show)
                        .phase()
                        .endedAt()
                        .orElseThrow()
                        .toString()
                        .replaceFirst("\\.\\d+", ""));
        assertThat(status())
                .containsSubsequence("Still without a file (1)", title, "was given up")
                .doesNotContain("Nothing is waiting");
        assertThat(page(""))
                .containsSubsequence("Still without a file 1", title)
                .doesNotContain("All clear");
        assertThat(get("metrics")).contains("handovarr_unreplaced_items 1\n");

        show.item().hasFile(true);
        run(7);
        assertThat(json().get("unreplaced")).isEmpty();
        assertThat(status() + page("")).doesNotContain("Still without a file");
        assertThat(get("metrics")).contains("handovarr_unreplaced_items 0\n");
    }

    @Test
    void aReplacedPrivateTorrentNeedsItsUserWhileUnfinishedAndThenSeedsOn() throws IOException {
        Download show =
                halfDone(Release.of("Show.S01E01.1080p-GRP").privately()).offer(ANOTHER);
        start(EARLY);
        run(4);
        assertFollowedUpOnce(show);
        clock.advance(Duration.ofDays(4));
        run(2);
        for (String report : new String[] {status(), page("")}) {
            assertThat(report)
                    .containsOnlyOnce("what its tracker asks")
                    .contains("50% of 1.0 GiB")
                    .doesNotContain("qbit_manage", "overdue");
        }
        assertThat(page("")).contains("1 Need you");
        assertThat(status()).contains("will free: 512.0 MiB");
        assertThat(plan()).doesNotContain("qbit_manage", "overdue");

        assertThat(status()).doesNotContain("Still without a file");

        arr.grab(Release.of("Show.S01E01.2160p-BEST").size(4096).complete(), show.item())
                .importFiles();
        show.torrent().complete();
        clock.advance(Duration.ofDays(40));
        run(3);
        assertThat(status())
                .containsSubsequence("Seeding on (1)", show.title() + " 1.0 GiB", "will free: 1.0 GiB")
                .doesNotContain("Open handoffs", "Nothing is waiting", "Needs attention", "overdue");
        assertThat(page(""))
                .contains("0 Need you", "0 Waiting")
                .containsSubsequence("Seeding on 1", show.title(), "1.0 GiB")
                .doesNotContain("overdue");
        assertThat(json().at("/handoffs/0/seeding_on").asBoolean()).isTrue();
        assertThat(json().get("bytes_waiting").asLong()).isEqualTo(1L << 30);
        assertThat(get("metrics")).contains("{state=\"seeding_on\"} 1\n", "oldest_handoff_age_seconds 0\n");
    }

    @Test
    void theOnlyCopyThatFinishesAfterAllSaysHowToImportIt() throws IOException {
        Download show = arr.grab(Release.of("Show.S01E01-GRP").privately());
        start(EARLY);
        run(4);
        show.torrent().complete();
        run(2);

        assertThat(show.tags()).isEmpty();
        for (String report : new String[] {status(), page("")}) {
            assertThat(report).containsSubsequence("Needs attention", "it finished after all", "Manual Import");
            assertThat(report).doesNotContain("interactive search");
        }
    }

    @Test
    void oneThatWasOverdueBeforeItWasReplacedIsNoLongerSo() throws IOException {
        Download show = arr.grab(Release.of("Show").privately());
        start(AT_ONCE.formatted("tag_only, on_timeout: follow_up"));
        run(1);
        runFor(4 * 24);

        assertFollowedUpOnce(show);
        assertThat(status() + page("")).doesNotContain("overdue");
    }

    @Test
    void oneThatStaysForACrossSeedIsListedOnceAndFreesNoSpace() throws IOException {
        Download show = halfDone(Release.of("Show.S01E01-GRP")).offer(ANOTHER);
        qbit.torrent(qbit.add(Release.of("Cross").complete()).hash()).shareFilesOf(show.torrent());
        start(EARLY);
        run(4);

        assertFollowedUpOnce(show);
        assertThat(status())
                .containsSubsequence("Seeding on (1)", "a cross-seed")
                .doesNotContain("will free");
        assertThat(page("")).contains("Seeding on 1", "0 Need you").doesNotContain("What happened");
    }

    @Test
    void aWaitingHandoffSaysHowToHaveItsReplacementSoonerAndWhereItCameFrom() throws IOException {
        Download show = halfDone(
                        Release.of("Show.S01E01-GRP").tracker("https://tracker.example/secret-indexer-key/announce"))
                .offer(ANOTHER);
        arr.grab("Second.S01E01-grp");
        arr.grab("Third.S01E01-ELSE");
        Download recovers = arr.grab(Release.of("Recovers.S01E01-GOOD").size(4096));
        start(AT_ONCE.formatted("tag_only"));
        run(2);
        recovers.torrent().complete();
        run(2);

        String sooner = "its replacement waits until it is deleted; to have it sooner, run 'handovarr replace'";
        String indexer = show.grab().data().get("indexer");
        String source = "tracker tracker.example, indexer " + indexer + ", release group GRP";
        assertThat(status()).contains(sooner);
        assertThat(page("?download=" + show.hash())).contains(sooner, source, "50% of 1.0 GiB");
        assertThat(history())
                .contains(source, "50% of 1.0 GiB", "\n " + indexer + " 3\n")
                .containsIgnoringCase("\n GRP 2\n")
                .endsWith("\n ELSE 1\n")
                .doesNotContain("\n GOOD 1");
        var out = new StringWriter();
        HistoryReport.json(home.ledger(), "Show", out);
        JsonNode found = new ObjectMapper().readTree(out.toString());
        JsonNode handoff = found.at("/handoffs/0");
        assertThat(handoff.get("size").asLong()).isEqualTo(1L << 30);
        assertThat(handoff.get("percent_done").asInt()).isEqualTo(50);
        assertThat(handoff.get("tracker_host").asText()).isEqualTo("tracker.example");
        assertThat(handoff.get("indexer").asText()).isEqualTo(indexer);
        assertThat(handoff.get("release_group").asText()).isEqualTo("GRP");
        assertThat(found.at("/bad_releases/release_groups").toString()).isEqualTo("[{\"name\":\"GRP\",\"count\":1}]");
    }

    @Test
    void twoSonarrsWithoutNamesAreToldApart() {
        var other = unlistedArr(App.SONARR, qbit);
        other.client().category("other");
        home.arr(other);
        other.grab("Show");
        start("jobs: {remove_stalled: {max_strikes: 1, action_mode: tag_only}}");
        String name = "Sonarr at " + other.url().replace("http://", "");

        run(1);
        assertThat(status()).contains(name);
        assertThat(plan()).contains(name);
        assertThat(log()).contains(name);
        run(1);
        assertThat(status()).containsSubsequence("Open handoffs (1)", name);
    }
}
