package io.github.handovarr.monitoring;

import static io.github.handovarr.monitoring.Samples.NOW;
import static io.github.handovarr.monitoring.Samples.QBIT;
import static io.github.handovarr.monitoring.Samples.SONARR;
import static io.github.handovarr.monitoring.Samples.busy;
import static io.github.handovarr.monitoring.Samples.decision;
import static io.github.handovarr.monitoring.Samples.down;
import static io.github.handovarr.monitoring.Samples.finished;
import static io.github.handovarr.monitoring.Samples.hash;
import static io.github.handovarr.monitoring.Samples.huge;
import static io.github.handovarr.monitoring.Samples.ledger;
import static io.github.handovarr.monitoring.Samples.parse;
import static io.github.handovarr.monitoring.Samples.report;
import static io.github.handovarr.monitoring.Samples.services;
import static io.github.handovarr.monitoring.Samples.struck;
import static io.github.handovarr.monitoring.Samples.up;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Replacement;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebServerTest {
    private static final String PASSWORD = "pä:ss";
    private static final String LOGIN = basic(":" + PASSWORD);
    private static final List<String> PRIVATE_PATHS =
            List.of("/", "/api/status", "/?show=api/status", "/?history=", "/?download=" + hash(2));
    private static final List<String> OPEN_PATHS = List.of("/healthz", "/metrics");

    private volatile Instant now = NOW;
    private volatile Ledger ledger = busy();
    private final List<Request> inbox = new CopyOnWriteArrayList<>();
    private boolean testRun;
    private WebServer server;

    private final Clock clock = new Clock() {
        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Instant instant() {
            return now;
        }
    };

    private record Reply(int status, String head, String body) {}

    /** It always binds loopback; {@code loopback} is only what the server believes. */
    private void start(String prefix, String password, boolean loopback) throws IOException {
        server = new WebServer(settings(0, prefix, password), () -> ledger, inbox::add, clock, address -> loopback);
    }

    private WebServer.Settings settings(int port, String prefix, String password) {
        return new WebServer.Settings("127.0.0.1", port, prefix, password, Duration.ofMinutes(10), testRun);
    }

    private Socket open(String request) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(20_000);
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private Reply request(String method, String path, String... headers) throws IOException {
        String lines = Arrays.stream(headers).map(header -> header + "\r\n").collect(Collectors.joining());
        return send(method + " " + path + " HTTP/1.0\r\n" + lines + "\r\n");
    }

    private Reply post(long id, String form, String... headers) throws IOException {
        return send("POST /?download=" + hash(id) + " HTTP/1.0\r\nContent-Length: " + form.length() + "\r\n"
                + Arrays.stream(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n" + form);
    }

    /** Returns the form that the page would post to ask this. */
    private String form(String ask) throws IOException {
        String page = get("/?download=" + hash(4) + "&ask=keep", LOGIN).body();
        return "ask=" + ask + "&token=" + page.replaceFirst("(?s).*name=\"token\" value=\"([^\"]+).*", "$1");
    }

    private String headline() throws IOException {
        return get("/").body().replaceFirst("(?s).*<h1[^>]*>(.*)</h1>.*", "$1");
    }

    private Reply send(String request) throws IOException {
        try (Socket socket = open(request)) {
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Reply(Integer.parseInt(parts[0].substring(9, 12)), parts[0].toLowerCase(Locale.ROOT), parts[1]);
        }
    }

    private Reply get(String path, String... headers) throws IOException {
        return request("GET", path, headers);
    }

    private void expect(int status, List<String> paths, String... headers) throws IOException {
        for (String path : paths) {
            Reply reply = get(path, headers);
            assertThat(reply.status()).as(path).isEqualTo(status);
            assertThat(reply.body().contains("Nosferatu"))
                    .as("titles at " + path)
                    .isEqualTo(status == 200 && paths.equals(PRIVATE_PATHS));
        }
    }

    private static String basic(String pair) {
        return "Authorization: Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void loopbackNeedsNoPasswordButRefusesAForeignHost() throws IOException {
        server = WebServer.start(settings(0, "", ""), () -> ledger, request -> {}, clock);
        assertThat(server.announcement()).isEqualTo("The status page is at http://127.0.0.1:" + server.port() + "/");
        for (String host : List.of("localhost", "LocalHost:9999", "127.0.0.1:1", "[::1]:9999")) {
            expect(200, PRIVATE_PATHS, "Host: " + host);
        }
        for (String host : List.of("site.example", "localhost.site.example", "127.0.0.1.site.example:9999", "")) {
            expect(403, PRIVATE_PATHS, "Host: " + host);
            expect(403, OPEN_PATHS, "Host: " + host);
        }
    }

    @Test
    void offLoopbackWithoutAPasswordOnlyHealthAndMetricsAreServed() throws IOException {
        start("", "", false);
        assertThat(server.announcement()).startsWith("Only health and metrics").contains("web.password");
        expect(200, OPEN_PATHS, "Host: nas.example");
        expect(403, PRIVATE_PATHS, "Host: localhost", basic("me:"));
        assertThat(get("/").body()).contains("web.password");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPasswordIsRequiredWhereverItIsSet(boolean loopback) throws IOException {
        start("", PASSWORD, loopback);
        expect(200, OPEN_PATHS);
        expect(401, PRIVATE_PATHS);
        assertThat(get("/").head()).contains("www-authenticate: basic");
        for (String wrong : List.of(
                basic("me:"),
                basic("me:pä"),
                basic("me:" + PASSWORD + "x"),
                basic(PASSWORD),
                "Authorization: Basic !!")) {
            expect(401, PRIVATE_PATHS, wrong);
            now = now.plus(AccessControl.WINDOW);
        }
        expect(200, PRIVATE_PATHS, basic("anyone:" + PASSWORD));
        assertThat(settings(1, "", PASSWORD).toString()).doesNotContain(PASSWORD);
    }

    @Test
    void isReadOnlyWithoutAPassword() throws IOException {
        start("", "", true);
        assertThat(request("POST", "/api/status").status()).isEqualTo(405);
        assertThat(request("DELETE", "/").head()).contains("allow: get, head");
        assertThat(post(4, "ask=keep&token=").status()).isEqualTo(403);
        assertThat(get("/").body() + get("/?download=" + hash(4) + "&ask=keep").body())
                .doesNotContain("Keep", "token");
        assertThat(inbox).isEmpty();
        Reply head = request("HEAD", "/");
        assertThat(head.status()).isEqualTo(200);
        assertThat(head.body()).isEmpty();
        assertThat(head.head())
                .contains("default-src 'none'", "style-src 'sha256-", "no-store", "nosniff")
                .doesNotContain("unsafe");
        expect(404, List.of("/page.css", "/healthz/x", "/api"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tools/handovarr", "/tools/handovarr/"})
    void servesWithAndWithoutTheProxyPrefix(String prefix) throws IOException {
        start(prefix, PASSWORD, true);
        expect(200, List.of("/tools/handovarr/healthz", "/healthz"));
        expect(401, List.of("/tools/handovarr/", "/tools/handovarr/api/status", "/"));
        expect(404, List.of("/tools/handovarrx/healthz"));
        assertThat(get("/tools/handovarr").head()).contains("location: /tools/handovarr/");
        assertThat(get("/tools/handovarr/", basic(":" + PASSWORD)).body())
                .contains("href=\"?show=api/status\"")
                .doesNotContain("href=\"/");
    }

    @Test
    void healthFollowsCyclesAndNotServices() throws IOException {
        start("", "", true);
        now = NOW.plus(Duration.ofMinutes(30));
        assertThat(get("/healthz").status()).isEqualTo(200);
        now = now.plusSeconds(1);
        assertThat(get("/healthz").status()).isEqualTo(503);
        assertThat(get("/").body()).contains("Cycles have stopped");
        assertThat(get("/metrics").body()).contains("\nhandovarr_healthy 0\n");
        server.reported(services(down(QBIT, "refused")));
        assertThat(get("/healthz").status()).isEqualTo(200);
        assertThat(get("/").body()).contains("qBittorrent is down", "refused");
    }

    @Test
    void metricsCountWithoutTitlesOrUrls() throws IOException {
        start("", "", false);
        server.reported(report(
                decision(1, "Nosferatu", Reason.HANDED_OFF),
                decision(2, "Old", Reason.HANDED_OFF).withChanged(false)));
        server.reported(services(
                up(SONARR),
                down(new Service(ServiceType.SONARR, "", "http://b"), "no"),
                up(new Service(ServiceType.RADARR, "a\"\\\n", "http://c"))));
        String metrics = get("/metrics").body();

        assertThat(metrics).doesNotContain("Nosferatu", "http", "abcdef");
        assertThat(metrics.lines())
                .allMatch(line -> line.matches("# (HELP|TYPE) handovarr_\\w+ .+|handovarr_\\w+(\\{.+})? \\d+"))
                .doesNotHaveDuplicates()
                .contains(
                        "handovarr_service_up{service=\"sonarr\",type=\"sonarr\"} 1",
                        "handovarr_service_up{service=\"sonarr-2\",type=\"sonarr\"} 0",
                        "handovarr_service_up{service=\"a\\\"\\\\ \",type=\"radarr\"} 1",
                        "handovarr_handoffs_open{state=\"waiting\"} 2",
                        "handovarr_handoffs_overdue 1",
                        "handovarr_oldest_handoff_age_seconds 792000",
                        "handovarr_flagged_downloads{job_name=\"remove_stalled\"} 1",
                        "handovarr_holds{kind=\"guard\",reason=\"cross_seed\"} 1",
                        "handovarr_events_total{kind=\"handed_off\",reason=\"handed_off\"} 1",
                        "handovarr_events_total{kind=\"overdue\",reason=\"overdue\"} 0");
    }

    @Test
    void thePageIsBoundedAndTheStatusIsWhole() throws IOException {
        ledger = huge();
        start("", "", true);
        server.reported(report());
        assertThat(get("/").body())
                .hasSizeLessThan(120_000)
                .containsSubsequence("<wbr>7<", "<wbr>4999<", "And 4899 more");
        JsonNode status = parse(get("/api/status").body());
        assertThat(status.get("handoffs")).hasSize(5000);
        assertThat(status.get("services")).hasSize(3);
        assertThat(status.get("healthy").asBoolean()).isTrue();
    }

    @Test
    void slowClientsBlockNeitherACycleNorTheHealthCheck() throws IOException {
        ledger = huge();
        start("", "", true);
        List<Socket> slow = new ArrayList<>();
        try {
            slow.add(open("GET /api/status HTTP/1.0\r\n\r\n"));
            slow.add(open("POST / HTTP/1.1\r\nContent-Length: 100\r\n\r\n"));
            for (int i = 0; i < 10 * WebThreadPool.THREADS; i++) {
                slow.add(open("GET / HTTP/1.1\r\nHost: loc"));
            }
            server.reported(report());
            assertThat(get("/healthz").status()).isEqualTo(200);
        } finally {
            for (Socket socket : slow) {
                socket.close();
            }
        }
    }

    @Test
    void anUnreadableLedgerIsUnhealthy() throws IOException {
        Supplier<Ledger> broken = () -> {
            throw new LedgerException("/data is gone", null);
        };
        server = WebServer.start(settings(0, "", ""), broken, request -> {}, clock);
        expect(503, OPEN_PATHS);
        assertThat(get("/").body()).contains("ledger").doesNotContain("/data");
    }

    @Test
    void aPortInUseNamesTheKey() throws IOException {
        start("", "", true);
        assertThatThrownBy(() -> WebServer.start(settings(server.port(), "", ""), () -> ledger, request -> {}, clock))
                .hasMessageContainingAll("127.0.0.1:" + server.port(), "web.port");
    }

    @ParameterizedTest
    @CsvSource({
        "WRITE_FAILED,'tag, attempt 1: HTTP 500',Tagging fails",
        "WRITE_FAILED,'blocklist, attempt 2',Blocklisting fails",
        "WRITE_FAILED,'refresh, attempt 2',A change keeps failing",
        "BLOCKLIST_ATTEMPTS,'',Blocklisting fails",
        "DISCONNECTED,home,The torrent client is disconnected",
        "MASS_MISSING_FILES,/data,A disk may be offline",
        "NEEDS_PERSON,'',1 download needs attention",
        "AWAITING_CLEANER,'',Nothing needs you"
    })
    void theHeadlineNamesAFaultInItsFirstCycle(Reason reason, String detail, String headline) throws IOException {
        start("", "", true);
        server.reported(report());
        ledger = ledger(List.of(
                Samples.handoff(1, "Film", Duration.ZERO).withReason(reason).withDetail(detail)));
        assertThat(headline()).isEqualTo(headline);
        ledger = ledger(List.of(), decision(1, "Film", reason).withDetail(detail));
        assertThat(headline()).isEqualTo(headline);
    }

    @Test
    void theHeadlineNamesAWriteThatIsSentAgainAnOutageAndAnUnsavableLedger() throws IOException {
        start("", "", true);
        ledger = ledger(List.of(Samples.handoff(1, "Film", Duration.ZERO)
                .withReason(Reason.TAGGING)
                .withAttempts(Map.of(Write.TAG, new Attempts(2, 0, NOW, Outcome.UNKNOWN, "")))));
        assertThat(headline()).isEqualTo("Tagging fails");

        ledger = ledger(List.of()).withDownSince(new Ledger.Down(SONARR, NOW.minusSeconds(600)));
        server.reported(services(down(SONARR, "refused")));
        assertThat(get("/").body()).contains("Sonarr is down", "since 14 Mar 2026, 11:50", "refused");

        server.failed(new LedgerException("/data is full", null));
        assertThat(headline()).isEqualTo("The ledger cannot be saved");
        assertThat(get("/").body()).doesNotContain("/data");
        server.reported(report());
        assertThat(headline()).isEqualTo("All clear");
    }

    @ParameterizedTest
    @CsvSource({"UNKNOWN,HTTP 500,Blocklisting fails", "ACCEPTED,'',Nothing needs you"})
    void theHeadlineNamesAnErrorWhileTheWriteMayStillShow(Outcome outcome, String error, String headline)
            throws IOException {
        start("", "", true);
        server.reported(report());
        ledger = ledger(List.of(Samples.handoff(1, "Film", Duration.ZERO)
                .withReason(Reason.AWAITING_OUTCOME)
                .withAttempts(Map.of(Write.BLOCKLIST, new Attempts(1, 0, NOW, outcome, error)))));
        assertThat(headline()).isEqualTo(headline);
    }

    @Test
    void aCardClaimsNoReplacementThatWasNotFoundAndSaysWhoFlaggedIt() throws IOException {
        start("", "", true);
        ledger = ledger(
                List.of(Samples.replacedEarly(1, "Early")),
                decision(2, "Film", Reason.STRUCK).withJob(Job.MANUAL).withDetail(""));
        assertThat(get("/").body())
                .contains("no replacement has been found", "a person put the tag on")
                .doesNotContain("replaced early");
    }

    @Test
    void searchesAllOfTheHistory() throws IOException {
        Handoff old = finished(9999, "Old.Film")
                .updateFollowUp(
                        notes -> notes.withReplacement(new Replacement("New", "x", Replacement.State.IMPORTED, NOW)));
        ledger = Ledger.builder().from(huge()).putHandoffs(old.id(), old).build();
        start("", "", true);
        assertThat(List.of(
                        get("/?history=old+FILM").body(),
                        get("/?download=" + hash(9999)).body()))
                .allSatisfy(page -> assertThat(page)
                        .contains(Reason.REMOVED_BY_OTHER.text(), "replaced by New, which was imported")
                        .doesNotContain("4999"));
        assertThat(get("/?history=%3Cb%3E").body()).contains("No title or hash has", "&lt;b&gt;");
        assertThat(get("/?download=none").body()).contains("Nothing on this download");
    }

    @Test
    void searchesFlaggedAndQueuedDownloadsAndReplacements() throws IOException {
        ledger = ledger(
                List.of(finished(1, "Old")
                        .updateFollowUp(notes -> notes.withReplacement(
                                new Replacement("Pokémon.S01", "x", Replacement.State.GRABBED, NOW)))),
                struck(4, "Pokemon.S02", 1));
        start("", PASSWORD, true);
        KnownDownload queued = new KnownDownload(new DownloadId(SONARR, hash(7)), Optional.empty(), "S03.POKEMON");
        AtomicInteger reads = new AtomicInteger();
        server.searching(() -> {
            reads.incrementAndGet();
            return List.of(queued);
        });
        get("/", LOGIN);
        assertThat(reads).hasValue(0);
        assertThat(get("/?history=pokemon", LOGIN).body())
                .containsSubsequence("S02", "strike 1", "S03", "not flagged", "replaced by Pokémon.S01");
        assertThat(post(7, form("keep"), LOGIN).status()).isEqualTo(303);
        assertThat(inbox).extracting(Request::download).containsExactly(queued.download());
        assertThat(reads).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"?", "?history=", "?history=film"})
    void everyEntryOfALongListCanBeReached(String first) throws IOException {
        ledger = ledger(LongStream.range(0, 244)
                .mapToObj(id -> Samples.handoff(id, "Film", Duration.ZERO))
                .toList());
        start("", "", true);
        List<String> seen = new ArrayList<>();
        for (String next = first; next != null; ) {
            String page = get("/" + next).body().replace("&#x3D;", "=").replace("&amp;", "&");
            Pattern.compile("download=(\\w+)").matcher(page).results().forEach(link -> seen.add(link.group(1)));
            Matcher more = Pattern.compile("href=\"([^\"]+)\">And \\d+ more").matcher(page);
            next = more.find() ? more.group(1) : null;
        }
        assertThat(seen).hasSize(244).doesNotHaveDuplicates();
    }

    @Test
    void whatIsOverdueOrForAPersonIsCountedAsNeedingYou() throws IOException {
        ledger = ledger(List.of(busy().handoffs().get(2L)), decision(9, "Film", Reason.NEEDS_PERSON));
        start("", "", true);
        server.reported(report());
        assertThat(get("/").body())
                .containsSubsequence("1 download needs attention", "1 download is overdue", "<b>2</b> <span>Need you");
    }

    @Test
    void servicesCanBeToldApartAndADisconnectedOneIsNotUp() throws IOException {
        ledger = ledger(List.of()).withTroubles(new Ledger.Trouble(QBIT, Reason.DISCONNECTED));
        start("", "", true);
        server.reported(
                services(up(SONARR), down(new Service(ServiceType.SONARR, "", "http://anime:8989"), "no"), up(QBIT)));
        assertThat(headline()).isEqualTo("Sonarr at anime:8989 is down");
        assertThat(get("/").body())
                .contains("Sonarr at sonarr:8989</b> up", "qBittorrent</b> disconnected", "<b>2</b> <span>Need you");
    }

    @Test
    void aTabWithAnOldPasswordLocksNobodyOut() throws IOException {
        start("", PASSWORD, true);
        for (int i = 0; i < 2 * AccessControl.GUESSES; i++) {
            assertThat(get("/", basic(":old"), "X-Page-Update: 1").status()).isEqualTo(403);
        }
        expect(200, PRIVATE_PATHS, LOGIN);
    }

    @Test
    void aButtonMakesOneRequestAndThePageFollowsIt() throws IOException {
        start("", PASSWORD, true);
        assertThat(post(2, form("replace"), LOGIN).head()).contains("303", "location: ?download=" + hash(2));
        assertThat(post(2, form("replace"), LOGIN).status()).isEqualTo(303);
        Handoff handoff = ledger.handoffs().get(2L);
        assertThat(inbox)
                .extracting(Request::kind, Request::download, Request::torrent, Request::title)
                .containsExactly(
                        Tuple.tuple(Request.Kind.REPLACE, handoff.download(), handoff.torrent(), handoff.title()));
        assertThat(get("/", LOGIN).body()).contains("Your requests", Reason.REQUEST_WAITS.text());

        ledger = ledger.withRequests(inbox.get(0).withReason(Reason.REQUESTED).withEnded(NOW));
        assertThat(get("/?download=" + hash(2), LOGIN).body())
                .contains("accepted")
                .doesNotContain(Reason.REQUEST_WAITS.text());
    }

    @Test
    void onlyThePagesOwnFormAsksForAnything() throws IOException {
        start("", PASSWORD, true);
        assertThat(post(4, form("keep")).status()).isEqualTo(401);
        assertThat(post(4, "ask=keep", LOGIN).status()).isEqualTo(403);
        Reply stale = post(4, form("keep") + "x", LOGIN);
        assertThat(stale.status()).isEqualTo(403);
        assertThat(stale.body()).contains("before Handovarr restarted", "Back to the download");
        assertThat(post(3, form("keep"), LOGIN).body()).contains("Too late", "Back to the download");
        assertThat(post(4, form("keep"), LOGIN, "Sec-Fetch-Site: same-site").status())
                .isEqualTo(403);
        assertThat(post(4, form("delete"), LOGIN).status()).isEqualTo(409);
        assertThat(post(3, form("keep"), LOGIN).status())
                .as("a download that is gone")
                .isEqualTo(409);
        assertThat(get("/?download=" + hash(4) + "&" + form("keep"), LOGIN).status())
                .isEqualTo(200);
        assertThat(inbox).isEmpty();
    }

    @Test
    void aRequestThatCannotBeSavedIsNotShownAsWaiting() throws IOException {
        server = WebServer.start(
                settings(0, "", PASSWORD),
                () -> ledger,
                request -> {
                    throw new LedgerException("/data is full", null);
                },
                clock);
        assertThat(post(4, form("keep"), LOGIN).body())
                .contains("could not be saved")
                .doesNotContain("/data");
        assertThat(get("/", LOGIN).body()).doesNotContain("your request");
    }

    @Test
    void aTestRunSaysWhatWouldHappenAndItsButtonsChangeNothing() throws IOException {
        testRun = true;
        ledger = ledger(List.of(), struck(4, "Film", 4));
        start("", PASSWORD, true);
        assertThat(post(4, form("replace"), LOGIN).status()).isEqualTo(303);
        assertThat(get("/?download=" + hash(4), LOGIN).body())
                .containsSubsequence(Reason.TEST_RUN.text(), "would act now", "Would", "tag cleanup-ready");
        assertThat(inbox).isEmpty();
    }

    @Test
    void aTestRunSaysWhatWouldBecomeOfAnOpenHandoff() throws IOException {
        testRun = true;
        Handoff open = Samples.handoff(1, "Film", Duration.ZERO);
        ledger = ledger(List.of(open));
        start("", "", true);
        server.reported(report(decision(1, "Film", Reason.BLOCKLISTING)
                .withDownload(open.download())
                .withChanged(false)));
        assertThat(get("/").body()).contains("would blocklist it").doesNotContain(Reason.AWAITING_CLEANER.text());
    }

    @Test
    void guessesAreLimitedForAMinute() throws IOException {
        start("", PASSWORD, true);
        for (int i = 0; i < AccessControl.GUESSES; i++) {
            assertThat(get("/").status()).isEqualTo(401);
            assertThat(get("/", basic(":" + i)).status()).isEqualTo(401);
        }
        expect(429, PRIVATE_PATHS, LOGIN);
        expect(200, OPEN_PATHS);
        now = now.plus(AccessControl.WINDOW);
        expect(200, PRIVATE_PATHS, LOGIN);
    }

    /** The JDK reads its limit once, so only a JVM of its own shows that the server sets it. */
    @Test
    void connectionsAreLimited() throws Exception {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Crowd.class.getName())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(java.getInputStream().readAllBytes(), UTF_8)).contains("one too many: closed");
    }

    static final class Crowd {
        private Crowd() {}

        public static void main(String[] args) throws IOException {
            WebServerTest test = new WebServerTest();
            test.start("", "", true);
            try {
                List<Socket> idle = new ArrayList<>();
                while (idle.size() <= WebServer.CONNECTIONS) {
                    idle.add(test.open(""));
                }
                Socket last = idle.get(WebServer.CONNECTIONS);
                last.setSoTimeout(5000);
                System.out.println("one too many: " + (last.getInputStream().read() < 0 ? "closed" : "answered"));
            } finally {
                test.stop();
            }
        }
    }
}
