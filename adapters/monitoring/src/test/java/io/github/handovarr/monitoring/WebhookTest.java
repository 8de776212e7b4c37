package io.github.handovarr.monitoring;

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
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class WebhookTest {
    private static final OkHttpClient HTTP =
            new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).build();

    private final RecordingLogger log = new RecordingLogger();
    private final List<JsonNode> bodies = new CopyOnWriteArrayList<>();
    private final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
    private HttpServer receiver;

    private Webhook webhook(HttpHandler reply, Duration flushTime) throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            bodies.add(parse(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8)));
            requests.add(exchange);
            reply.handle(exchange);
        });
        receiver.start();
        String url = "http://me:s3cret@127.0.0.1:" + receiver.getAddress().getPort() + "/hook/s3cret?key=s3cret";
        return new Webhook(WebhookSender.start(url, HTTP, log.logger(), flushTime));
    }

    private void send(HttpHandler reply, CycleReport... reports) throws IOException {
        try (Webhook webhook = webhook(reply, Duration.ofMinutes(1))) {
            Arrays.stream(reports).forEach(webhook);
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
                {"title": "Handovarr", "body": "“Laurel & Hardy”: handed off: tagged for the cleaner — remove_stalled, Sonarr", "type": "info", "format": "text",
                 "content": "“Laurel & Hardy”: handed off: tagged for the cleaner — remove_stalled, Sonarr", "flags": 4, "allowed_mentions": {"parse": []},
                 "text": "“Laurel &amp; Hardy”: handed off: tagged for the cleaner — remove_stalled, Sonarr", "mrkdwn": false, "unfurl_links": false,
                 "events": [{"kind": "handed_off", "reason": "handed_off", "job": "remove_stalled",
                             "hash": "abcdef0000000000000000000000000000000001", "downloads": 1}]}
                """));
        assertThat(requests.get(0).getRequestURI()).hasToString("/hook/s3cret?key=s3cret");
        assertThat(requests.get(0).getRequestHeaders().getFirst("Content-Type")).isEqualTo("application/json");
        assertThat(requests.get(0).getRequestHeaders().getFirst("Authorization"))
                .isEqualTo("Basic bWU6czNjcmV0");
    }

    @Test
    void postsOnlyNewsOfTheSixKinds() throws IOException {
        send(
                answer(200),
                report(Arrays.stream(Reason.values())
                        .map(reason -> decision(1, "Old", reason).withChanged(false))
                        .toArray(Decision[]::new)),
                report(Arrays.stream(Reason.values())
                        .map(reason -> decision(1, "New", reason))
                        .toArray(Decision[]::new)));
        assertThat(events("kind"))
                .containsOnly("handed_off", "removed", "followed_up", "withdrawn", "overdue", "guard");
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
        for (String field : List.of("body", "content", "text")) {
            assertThat(bodies.get(0).get(field).asText())
                    .contains("everyone", "example")
                    .doesNotContain(
                            "@", "<", ">", "[", "://", ".example", "*", "_i", "__", "~", "|", "`", ":x", "\n", REORDER);
            assertThat(bodies.get(1).get(field).asText()).hasSizeLessThan(WebhookBody.TEXT_LIMIT);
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
        assertThat(events("content"))
                .hasSizeLessThan(25)
                .allMatch(content -> content.length() <= WebhookBody.TEXT_LIMIT);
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
        assertThat(log.lines()).hasSize(2).endsWith("INFO The webhook works again");
    }

    @Test
    void aSilentReceiverBlocksNeitherACycleNorClose() throws Exception {
        try (Webhook webhook = webhook(exchange -> {}, Duration.ofMillis(50))) {
            webhook.accept(many(1, Reason.HANDED_OFF));
            await(() -> !requests.isEmpty());
            webhook.accept(many(WebhookSender.QUEUE_LIMIT + 100, Reason.HANDED_OFF));
        }
        assertThat(log.lines())
                .containsExactly(
                        "WARN The webhook is 500 messages behind, so new ones are dropped",
                        "WARN Stopping with 501 unsent messages for the webhook");
    }

    @Test
    void aBadUrlIsNamedByItsKeyAlone() {
        assertThatThrownBy(() -> new Webhook("discord://s3cret", HTTP))
                .hasMessageContaining("general.webhook_url")
                .hasMessageNotContaining("s3cret");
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
