package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.github.handovarr.Handovarr;
import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.monitoring.WebServer;
import io.github.handovarr.port.MemoryLedgerStore;
import io.github.handovarr.port.RequestInbox;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.runner.config.ConfigLoader;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.FormBody;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the status page says of a real engine, and what its buttons make that do. */
class PageTest extends InProcess implements RequestInbox {
    private static final String HAND_OFF = "jobs: {remove_stalled: {action_mode: tag_only, max_strikes: 0}}";
    private static final OkHttpClient HTTP = new OkHttpClient();

    private final List<Request> inbox = new CopyOnWriteArrayList<>();
    private Handovarr engine;
    private WebServer web;

    @Override
    public List<Request> pending() {
        return List.copyOf(inbox);
    }

    @Override
    public void remove(Request request) {
        inbox.remove(request);
    }

    @BeforeEach
    void startSonarr() {
        startServices();
    }

    private void serve(String yaml) throws IOException {
        home.configure(yaml);
        var config = ConfigLoader.load(Optional.of(home.config()), Map.of());
        engine = Handovarr.builder(config.policy(), new MemoryLedgerStore())
                .client(QbitClient.builder(qbit.url())
                        .login(Qbit.USERNAME, Qbit.PASSWORD)
                        .build())
                .arr(ArrClient.builder(ServiceType.SONARR, arr.url(), arr.apiKey())
                        .build())
                .clock(clock)
                .testRun(config.testRun())
                .inbox(this)
                .listener(report -> web.reported(report))
                .build();
        var settings = new WebServer.Settings(
                "127.0.0.1", 0, "", "secret", config.policy().timer(), config.testRun());
        web = closedAfterwards(WebServer.start(settings, engine::ledger, inbox::add, clock))
                .describing(config.policy())
                .searching(engine::downloads)
                .explaining(engine::why);
    }

    private String call(String query, RequestBody form) throws IOException {
        var request = new okhttp3.Request.Builder()
                .url("http://127.0.0.1:" + web.port() + "/" + query)
                .header("Authorization", Credentials.basic("me", "secret"))
                .method(form == null ? "GET" : "POST", form);
        try (var reply = HTTP.newCall(request.build()).execute()) {
            return reply.body().string();
        }
    }

    /** Returns the overview's text after some cycles. */
    private String after(int cycles) throws IOException {
        for (int i = 0; i < cycles; i++) {
            clock.advance(Duration.ofMinutes(10));
            engine.runCycle();
        }
        return text(call("", null));
    }

    private String story(Download download) throws IOException {
        return text(call("?download=" + download.hash(), null));
    }

    private static String text(String page) {
        return page.replaceAll("(?s).*<main>|</main>.*|<wbr>", "")
                .replaceAll("(<[^>]*>|\\s)+", " ")
                .replace("&#39;", "'")
                .strip();
    }

    /** Opens the question, and returns the form that says yes. */
    private RequestBody form(String ask, Download download) throws IOException {
        String token = call("?download=" + download.hash() + "&ask=" + ask, null)
                .replaceFirst("(?s).*name=\"token\" value=\"([^\"]+).*", "$1");
        return new FormBody.Builder().add("ask", ask).add("token", token).build();
    }

    private void press(String ask, Download download) throws IOException {
        assertThat(call("?download=" + download.hash(), form(ask, download))).contains("your request waits");
        engine.look();
    }

    @Test
    void namesATagThatDoesNotStick() throws IOException {
        qbit.tagCalls(SandboxQbit.TagCalls.NO_EFFECT);
        arr.grab("Stalled");
        serve(HAND_OFF);
        assertThat(List.of(after(1), after(1), after(1))).allMatch(page -> page.startsWith("Tagging fails"));
    }

    @Test
    void namesABlocklistingThatFails() throws IOException {
        Download stalled = arr.grab("Stalled");
        serve(HAND_OFF);
        after(1);
        stalled.delete();
        arr.on("POST", "history/failed").status(500);
        assertThat(List.of(after(3), after(1), after(4)))
                .allMatch(page -> page.startsWith("Blocklisting fails"))
                .as("a torrent that is gone has no buttons")
                .noneMatch(page -> page.contains("Keep"));
    }

    @Test
    void namesADisconnectedClientAndSinceWhenAServiceIsDown() throws IOException {
        arr.grab("Stalled");
        qbit.connectionStatus("disconnected");
        serve(HAND_OFF);
        assertThat(after(1)).startsWith("The torrent client is disconnected");
        arr.on("*", "*").status(503);
        assertThat(after(2)).startsWith("Sonarr is down").contains("Sonarr down since ");
    }

    @Test
    void aServiceThatReturnsClearsWithinAMinuteWithWhatItHeld() throws IOException {
        arr.grab("Stalled");
        serve(HAND_OFF);
        after(1);
        var down = qbit.on("*", "*").status(503);
        assertThat(after(1)).startsWith("qBittorrent is down").contains("held");
        down.clear();
        for (int look = 0; look < 6; look++) {
            clock.advance(Handovarr.LOOK_INTERVAL);
            engine.look();
        }
        assertThat(after(0)).startsWith("Nothing needs you").doesNotContain("held", "is down");
    }

    @Test
    void namesADiskThatIsOffline() throws IOException {
        Stream.of("A", "B", "C", "D").forEach(title -> arr.grab(title).torrent().state("missingFiles"));
        serve("jobs: {remove_missing_files: {}}");
        assertThat(after(1)).startsWith("A disk may be offline");
    }

    @Test
    void namesBothEvenWhileNoDownloadIsFlagged() throws IOException {
        var seeds = Stream.of("A", "B", "C").map(arr::grab).toList();
        qbit.connectionStatus("disconnected");
        serve("jobs: {remove_orphans: {}}");
        assertThat(after(1)).startsWith("The torrent client is disconnected");
        qbit.connectionStatus("connected");
        seeds.forEach(seed -> seed.torrent().state("missingFiles"));
        assertThat(after(2)).startsWith("A disk may be offline");
    }

    @Test
    void aTestRunSaysWhatWouldHappenToEachBeyondTheLimit() throws IOException {
        Stream.of("A", "B", "C").forEach(arr::grab);
        serve("general: {test_run: true, max_actions_per_cycle: 1}\n" + HAND_OFF);
        assertThat(after(2))
                .containsPattern("(would act now.*Would tag cleanup-ready.*){3}")
                .doesNotContain("held");
        assertThat(qbit.writes()).isEmpty();
    }

    @Test
    void aTestRunShowsWhatItWouldDeselectAndSearchFor() throws IOException {
        arr.grab(Bait.release("Mixed").files("Show.mkv", "Setup.exe"));
        arr.addItem("Wanted");
        serve("general: {test_run: true}\njobs: {remove_bad_files: {action_mode: remove}, search_missing: true}");
        assertThat(List.of(after(1), after(1)))
                .allMatch(
                        page -> page.contains("would deselect unwanted files") && page.contains("would search for it"));
        assertThat(qbit.writes()).isEmpty();
    }

    private Download seededPrivately(String title, Duration time) {
        Download download = arr.grab(Release.of(title)
                        .privately()
                        .size(time.toSeconds() * 1000)
                        .complete())
                .failImport("Not an upgrade for existing episode file(s)");
        download.torrent()
                .addedOn(clock.instant().minus(time))
                .set("completion_on", clock.instant().minus(time).getEpochSecond())
                .seeded(time);
        return download;
    }

    /** An explanation that takes long shows only at the page's next update. */
    private String explained(Download download, String more) {
        String query = "?download=" + download.hash() + more;
        Await.until(
                "the explanation",
                () -> assertDoesNotThrow(() -> call(query, null)).contains("what happens next"));
        return text(assertDoesNotThrow(() -> call(query, null)));
    }

    @Test
    void aTestRunShowsTheDeletionThatFollowsATaggingInEveryCycle() throws IOException {
        seededPrivately("Seeded", Duration.ofDays(20));
        serve("general: {test_run: true}\njobs: {remove_failed_imports: {max_strikes: 0, remove_after_seeding: 14d}}");

        assertThat(List.of(after(1), after(1), after(1)))
                .allSatisfy(page ->
                        assertThat(page).containsSubsequence("would tag it", "would delete it, with its files"));
        assertThat(qbit.writes()).isEmpty();
    }

    @Test
    void replaceSaysWhatBecomesOfTheFilesOfThisDownload() throws IOException {
        Download open = arr.grab(Release.of("Public").state("downloading"));
        Download seeded = seededPrivately("Seeded", Duration.ofDays(20));
        Download young = seededPrivately("Young", Duration.ofDays(1));
        serve("job_defaults: {remove_after_seeding: 14d}\njobs: {remove_stalled: {}}");
        after(1);

        assertThat(explained(open, "&ask=replace")).contains("It is deleted at once, with its files");
        assertThat(explained(seeded, "&ask=replace")).contains("It is deleted at once, with its files");
        assertThat(explained(young, "&ask=replace"))
                .contains("Its files stay for now", "remove_after_seeding, at about");
        for (Download download : List.of(open, seeded, young)) {
            press("replace", download);
        }
        assertThat(List.of(open, seeded, young)).map(Download::exists).containsExactly(false, false, true);
    }

    @Test
    void explainsAQueuedDownloadAndHasNoButtonsForOneThatIsProtectedByHand() throws IOException {
        Download fine = arr.grab(Release.of("Fine").state("downloading"));
        Download kept = arr.grab(Release.of("Kept").state("downloading").tags("Keep"));
        serve(HAND_OFF);
        after(1);

        assertThat(explained(fine, "")).contains("remove_stalled", "does not flag it", "Keep…", "Replace…");
        assertThat(explained(kept, "")).contains("it has the protected tag").doesNotContain("Keep…", "Replace…");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReplacementShowsWithinAMinuteAndStaysShownAfterAKeep(boolean keptBeforeItShows) throws IOException {
        Download bad =
                arr.grab(Release.of("Bad").privately()).offer(Release.of("Good").state("downloading"));
        serve("jobs: {remove_stalled: {max_strikes: 9}}");
        after(1);
        press("replace", bad);
        if (keptBeforeItShows) {
            press("keep", bad);
        }
        assertThat(story(bad)).contains("Sonarr is searching").doesNotContain("no replacement has been found");

        arr.refresh();
        aMinutePasses();
        assertThat(story(bad)).contains("replaced by Good, which is not imported yet");

        if (!keptBeforeItShows) {
            press("keep", bad);
        }
        Download good = arr.searches().get(0).grabbed().get(0);
        good.torrent().complete();
        good.importFiles();
        after(1);
        assertThat(story(bad)).contains("it stays blocklisted", "replaced by Good, which was imported");
    }

    @Test
    void theReplacementOfAPublicDownloadShowsWithinAMinute() throws IOException {
        Download bad = arr.grab("Bad").offer(Release.of("Good").state("downloading"));
        serve("jobs: {remove_stalled: {max_strikes: 9}}");
        after(1);
        press("replace", bad);
        arr.refresh();
        aMinutePasses();

        assertThat(story(bad)).contains("replaced by Good");
    }

    private void aMinutePasses() {
        for (int look = 0; look < 6; look++) {
            clock.advance(Handovarr.LOOK_INTERVAL);
            engine.look();
        }
    }

    @Test
    void aSecondConfirmationIsAlreadyDoneAndAKeepTooLate() throws IOException {
        Download bad = arr.grab("Bad");
        serve("jobs: {remove_stalled: {max_strikes: 9}}");
        after(1);
        String page = "?download=" + bad.hash();
        RequestBody replace = form("replace", bad);
        RequestBody keep = form("keep", bad);
        press("replace", bad);
        for (int look = 0; look < 6; look++) {
            assertThat(text(call(page, replace))).contains("Already done");
            assertThat(text(call(page, keep))).contains("Too late");
            assertThat(story(bad)).doesNotContain("Keep…", "Replace…");
            clock.advance(Handovarr.LOOK_INTERVAL);
            engine.look();
        }
        assertThat(bad.exists()).isFalse();
        assertThat(engine.ledger().requests()).hasSize(1);
        assertThat(story(bad)).contains("Sonarr is searching").doesNotContain("no replacement has been found");
        assertThat(after(1)).contains("no replacement has been found");
    }

    @Test
    void aKeepAfterAReplacementWarnsThatItStaysBlocklisted() throws IOException {
        Download bad =
                arr.grab(Release.of("Bad").privately()).offer(Release.of("Good").state("downloading"));
        serve("jobs: {remove_stalled: {max_strikes: 9}}");
        after(1);
        call("?history=bad", null);
        press("replace", bad);
        arr.refresh();
        engine.runCycle();
        assertThat(call("?download=" + bad.hash() + "&ask=keep", null)).contains("It stays blocklisted");
        press("keep", bad);
        engine.runCycle();
        assertThat(story(bad))
                .contains("it stays blocklisted", "replaced by Good")
                .doesNotContain("Replace…");
        press("unkeep", bad);
        assertThat(story(bad)).as("the queues were read before it left its own").doesNotContain("Replace…");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKeepCanBeTakenBackAndTheStorySaysThatItEnded(boolean byButton) throws IOException {
        Download stalled = arr.grab("Stalled");
        serve("jobs: {remove_stalled: {max_strikes: 1}}");
        after(1);
        press("keep", stalled);
        assertThat(after(1)).contains("Stop keeping…").doesNotContain("Keep…", "Replace…");

        if (byButton) {
            RequestBody secondTab = form("unkeep", stalled);
            press("unkeep", stalled);
            assertThat(stalled.tags()).isEmpty();
            assertThat(call("?download=" + stalled.hash(), secondTab)).contains("Already done");
        } else {
            qbit.removeTags(stalled.hash(), "Keep");
        }
        after(4);
        assertThat(stalled.exists()).isFalse();
        assertThat(story(stalled))
                .containsSubsequence("Its story", "you asked to keep it", "the keep ended", "removed by Handovarr")
                .doesNotContain("no job touches it", "Stop keeping…");
    }

    @Test
    void saysThatHandovarrDeletesAfterSeedingAndThatNoJobJudgesWhatWasReplaced() throws IOException {
        Download secret = arr.grab(Release.of("Secret").privately());
        secret.torrent().progress(0.5);
        arr.grab(Release.of("Moving").state("downloading")).torrent().downloading(1_000_000);
        serve("job_defaults: {remove_after_seeding: 14d}\njobs: {remove_stalled: {max_strikes: 9}}");
        assertThat(after(1)).contains("Handovarr deletes it, with its files, once it has seeded");
        Await.until(
                "the explanation",
                () -> assertDoesNotThrow(() -> text(call("?download=" + secret.hash() + "&ask=replace", null)))
                        .contains("Handovarr deletes it with its files once it has finished and seeded"));
        press("replace", secret);
        arr.refresh();
        after(1);
        press("keep", secret);
        after(1);
        assertThat(call("?download=" + secret.hash() + "&ask=unkeep", null)).contains("Delete it yourself");
        press("unkeep", secret);
        assertThat(story(secret))
                .contains("no job looks at it: delete it yourself")
                .doesNotContain("judge it again");
    }

    @Test
    void aDownloadIsNotCalledProtectedOnceItsKeepIsTakenBack() throws IOException {
        Download kept = arr.grab(Release.of("Kept").tags("Keep"));
        serve(HAND_OFF);
        after(1);
        press("unkeep", kept);
        assertThat(story(kept)).contains("the jobs judge it again", "the next cycle judges it");
        assertThat(after(0)).doesNotContain("it has the protected tag");
    }

    @Test
    void findsAndKeepsADownloadThatNoJobFlags() throws IOException {
        Download fine = arr.grab(Release.of("Pioneer.One.S01E01.720p").state("downloading"));
        serve(HAND_OFF);
        after(1);
        Await.until(
                "the queues",
                () -> assertDoesNotThrow(() -> text(call("?history=720p+pioneer", null)))
                        .contains("not flagged"));
        press("keep", fine);
        assertThat(fine.tags()).containsExactly("Keep");
    }

    @Test
    void keepsOneDownloadAndReplacesAnotherToTheEnd() throws IOException {
        Download kept = arr.grab("Kept");
        Download bad = arr.grab("Bad").offer(Release.of("Good").state("downloading"));
        serve("job_defaults: {action_mode: tag_only}\njobs: {remove_stalled: {max_strikes: 9}}");
        assertThat(after(1)).contains("strike 1 of 10");

        press("keep", kept);
        press("replace", bad);
        assertThat(kept.tags()).containsExactly("Keep");
        assertThat(bad.blocklist()).hasSize(1);
        arr.refresh();
        assertThat(after(1))
                .contains("you asked to keep it", "replaced by Good, which is not imported yet")
                .doesNotContain("your request waits");

        new Cleaner(qbit).run();
        Download good = arr.searches().get(0).grabbed().get(0);
        good.torrent().complete();
        good.importFiles();
        assertThat(after(3)).contains("removed by the cleaner", "replaced by Good, which was imported");
    }
}
