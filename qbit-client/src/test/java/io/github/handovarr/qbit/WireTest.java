package io.github.handovarr.qbit;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.port.ServiceException.Kind;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.SocketEffect;
import okhttp3.OkHttpClient;
import okio.Buffer;
import okio.GzipSink;
import okio.Okio;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a scripted server can show. */
class WireTest {
    private static final String HASH = "a".repeat(40);

    private final MockWebServer server = new MockWebServer();
    private QbitClient client;

    @BeforeEach
    void start() throws Exception {
        server.start(InetAddress.getLoopbackAddress(), 0);
        client = connect(builder());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private String url() {
        return "http://127.0.0.1:" + server.getPort();
    }

    private QbitClient.Builder builder() {
        return QbitClient.builder(url().replace("//", "//user:secret@") + "/qbit/");
    }

    private QbitClient connect(QbitClient.Builder builder) throws Exception {
        server.enqueue(reply(200, "v5.1.4").build());
        var connected = builder.build();
        connected.version();
        assertThat(server.takeRequest().getTarget()).isEqualTo("/qbit/api/v2/app/version");
        return connected;
    }

    private static MockResponse.Builder reply(int status, String body) {
        return new MockResponse.Builder().code(status).body(body.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource({
        "400,REJECTED",
        "404,NOT_FOUND",
        "409,REJECTED",
        "401,UNREACHABLE",
        "408,BAD_ANSWER",
        "500,BAD_ANSWER",
        "502,BAD_ANSWER",
        "503,NO_ANSWER",
        "504,BAD_ANSWER",
        "307,BAD_ANSWER"
    })
    void aWriteIsSentOnceWhateverTheStatus(int status, Kind kind) throws Exception {
        var eager = new OkHttpClient.Builder()
                .authenticator((route, reply) -> reply.request())
                .build();
        var writer = connect(builder().httpClient(eager));
        server.enqueue(reply(status, "secret")
                .addHeader("Retry-After", 0)
                .addHeader("Location", "/login?secret")
                .build());
        server.enqueue(reply(200, "").build());

        assertFails(kind, () -> writer.delete(HASH));

        assertThat(server.getRequestCount()).isEqualTo(3);
        assertThat(server.takeRequest().getBody().utf8()).isEqualTo("hashes=" + HASH + "&deleteFiles=true");
    }

    @Test
    void aConnectionThatDiesIsRetriedForAReadButNotAWrite() throws Exception {
        var dies = new MockResponse.Builder()
                .onResponseStart(new SocketEffect.CloseSocket())
                .build();
        server.enqueue(dies);
        server.enqueue(reply(200, "[]").build());
        server.enqueue(dies);
        server.enqueue(reply(200, "").build());

        assertThat(client.files(HASH)).isEmpty();
        assertFails(Kind.NO_ANSWER, () -> client.addTags(HASH, List.of("x")));
        assertThat(server.getRequestCount()).isEqualTo(4);
    }

    @Test
    void aRedirectIsNamedAndNotFollowed() {
        server.enqueue(reply(302, "")
                .addHeader(
                        "Location",
                        "http://u:secret@127.0.0.1:" + server.getPort() + "/new/api/v2/torrents/info?secret")
                .build());
        assertFails(Kind.UNREACHABLE, client::listing).endsWith("set base_url to " + url() + "/new");
        assertThat(server.getRequestCount()).isEqualTo(2);
    }

    @Test
    void aProxysChallengeUsesUpNoTries() throws Exception {
        for (int i = 0; i < 5; i++) {
            server.enqueue(reply(401, "").addHeader("WWW-Authenticate", "Basic").build());
            assertFails(Kind.UNREACHABLE, client::listing).contains("proxy", "user:password@");
            assertThat(server.takeRequest().getHeaders().get("Authorization")).startsWith("Basic ");
        }
    }

    @Test
    void aListingNeedsTheStateOfTheLine() throws Exception {
        server.enqueue(reply(200, "[]").build());
        server.enqueue(
                reply(200, "{'connection_status':'disconnected','dl_info_speed':1,'up_info_speed':2,'dl_rate_limit':3}")
                        .build());
        assertThat(client.listing()).isEqualTo(new Listing(List.of(), new Transfer(false, 1, 2, 3)));

        server.enqueue(reply(200, "[]").build());
        server.enqueue(reply(200, "{}").build());
        assertFails(Kind.BAD_ANSWER, client::listing);
    }

    @Test
    void aCutOffListingIsUnavailable() {
        server.enqueue(reply(200, "[]" + " ".repeat(100))
                .onResponseBody(new SocketEffect.CloseSocket())
                .build());
        assertFails(Kind.NO_ANSWER, client::listing);
    }

    @Test
    void privacyIsNeverGuessed() {
        server.enqueue(reply(200, "{'total_size':5}").build());
        server.enqueue(reply(200, "[]").build());
        assertFails(Kind.BAD_ANSWER, () -> client.isPrivate(HASH)).contains("4.5.1");
    }

    @ParameterizedTest
    @CsvSource({"0,STOP,false", "1,REMOVE,true", "2,SUPER_SEED,false", "3,REMOVE_WITH_FILES,true", "9,UNKNOWN,false"})
    void readsTheShareLimitAction(int number, Preferences.ShareLimitAction action, boolean removes) throws Exception {
        server.enqueue(
                reply(200, "{'max_ratio_act':" + number + ",'max_inactive_seeding_time_enabled':true,'scan_dirs':{}}")
                        .build());
        var preferences = client.preferences();
        assertThat(preferences.shareLimitAction()).isEqualTo(action);
        assertThat(action.removes()).isEqualTo(removes);
        assertThat(preferences.globalLimitsEnabled()).isTrue();
    }

    @Test
    void refusesAReplyThatUnpacksPastTheLimit() throws Exception {
        var packed = new Buffer();
        try (var gzip = Okio.buffer(new GzipSink(packed))) {
            gzip.writeUtf8("[");
            byte[] mebibyte = new byte[1 << 20];
            Arrays.fill(mebibyte, (byte) ' ');
            for (int i = 0; i < 257; i++) {
                gzip.write(mebibyte);
            }
            gzip.writeUtf8("]");
        }
        server.enqueue(new MockResponse.Builder()
                .addHeader("Content-Encoding", "gzip")
                .body(packed)
                .build());
        assertFails(Kind.BAD_ANSWER, client::listing).contains("256 MiB");
    }

    @Test
    void refusesAListThatWouldFillTheHeap() {
        String entry = "{\"index\":0,\"name\":\"a\",\"size\":1,\"priority\":1,\"progress\":0}";
        server.enqueue(
                reply(200, "[" + (entry + ",").repeat(350_000) + entry + "]").build());
        assertFails(Kind.BAD_ANSWER, () -> client.files(HASH)).contains("128 MiB of memory");
    }

    @Test
    void countsTheTagsOfAListingTowardThatLimit() {
        String tags = IntStream.range(0, 50_000).mapToObj(n -> "#." + n).collect(Collectors.joining(","));
        String entry = "{\"hash\":\"a\",\"state\":\"stalledUP\",\"added_on\":1,\"tags\":\"" + tags + "\"}";
        String listing = IntStream.range(0, 30)
                .mapToObj(n -> entry.replace("#", "" + n))
                .collect(Collectors.joining(",", "[", "]"));
        server.enqueue(reply(200, listing).build());
        assertFails(Kind.BAD_ANSWER, client::listing).contains("128 MiB of memory");
    }

    @Test
    void refusesAnOverlongName() {
        server.enqueue(reply(200, "[{\"" + "a".repeat(1_025) + "\":1}]").build());
        assertFails(Kind.BAD_ANSWER, client::listing).contains("1 KiB for a name");
    }

    @Test
    void refusesAKeyThatWouldLeakThroughAnError() {
        assertThatThrownBy(() -> builder().apiKey("secret\u200b"))
                .hasMessageContaining("api_key")
                .message()
                .doesNotContain("secret");
    }
}
