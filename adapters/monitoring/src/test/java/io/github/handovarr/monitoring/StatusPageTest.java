package io.github.handovarr.monitoring;

import static io.github.handovarr.monitoring.Samples.CLOCK;
import static io.github.handovarr.monitoring.Samples.HOSTILE;
import static io.github.handovarr.monitoring.Samples.NOW;
import static io.github.handovarr.monitoring.Samples.QBIT;
import static io.github.handovarr.monitoring.Samples.SONARR;
import static io.github.handovarr.monitoring.Samples.busy;
import static io.github.handovarr.monitoring.Samples.decision;
import static io.github.handovarr.monitoring.Samples.down;
import static io.github.handovarr.monitoring.Samples.finished;
import static io.github.handovarr.monitoring.Samples.handoff;
import static io.github.handovarr.monitoring.Samples.hash;
import static io.github.handovarr.monitoring.Samples.ledger;
import static io.github.handovarr.monitoring.Samples.report;
import static io.github.handovarr.monitoring.Samples.services;
import static io.github.handovarr.monitoring.Samples.struck;
import static io.github.handovarr.monitoring.Samples.stuck;
import static io.github.handovarr.monitoring.Samples.up;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Replacement;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in a real browser. It leaves its screenshots in {@code target/screenshots}. */
class StatusPageTest {
    private static final Path SCREENSHOTS = Path.of("target", "screenshots");

    private static Chromium browser;

    private final List<Request> inbox = new CopyOnWriteArrayList<>();
    private volatile Ledger ledger;
    private WebServer server;

    @BeforeAll
    static void startBrowser() throws Exception {
        // Not a @TempDir, whose removal would race with the browser's last writes.
        browser = new Chromium(Files.createTempDirectory(Path.of("target").toAbsolutePath(), "chromium"));
        browser.connect();
    }

    @AfterAll
    static void stopBrowser() throws InterruptedException {
        if (browser != null) {
            browser.stop();
        }
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    private void serve(Ledger shown, CycleReport report, String password) throws IOException {
        ledger = shown;
        var settings = new WebServer.Settings("127.0.0.1", 0, "handovarr", password, Duration.ofMinutes(10), false);
        server = WebServer.start(settings, () -> ledger, inbox::add, CLOCK);
        server.reported(report);
    }

    private void open(String rest) throws Exception {
        browser.open("http://me:secret@127.0.0.1:" + server.port() + "/handovarr/" + rest);
        assertThat(browser.complaints()).allMatch(complaint -> complaint.contains("401"));
        assertThat(browser.evaluate("performance.getEntriesByType('resource').length"))
                .isEqualTo("0");
    }

    /** Checks that the page fits the screen, and returns its text. */
    private static String look(int width, String scheme, String screenshot) throws Exception {
        browser.emulate(width, scheme);
        assertThat(Integer.parseInt(browser.evaluate("document.documentElement.scrollWidth")))
                .isLessThanOrEqualTo(width);
        assertThat(browser.evaluate(
                        "[...document.querySelectorAll('.card')].every(c => c.scrollWidth <= c.clientWidth)"))
                .isEqualTo("true");
        assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
                .isEqualTo(scheme.equals("dark") ? "rgb(15, 18, 24)" : "rgb(244, 245, 248)");
        browser.screenshot(SCREENSHOTS.resolve(screenshot + "-" + width + "-" + scheme + ".png"));
        return text();
    }

    private static String text() throws Exception {
        return browser.evaluate("document.body.innerText");
    }

    @Test
    void saysWhatNeedsYouWhatWaitsAndWhatHappened() throws Exception {
        Decision blocked = decision(8, "Safety.Last.1923.1080p.BluRay", Reason.SYSTEM_FAULT)
                .withDetail("Not enough free space");
        Handoff replaced = finished(3, "A.Trip.to.the.Moon.1902.720p")
                .updateFollowUp(notes -> notes.withReplacement(
                        new Replacement("A.Trip.to.the.Moon.1902.1080p", "x", Replacement.State.IMPORTED, NOW)));
        List<Handoff> handoffs = List.of(
                busy().handoffs().get(2L),
                handoff(5, "Metropolis.1927.1080p.WEB.x264", Duration.ofHours(5))
                        .updateCleaner(notes -> notes.withTimeout(Duration.ofDays(3))),
                Samples.seeding(1, "The.General.1926.1080p.BluRay.x264"),
                replaced);
        serve(ledger(handoffs, blocked, struck(4, "Harbour.Lanterns.S02E05.1080p.WEB.h264", 2)), report(), "secret");
        open("");
        assertThat(List.of(look(1000, "light", "overview"), look(390, "dark", "overview")))
                .allSatisfy(text -> assertThat(text)
                        .containsSubsequence(
                                "Imports are blocked",
                                "qBittorrent up",
                                "Needs attention",
                                "Safety.Last",
                                "Not enough free space",
                                "disk space",
                                "Nosferatu",
                                "overdue",
                                "since 11 Mar 2026, 07:00",
                                Reason.OVERDUE.next(),
                                "Waiting",
                                "The.General",
                                "19 Mar 2026, 14:00",
                                "override: tracker alpha.example",
                                "Metropolis",
                                "cleanup-ready",
                                "overdue in 2d 19h",
                                "Flagged",
                                "Harbour.Lanterns",
                                "strike 2 of 4",
                                "about 14 Mar 2026, 12:17",
                                "What happened",
                                "A.Trip.to.the.Moon",
                                Reason.REMOVED_BY_OTHER.text(),
                                "which was imported")
                        .doesNotContain("17 Mar 2026"));
        browser.choose("A.Trip.to.the.Moon.1902.720p");
        assertThat(look(1000, "dark", "download"))
                .containsSubsequence("Its story", "08:50", "handed off", "removed by", "blocklisted", "replaced by")
                .doesNotContain("Keep");
    }

    @Test
    void outsideTextStaysTextAndFitsASmallPhone() throws Exception {
        String text = "\">" + HOSTILE + "W".repeat(300);
        Handoff handoff = handoff(1, text, Duration.ZERO)
                .withCause(text)
                .updateCleaner(notes -> notes.withGroup(text))
                .withOverrides(text);
        Service service = new Service(ServiceType.SONARR, text, "http://sonarr/" + text);
        serve(ledger(List.of(handoff), struck(2, text, 1).withDetail(text)), services(down(service, text)), "secret");
        for (String view : List.of("", "?history=%22%3E%3Cimg", "?download=" + hash(1) + "&ask=keep")) {
            open(view);
            look(320, "light", "hostile");
            assertThat(browser.evaluate("document.querySelectorAll('#page img, #page script').length"))
                    .isEqualTo("0");
            assertThat(browser.evaluate("document.querySelector('a bdi, h1 bdi').innerText"))
                    .isEqualTo(DisplayText.clean(text));
        }
    }

    @Test
    void oneCauseIsOneItemAndWhatWasReplacedEarlyStillWaits() throws Exception {
        serve(
                stuck().withHandoffs(Map.of(1L, Samples.replacedEarly(99, "Early"))),
                services(up(QBIT), down(SONARR, "connection refused")),
                "");
        open("");
        assertThat(look(390, "light", "attention"))
                .containsSubsequence(
                        "Sonarr is down",
                        "Needs attention",
                        "40 downloads",
                        "disk space",
                        "Waiting",
                        "Early",
                        "only the torrent is left");
        assertThat(browser.evaluate("document.querySelector('#attention').innerText"))
                .containsOnlyOnce("Not enough free space");
    }

    @Test
    void updatesByItselfAndKeepsThePlaceTheFocusAndWhatIsTyped() throws Exception {
        serve(busy(), report(), "secret");
        browser.emulate(390, "light");
        open("#strikes");
        String place = "document.activeElement.getBoundingClientRect().top";
        browser.evaluate(
                "document.querySelector('input').value = 'moon'; document.querySelector('#strikes a').focus()");
        double before = Double.parseDouble(browser.evaluate(place));

        ledger = Ledger.builder()
                .from(busy())
                .putHandoffs(9L, handoff(9, "Newcomer", Duration.ofDays(20)))
                .build();
        browser.evaluate(
                "new Promise(done => setInterval(() => document.body.innerText.includes('Newcomer') && done(), 100))");
        // A browser scrolls by whole pixels.
        assertThat(Double.parseDouble(browser.evaluate(place))).isCloseTo(before, within(1.0));
        assertThat(browser.evaluate("document.activeElement.innerText + document.querySelector('input').value"))
                .isEqualTo("Harbour.Lanterns.S02E05.1080p.WEB.h264moon");

        ledger = ledger(List.of());
        browser.evaluate("update()");
        assertThat(text()).contains("All clear").doesNotContain("Newcomer", "does not answer");
        server.close();
        browser.evaluate("update()");
        assertThat(text()).contains("Handovarr does not answer");
    }

    @Test
    void threeTroublesTakeALineEachOnAPhonesFirstScreen() throws Exception {
        serve(
                stuck().withTroubles(new Ledger.Trouble(QBIT, Reason.DISCONNECTED)),
                services(up(QBIT), down(SONARR, "connection refused")),
                "");
        open("");
        assertThat(look(390, "light", "troubles"))
                .containsOnlyOnce("Sonarr is down")
                .containsOnlyOnce("The torrent client is disconnected")
                .containsSubsequence("Imports are blocked: Not enough free space", "Need you");
        assertThat(browser.evaluate("[...document.querySelectorAll('.problem')].every(line =>"
                        + " line.offsetHeight < 40 && line.offsetTop < 400 && line.scrollWidth <= line.clientWidth)"))
                .isEqualTo("true");
    }

    @Test
    void keepsThePlaceWhenCardsAboveGoAndTheFocusWhenItsCardChangesSection() throws Exception {
        serve(flaggedFrom(0, List.of()), report(), "secret");
        browser.emulate(390, "light");
        open("");
        String link = "[...document.querySelectorAll('h3 a')].find(a => a.innerText === 'Film%d')";
        String place = link.formatted(13) + ".getBoundingClientRect().top";
        browser.evaluate(
                link.formatted(12) + ".scrollIntoView(); " + link.formatted(14) + ".focus({preventScroll: true})");
        double before = Double.parseDouble(browser.evaluate(place));

        ledger = flaggedFrom(5, List.of());
        browser.evaluate("update()");
        assertThat(Double.parseDouble(browser.evaluate(place))).isCloseTo(before, within(1.0));

        ledger = flaggedFrom(5, List.of(handoff(14, "Film14", Duration.ZERO)));
        browser.evaluate("update()");
        assertThat(Double.parseDouble(browser.evaluate(place))).isCloseTo(before, within(2.0));
        assertThat(browser.evaluate("document.activeElement.closest('section').id + document.activeElement.innerText"))
                .isEqualTo("handoffsFilm14");
    }

    private static Ledger flaggedFrom(int first, List<Handoff> handoffs) {
        return ledger(
                handoffs,
                LongStream.range(first, 30)
                        .filter(id -> handoffs.stream().noneMatch(handoff -> handoff.id() == id))
                        .mapToObj(id -> struck(id, "Film" + id, 1))
                        .toArray(Decision[]::new));
    }

    @Test
    void anOpenListStaysOpenWhenItsFirstDownloadLeaves() throws Exception {
        serve(stuck(), report(), "");
        open("");
        browser.evaluate("document.querySelector('details').open = true");
        var watches = new HashMap<>(ledger.watches());
        watches.remove(ledger.attention().get(0).download());
        ledger = ledger.withWatches(watches);
        browser.evaluate("update()");
        assertThat(text()).contains("39 downloads", "Film39").doesNotContain("Film0");
    }

    @Test
    void stopsAndAsksWhenThePasswordChanges() throws Exception {
        serve(busy(), report(), "secret");
        open("");
        int port = server.port();
        server.close();
        var settings = new WebServer.Settings("127.0.0.1", port, "handovarr", "new", Duration.ofMinutes(10), false);
        server = WebServer.start(settings, () -> ledger, inbox::add, CLOCK);
        browser.evaluate("update()");
        assertThat(text()).contains("The password has changed", "Sign in");

        server.close();
        browser.evaluate("update()");
        assertThat(text()).as("it makes no further request").doesNotContain("does not answer");
    }

    @Test
    void worksByKeyboardBehindNginx(@TempDir Path folder) throws Exception {
        serve(busy(), report(), "secret");
        try (Nginx nginx = new Nginx(folder, server.port())) {
            // nginx's redirect to the slash drops a password that is in the address, so this logs in first.
            browser.open("http://me:secret@127.0.0.1:" + nginx.port() + "/handovarr/");
            for (String path : List.of("/handovarr", "/stripped")) {
                browser.open("http://127.0.0.1:" + nginx.port() + path);
                boolean keep = inbox.isEmpty();
                browser.choose("Nosferatu.1922.2160p.WEB-DL.x265");
                browser.choose(keep ? "Keep…" : "Replace…");
                assertThat(look(390, "light", "confirm")).contains("this download?");
                browser.choose(keep ? "Yes, keep it" : "Yes, replace it");
                assertThat(look(390, "light", "asked")).contains(Reason.REQUEST_WAITS.text());
                browser.choose("Health");
                assertThat(text()).isEqualToIgnoringWhitespace("ok");
            }
        }
        assertThat(inbox).extracting(Request::kind).containsExactly(Request.Kind.KEEP, Request.Kind.REPLACE);
    }
}
