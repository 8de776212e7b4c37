package io.github.handovarr.monitoring;

import static io.github.handovarr.monitoring.Samples.CLOCK;
import static io.github.handovarr.monitoring.Samples.HOSTILE;
import static io.github.handovarr.monitoring.Samples.QBIT;
import static io.github.handovarr.monitoring.Samples.SONARR;
import static io.github.handovarr.monitoring.Samples.busy;
import static io.github.handovarr.monitoring.Samples.down;
import static io.github.handovarr.monitoring.Samples.handoff;
import static io.github.handovarr.monitoring.Samples.ledger;
import static io.github.handovarr.monitoring.Samples.report;
import static io.github.handovarr.monitoring.Samples.services;
import static io.github.handovarr.monitoring.Samples.struck;
import static io.github.handovarr.monitoring.Samples.up;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The page in a real browser. It leaves its screenshots in {@code target/screenshots}. */
class StatusPageTest {
    private static final Path SCREENSHOTS = Path.of("target", "screenshots");

    private static Chromium browser;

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

    private static void show(Ledger ledger, CycleReport report, boolean testRun, int width, String scheme)
            throws Exception {
        WebServer.Settings settings =
                new WebServer.Settings("127.0.0.1", 0, "handovarr", "", Duration.ofMinutes(10), testRun);
        try (WebServer server = WebServer.start(settings, () -> ledger, request -> {}, CLOCK)) {
            server.reported(report);
            browser.emulate(width, scheme);
            browser.open("http://127.0.0.1:" + server.port() + "/handovarr");
        }
        assertThat(Integer.parseInt(browser.evaluate("document.documentElement.scrollWidth")))
                .isLessThanOrEqualTo(width);
        assertThat(browser.evaluate("performance.getEntriesByType('resource').length"))
                .isEqualTo("0");
        assertThat(browser.complaints()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "1180,light,'rgb(244, 245, 248)'",
        "1180,dark,'rgb(15, 18, 24)'",
        "375,light,'rgb(244, 245, 248)'",
        "375,dark,'rgb(15, 18, 24)'"
    })
    void saysWhatIsWaitingSinceWhenWhyAndWhatIsNext(int width, String scheme, String background) throws Exception {
        show(busy(), report(), false, width, scheme);
        browser.screenshot(SCREENSHOTS.resolve(width + "-" + scheme + ".png"));

        assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
                .isEqualTo(background);
        assertThat(browser.evaluate("document.body.innerText"))
                .containsSubsequence(
                        "1 handoff is overdue",
                        "Services",
                        "qBittorrent",
                        "Open handoffs",
                        "Nosferatu",
                        "overdue",
                        "3d 5h",
                        "stalled with no connections",
                        Reason.OVERDUE.next(),
                        "The.General",
                        "handoff_private",
                        "waiting for the cleaner",
                        Reason.AWAITING_CLEANER.next(),
                        "Holds",
                        "The.Quiet.Orchard",
                        Reason.CROSS_SEED.text(),
                        Reason.CROSS_SEED.next(),
                        "Strikes",
                        "Harbour.Lanterns",
                        "strike 2/3",
                        "Recent history",
                        "blocklisted",
                        "A.Trip.to.the.Moon");
    }

    @Test
    void outsideTextStaysTextAndFitsASmallPhone() throws Exception {
        String text = "\">" + HOSTILE + "W".repeat(300);
        Handoff handoff = handoff(1, text, Duration.ZERO).withCause(text).withCleanerGroup(text);
        Service service = new Service(ServiceType.SONARR, text, "http://sonarr/" + text);
        show(
                ledger(List.of(handoff), struck(2, text, 1).withDetail(text)),
                services(down(service, text)),
                false,
                320,
                "light");

        assertThat(browser.evaluate("document.querySelectorAll('img, script').length"))
                .isEqualTo("0");
        assertThat(browser.evaluate("document.querySelector('h3').innerText")).isEqualTo(Text.clean(text));
        assertThat(browser.evaluate(
                        "[...document.querySelectorAll('.card')].every(c => c.scrollWidth <= c.clientWidth)"))
                .isEqualTo("true");
    }

    @Test
    void anEmptyTestRunExplainsItself() throws Exception {
        show(Ledger.empty(), services(up(SONARR), down(QBIT, "connection refused")), true, 760, "light");
        browser.screenshot(SCREENSHOTS.resolve("empty.png"));

        assertThat(browser.evaluate("document.body.innerText"))
                .contains(
                        "test_run is on",
                        "connection refused",
                        "No download is waiting",
                        "Nothing has been handed off yet");
    }

    @Test
    void oneCauseThatNeedsAttentionIsOneItem() throws Exception {
        var early = Samples.replacedEarly(1, "Early");
        show(Samples.stuck().withHandoffs(Map.of(1L, early)), report(), false, 375, "light");
        browser.screenshot(SCREENSHOTS.resolve("attention.png"));

        assertThat(browser.evaluate("document.querySelectorAll('img, script').length"))
                .isEqualTo("0");
        assertThat(browser.evaluate("document.body.innerText"))
                .containsSubsequence(
                        "41 downloads need attention",
                        "Needs attention",
                        "40 downloads",
                        "disk space",
                        "Film0",
                        "Early",
                        "replaced early",
                        "only the torrent is left")
                .containsOnlyOnce("Not enough free space")
                .containsPattern("41\\s+Held")
                .doesNotContain("Nothing is held");
    }
}
