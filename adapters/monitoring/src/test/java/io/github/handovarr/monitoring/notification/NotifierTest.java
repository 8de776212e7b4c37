package io.github.handovarr.monitoring.notification;

import static io.github.handovarr.monitoring.Samples.NOW;
import static io.github.handovarr.monitoring.Samples.REORDER;
import static io.github.handovarr.monitoring.Samples.await;
import static io.github.handovarr.monitoring.Samples.decision;
import static io.github.handovarr.monitoring.Samples.hash;
import static io.github.handovarr.monitoring.Samples.parse;
import static io.github.handovarr.monitoring.Samples.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.monitoring.AttentionGroup;
import io.github.handovarr.monitoring.RecordingLogger;
import io.github.handovarr.monitoring.Samples;
import io.github.handovarr.monitoring.ServiceNames;
import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class NotifierTest {
    private static final OkHttpClient HTTP =
            new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).build();

    private final RecordingLogger log = new RecordingLogger();
    private final List<JsonNode> bodies = new CopyOnWriteArrayList<>();
    private final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
    private HttpServer receiver;
    private String type = "webhook";
    private String url = "http://me:s3cret@HOST/hook/s3cret?key=s3cret";
    private Map<String, String> options = Map.of("token", "1:s3cret", "chat_id", "-5", "user", "u-s3cret");
    private Set<String> wanted = Set.of(
            "handed_off",
            "removed",
            "followed_up",
            "withdrawn",
            "overdue",
            "guard",
            "failed",
            "attention",
            "service_down",
            "service_up");
    private Ledger ledger = Ledger.empty();

    private Notifier webhook(HttpHandler reply, Duration flushTime) throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            bodies.add(body.startsWith("{") ? parse(body) : new TextNode(body));
            requests.add(exchange);
            reply.handle(exchange);
        });
        receiver.start();
        return notifier(url.replace("HOST", "127.0.0.1:" + receiver.getAddress().getPort()), flushTime);
    }

    private Notifier notifier(String address, Duration flushTime) {
        var target = new NotificationTarget("Hook", type, address, options, wanted);
        return new Notifier(List.of(target), HTTP, Duration.ofMinutes(10), () -> ledger, log.logger(), flushTime);
    }

    private void send(HttpHandler reply, CycleReport... reports) throws IOException {
        try (Notifier webhook = webhook(reply, Duration.ofMinutes(1))) {
            Arrays.stream(reports).forEach(webhook::reported);
        }
    }

    private static HttpHandler answer(int status, String... headers) {
        return exchange -> {
            for (int i = 0; i < headers.length; i += 2) {
                exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
            }
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        };
    }

    private static CycleReport many(int count, Reason reason) {
        return report(LongStream.range(0, count)
                .mapToObj(id -> decision(id, "Film " + id + "x".repeat(100), reason))
                .toArray(Decision[]::new));
    }

    private List<String> events(String field) {
        return bodies.stream()
                .flatMap(body -> body.findValuesAsText(field).stream())
                .toList();
    }

    @AfterEach
    void theUrlIsNeverLogged() {
        if (receiver != null) {
            receiver.stop(0);
        }
        assertThat(String.join("\n", log.lines())).doesNotContain("s3cret", "127.0.0.1");
    }

    @Test
    void oneBodySuitsAppriseDiscordAndSlack() throws IOException {
        send(answer(204), report(decision(1, "Laurel & Hardy", Reason.HANDED_OFF)));
        assertThat(bodies).containsExactly(parse("""
                {"title": "Handovarr", "body": "“Laurel & Hardy”: handed off to the cleaner — remove_stalled, Sonarr", "type": "info", "format": "text",
                 "content": "`Laurel & Hardy`: handed off to the cleaner — remove_stalled, Sonarr", "flags": 4, "allowed_mentions": {"parse": []},
                 "text": "“Laurel &amp; Hardy”: handed off to the cleaner — remove_stalled, Sonarr", "mrkdwn": false, "unfurl_links": false,
                 "events": [{"kind": "handed_off", "reason": "handed_off", "job": "remove_stalled",
                             "hash": "abcdef0000000000000000000000000000000001", "title": "Laurel & Hardy", "downloads": 1}]}
                """));
        assertThat(requests.get(0).getRequestURI()).hasToString("/hook/s3cret?key=s3cret");
        assertThat(requests.get(0).getRequestHeaders().getFirst("Content-Type")).isEqualTo("application/json");
        assertThat(requests.get(0).getRequestHeaders().getFirst("Authorization"))
                .isEqualTo("Basic bWU6czNjcmV0");
    }

    @Test
    void postsOnlyNews() throws IOException {
        send(
                answer(200),
                report(Arrays.stream(Reason.values())
                        .map(reason -> decision(1, "Old", reason).withChanged(false))
                        .toArray(Decision[]::new)),
                report(Arrays.stream(Reason.values())
                        .map(reason -> decision(1, "New", reason))
                        .toArray(Decision[]::new)));
        assertThat(events("kind"))
                .containsOnly("handed_off", "removed", "followed_up", "withdrawn", "overdue", "guard", "failed");
        assertThat(events("body")).allMatch(body -> body.startsWith("“New”"));
    }

    @Test
    void aTitleCannotMentionLinkOrMarkUp() throws IOException {
        String title =
                "@everyone <!channel> <@&1> [a](https://x.example/p) www.x.example **b** _i_ __u__ ~s~ ||h|| `c` :x:\n# H"
                        + REORDER;
        send(
                answer(204),
                report(
                        decision(1, title, Reason.RECOVERED).withDetail(title),
                        decision(2, "x".repeat(9000), Reason.OVERDUE).withDetail("y".repeat(9000))));
        assertThat(bodies.get(0).get("content").asText()).matches("`@everyone[^`\\n]+`[^`@<]+");
        for (String field : List.of("body", "text")) {
            assertThat(bodies.get(0).get(field).asText())
                    .contains("everyone", "example")
                    .doesNotContain(
                            "@", "<", ">", "[", "://", ".example", "*", "_i", "__", "~", "|", "`", ":x", "\n", REORDER);
            assertThat(bodies.get(1).get(field).asText()).hasSizeLessThan(2000);
        }
    }

    @Test
    void aGuardIsOneMessageAndTheLimitDoesNotNag() throws IOException {
        CycleReport limit = many(3, Reason.ACTION_LIMIT);
        CycleReport nextDay =
                new CycleReport(NOW.plus(Duration.ofHours(25)), limit.decisions(), List.of(), List.of(), List.of());
        send(answer(204), many(40, Reason.DISCONNECTED), limit, limit, limit, nextDay);
        assertThat(events("reason")).containsExactly("disconnected", "action_limit", "action_limit");
        assertThat(bodies.get(0).get("body").asText()).contains("and 39 more", Reason.DISCONNECTED.next());
        assertThat(bodies.get(0).get("type").asText()).isEqualTo("warning");
    }

    @Test
    void aBacklogFromBeforeARestartIsNotAnnouncedAgain() throws IOException {
        send(
                answer(204),
                report(
                        decision(1, "Old", Reason.ACTION_LIMIT).withChanged(false),
                        decision(2, "New", Reason.ACTION_LIMIT)));
        assertThat(bodies).isEmpty();
    }

    @Test
    void aBurstSurvivesRateLimitsInOrderAndOnce() throws IOException {
        AtomicInteger count = new AtomicInteger();
        send(
                exchange -> {
                    boolean limited = count.incrementAndGet() > 5 && count.get() % 2 == 0;
                    if (limited) {
                        bodies.remove(bodies.size() - 1);
                    }
                    answer(limited ? 429 : 204, "Retry-After", "0.05").handle(exchange);
                },
                many(25, Reason.HANDED_OFF));
        assertThat(events("hash"))
                .isEqualTo(LongStream.range(0, 25).mapToObj(Samples::hash).toList());
        assertThat(events("content")).hasSizeLessThan(25).allMatch(content -> content.length() <= 2000);
        assertThat(log.lines()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 307, 401, 408, 500, 503})
    void nothingElseIsRepeatedOrRedirected(int status) throws IOException {
        send(answer(status, "Location", "/elsewhere", "Retry-After", "0"), many(2, Reason.HANDED_OFF));
        assertThat(events("hash")).containsExactly(hash(0), hash(1));
        assertThat(log.lines()).singleElement().asString().startsWith("WARN").contains("HTTP " + status);
    }

    @Test
    void aLostReplyIsNotRepeatedAndRecoveryIsLogged() throws IOException {
        send(
                exchange -> {
                    if (bodies.size() == 2) {
                        throw new IOException("drops the connection");
                    }
                    answer(204).handle(exchange);
                },
                many(3, Reason.HANDED_OFF));
        assertThat(events("hash")).containsExactly(hash(0), hash(1), hash(2));
        assertThat(log.lines()).hasSize(2).endsWith("INFO Hook works again");
    }

    @Test
    void aSilentReceiverBlocksNeitherACycleNorClose() throws Exception {
        try (Notifier webhook = webhook(exchange -> {}, Duration.ofMillis(50))) {
            webhook.reported(many(1, Reason.HANDED_OFF));
            await(() -> !requests.isEmpty());
            webhook.reported(many(DeliveryQueue.QUEUE_LIMIT + 100, Reason.HANDED_OFF));
        }
        assertThat(log.lines())
                .containsExactly(
                        "WARN Hook is 500 messages behind, so new ones are dropped",
                        "WARN Stopping with messages unsent for Hook: 501");
    }

    @Test
    void aBadUrlIsNamedByItsNameAlone() {
        assertThatThrownBy(() -> notifier("discord://s3cret", Duration.ZERO))
                .hasMessageContaining("Hook")
                .hasMessageNotContaining("s3cret");
    }

    private static HttpHandler reply(int status, String contentType, String body) {
        return exchange -> {
            exchange.getResponseHeaders().add("Content-Type", contentType);
            exchange.sendResponseHeaders(status, status == 204 ? -1 : 0);
            if (status != 204) {
                exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
            }
            exchange.close();
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ntfy     | /topic      | /topic                   | Authorization: Bearer 1:s3cret | "TEXT"
            gotify   | /gotify/    | /gotify/message          | X-Gotify-Key: 1:s3cret | {"title": "Handovarr", "message": "TEXT", "priority": 5}
            telegram | /           | /bot1:s3cret/sendMessage | Content-Type: application/json | {"chat_id": "-5", "text": "TEXT", "parse_mode": "HTML", "link_preview_options": {"is_disabled": true}}
            discord  | /w?thread_id=7 | /w?thread_id=7&wait=true | Content-Type: application/json | {"content": "TEXT", "flags": 4, "allowed_mentions": {"parse": []}}
            slack    | /services/x | /services/x              | Content-Type: application/json | {"text": "TEXT", "mrkdwn": false, "unfurl_links": false}
            apprise  | /notify/key | /notify/key              | Content-Type: application/json | {"title": "Handovarr", "body": "TEXT", "type": "info", "format": "text"}
            pushover | /1/messages.json | /1/messages.json    | Content-Type: application/x-www-form-urlencoded | "token=1:s3cret&user=u-s3cret&title=Handovarr&message=TEXT"
            """)
    void eachServiceGetsItsOwnRequest(String service, String path, String uri, String header, String body)
            throws IOException {
        type = service;
        url = "http://HOST" + path;
        send(answer(200), report(decision(1, "Amélie.2001.<b>&\r\nClick: @all", Reason.HANDED_OFF)));

        JsonNode got = service.equals("pushover")
                ? new TextNode(URLDecoder.decode(bodies.get(0).asText(), StandardCharsets.UTF_8))
                : bodies.get(0);
        String title = switch (service) {
            case "telegram" -> "<code>Amélie.2001.&lt;b&gt;&amp; Click: @all</code>";
            case "discord" -> "`Amélie.2001.<b>& Click: @all`";
            case "slack" -> "“Amélie.2001.&lt;b&gt;&amp; Click: @all”";
            case "apprise" -> "“Amélie․2001․‹b›& Click: ＠all”";
            default -> "“Amélie.2001.<b>& Click: @all”";
        };
        String text = title + ": " + Reason.HANDED_OFF.text() + " — remove_stalled, Sonarr";
        assertThat(got).isEqualTo(parse(body.replace("TEXT", text)));
        assertThat(requests.get(0).getRequestURI()).hasToString(uri);
        assertThat(requests.get(0).getRequestHeaders().get(header.split(": ", 2)[0]))
                .containsExactly(header.split(": ", 2)[1]);
        assertThat(requests.get(0).getRequestHeaders().get("Click")).isNull();
        assertThat(log.lines()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"telegram, /bot1:s3cret/sendMessage?chat_id=-5", "gotify, /message?token=s3cret"})
    void aWholeEndpointIsUsedAsItIs(String service, String path) throws IOException {
        type = service;
        url = "http://HOST" + path;
        options = Map.of();
        send(answer(200), many(1, Reason.HANDED_OFF));
        assertThat(requests.get(0).getRequestURI()).hasToString(path);
        assertThat(bodies.get(0).path("chat_id").asText("-5")).isEqualTo("-5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            apprise  | /notify/key | 204 | text/plain       | ''             | sent nothing
            webhook  | /notify/key | 204 | text/plain       | ''             | sent nothing
            apprise  | /notify/key | 424 | text/plain       | s3cret         | could not reach
            pushover | /           | 429 | application/json | {"status": 0}  | used up
            pushover | /           | 200 | application/json | {"status": 0}  | sent nothing
            telegram | /           | 200 | application/json | {"ok": false}  | sent nothing
            telegram | /           | 400 | application/json | {"description": "s3cret"} | chat_id
            ntfy     | /topic      | 200 | text/html        | <p>s3cret      | web page
            ntfy     | /topic      | 401 | application/json | {"code": 40101} | token
            ntfy     | /topic      | 429 | application/json | {"code": 42908} | used up
            ntfy     | /topic      | 429 | application/json | {"code": 42909} | failed logins
            gotify   | /           | 400 | application/json | {"errorCode": 400} | application
            slack    | /           | 410 | text/html        | channel_is_archived | archived
            """)
    void aRefusalIsExplainedAndNotRepeated(
            String service, String path, int status, String media, String body, String meaning) throws IOException {
        type = service;
        url = "http://HOST" + path;
        send(reply(status, media, body), many(1, Reason.HANDED_OFF));
        assertThat(requests).hasSize(1);
        assertThat(log.lines()).singleElement().asString().contains("WARN", "HTTP " + status, meaning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            telegram | {"ok": false, "parameters": {"retry_after": 7}} | 7
            discord  | {"retry_after": 0.25}                          | 0.25
            ntfy     | limit reached                                  | 0
            """)
    void theTimeToWaitIsReadFromTheBody(String service, String body, double seconds) throws IOException {
        send(reply(429, "application/json", body));
        String address = "http://127.0.0.1:" + receiver.getAddress().getPort();
        DeliveryResult answer =
                Notifier.test(new NotificationTarget("Hook", service, address, options, Set.of()), HTTP);
        assertThat(answer.taken()).isFalse();
        assertThat(answer.retryAfter()).hasValue(seconds);
    }

    @ParameterizedTest
    @CsvSource({"discord, /w, 1", "webhook, /api/webhooks/1/s3cret, 1", "webhook, /hook, 3"})
    void discordGetsNothingMoreAfterA404(String service, String path, int posts) throws IOException {
        type = service;
        url = "http://HOST" + path;
        send(answer(404), many(3, Reason.HANDED_OFF));
        assertThat(requests).hasSize(posts);
        assertThat(log.lines())
                .singleElement()
                .asString()
                .contains(posts == 1 ? "until the config is reloaded" : "404");
    }

    @Test
    void aLongWaitIsHonouredAndLogged() throws Exception {
        type = "discord";
        try (Notifier notifier = webhook(answer(429, "Retry-After", "1800"), Duration.ZERO)) {
            notifier.reported(many(2, Reason.HANDED_OFF));
            await(() -> !log.lines().isEmpty());
        }
        assertThat(requests).hasSize(1);
        assertThat(log.lines())
                .containsExactly(
                        "WARN Hook asks for fewer messages, so they are delayed. The next try is in 1800 s",
                        "WARN Stopping with messages unsent for Hook: 2");
    }

    @Test
    void joinedMessagesStayWithinNtfysBytes() throws IOException {
        type = "ntfy";
        send(
                exchange -> answer(bodies.size() == 1 ? 429 : 200, "Retry-After", "0.2")
                        .handle(exchange),
                report(LongStream.range(0, 20)
                        .mapToObj(id -> decision(id, "映".repeat(300), Reason.HANDED_OFF))
                        .toArray(Decision[]::new)));
        assertThat(bodies.stream().skip(1).flatMap(body -> body.asText().lines()))
                .hasSize(20);
        assertThat(bodies).allMatch(body -> body.asText().getBytes(StandardCharsets.UTF_8).length < 4096);
    }

    @Test
    void aDownloadIsSettledOnceAndNotAgainAfterARestart() throws IOException {
        wanted = Set.of("settled");
        ledger = ledger.withHandoffs(Map.of(1L, Samples.finished(1, "Old")));
        try (Notifier notifier = webhook(answer(200), Duration.ofMinutes(1))) {
            ledger = Ledger.builder()
                    .from(ledger)
                    .putHandoffs(2L, Samples.finished(2, "New"))
                    .build();
            notifier.reported(report());
            notifier.reported(report());
        }
        assertThat(events("body"))
                .singleElement()
                .asString()
                .containsSubsequence("“New”", "stalled", "removed by the cleaner", "blocklisted");
    }

    @Test
    void aTargetHearsOnlyOfItsEvents() throws IOException {
        wanted = Set.of("overdue");
        send(answer(200), many(1, Reason.HANDED_OFF), many(1, Reason.OVERDUE), Samples.listed(Samples.stuck()));
        assertThat(events("kind")).containsExactly("overdue");
    }

    @ParameterizedTest
    @CsvSource({"DDUU, ''", "DDD, service_down", "DDDDDUUDDU, service_down service_up"})
    void anOutageOfThreeCyclesAndItsEndAreToldOnceAlthoughEachCycleIsANewProcess(String cycles, String told)
            throws IOException {
        send(answer(200));
        Instant at = NOW;
        for (int i = 0; i < cycles.length(); i++) {
            char cycle = cycles.charAt(i);
            at = at.plusSeconds(595);
            try (Notifier notifier =
                    notifier("http://127.0.0.1:" + receiver.getAddress().getPort(), Duration.ofMinutes(1))) {
                var next = Ledger.builder().cycleAt(at);
                if (cycle == 'D') {
                    next.putOutages(Samples.SONARR, "refused")
                            .addDownSince(ledger.downSince().stream()
                                    .findFirst()
                                    .orElse(new Ledger.Down(Samples.SONARR, at)));
                }
                ledger = next.build();
                notifier.reported(Samples.services(
                        cycle == 'D' ? Samples.down(Samples.SONARR, "refused") : Samples.up(Samples.SONARR)));
            }
        }
        assertThat(String.join(" ", events("kind"))).isEqualTo(told);
    }

    @Test
    void aLedgerThatCannotBeSavedAndItsReturnAreToldOnce() throws IOException {
        wanted = Set.of("failed");
        try (Notifier notifier = webhook(answer(200), Duration.ofMinutes(1))) {
            notifier.idle();
            for (int cycle = 0; cycle < 3; cycle++) {
                notifier.reported(report());
                notifier.failed(new LedgerException("Cannot save /home/s3cret/ledger.db", new IOException()));
            }
            notifier.idle();
            notifier.idle();
            notifier.failed(new IllegalStateException("s3cret"));
        }
        assertThat(events("reason")).containsExactly("ledger_failed", "working_again", "cycle_failed");
        assertThat(events("type")).containsExactly("warning", "info", "warning");
        assertThat(events("body").get(0)).contains("cannot save its ledger", "free space");
        assertThat(bodies.toString()).doesNotContain("s3cret");
    }

    /** A dot inside a word gives way to a look-alike, and such a key would not work in a config. */
    @Test
    void theKeysThatAdviceNamesCanBeCopied() {
        assertThat(Reason.values()).allSatisfy(reason -> {
            var stuck = new Attention(decision(1, "Film", reason).download(), "Film", reason, "", NOW, 0, true);
            assertThat(Notification.of(new AttentionGroup(List.of(stuck))).text()
                            + Notification.of(decision(1, "Film", reason), 2, new ServiceNames(List.of()))
                                    .text())
                    .doesNotContain("․", "∶", "ˍ", "…");
        });
    }

    @Test
    void oneCauseThatNeedsAttentionIsOneMessage() throws IOException {
        send(answer(204), Samples.listed(Samples.stuck()));
        assertThat(events("kind")).containsExactly("attention", "attention");
        assertThat(events("reason")).containsExactly("system_fault", "needs_person");
        assertThat(events("downloads")).containsExactly("40", "1");
        assertThat(events("type")).containsOnly("warning");
        assertThat(events("body").get(0))
                .contains("“Film0” and 39 more need attention", "Not enough free space", "disk space");
        assertThat(events("body").get(1)).doesNotContain("<", "\033");
    }
}
