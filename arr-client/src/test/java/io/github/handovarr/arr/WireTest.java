package io.github.handovarr.arr;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.ServiceException.Kind;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.SocketEffect;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a scripted server can show. */
class WireTest {
    private final MockWebServer server = new MockWebServer();
    private ArrClient client;

    @BeforeEach
    void start() throws Exception {
        server.start(InetAddress.getLoopbackAddress(), 0);
        client = connect(builder());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private ArrClient.Builder builder() {
        return ArrClient.builder(
                ServiceType.SONARR, "http://user:secret@127.0.0.1:" + server.getPort() + "/tv/", "secret-key");
    }

    private ArrClient connect(ArrClient.Builder builder) throws Exception {
        answer(200, "{'appName':'Sonarr','version':'4.0.19.2979'}");
        answer(200, "[]");
        var connected = builder.build();
        connected.rootFolders();
        server.takeRequest();
        server.takeRequest();
        return connected;
    }

    private void answer(int status, String body) {
        server.enqueue(new MockResponse.Builder()
                .code(status)
                .body(body.replace('\'', '"'))
                .build());
    }

    private void page(String... records) {
        answer(200, "{'records':[" + String.join(",", records) + "],'totalRecords':" + records.length + "}");
    }

    @Test
    void readsAQueueOfUpTo50000Rows() throws Exception {
        page(Collections.nCopies(50_000, "{'id':1}").toArray(String[]::new));
        assertThat(client.queue(false)).hasSize(50_000);
        page(Collections.nCopies(50_001, "{'id':1}").toArray(String[]::new));
        assertFails(Kind.BAD_ANSWER, () -> client.queue(false)).contains("more than 50,000 rows");
    }

    @Test
    void refusesOneRowThatWouldFillTheHeap() {
        page("{'id':1,'statusMessages':[" + "{},".repeat(800_000) + "{}]}");
        assertFails(Kind.BAD_ANSWER, () -> client.queue(false)).contains("128 MiB of memory");
    }

    @Test
    void refusesAnOverlongName() {
        page("{'" + "a".repeat(1_025) + "':1}");
        assertFails(Kind.BAD_ANSWER, () -> client.queue(false)).contains("1 KiB for a name");
    }

    @Test
    void sendsItsCredentialsOnlyInHeaders() throws Exception {
        page();
        assertThat(client.queue(true)).isEmpty();

        var request = server.takeRequest();
        assertThat(request.getTarget())
                .isEqualTo(
                        "/tv/api/v3/queue?page=1&pageSize=1000000&includeEpisode=true&includeUnknownSeriesItems=true");
        assertThat(request.getHeaders().get("X-Api-Key")).isEqualTo("secret-key");
        assertThat(request.getHeaders().get("Authorization")).isEqualTo("Basic dXNlcjpzZWNyZXQ=");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{}",
                "<html>secret",
                "{'totalRecords':0}",
                "{'records':[]}",
                "{'totalRecords':0,'records':null}",
                "{'totalRecords':0,'records':{}}",
                "{'totalRecords':'secret','records':[]}",
                "{'totalRecords':0,'records':[]",
                "{'totalRecords':2,'records':[{'id':1}]}",
                "{'totalRecords':1,'records':[{}]}",
                "{'totalRecords':1,'records':[null]}",
                "{'totalRecords':1,'records':[{'id':1,'seriesId':'secret'}]}",
                "{'totalRecords':1,'records':[{'id':1,'statusMessages':[{'messages':['a'"
            })
    void aSpoiledQueueIsNeverEmpty(String body) {
        answer(200, body);
        assertFails(Kind.BAD_ANSWER, () -> client.queue(false));
    }

    @Test
    void refusesDeepNesting() {
        page("{'id':1,'x':" + "[".repeat(10_000) + "]".repeat(10_000) + "}");
        assertFails(Kind.BAD_ANSWER, () -> client.queue(false)).contains("64 levels");
    }

    @Test
    void unknownFieldsAndValuesDoNoHarm() throws Exception {
        page(
                "{'id':1,'status':'napping','trackedDownloadState':17,'protocol':'SoulseekDownloadProtocol','size':1.5E3,'seriesId':0,'new':{'id':[2]}}",
                "{'id':2,'protocol':'UsenetDownloadProtocol','title':null}");
        var unknown = QueueRow.builder()
                .id(1)
                .title("")
                .status(QueueRow.Status.UNKNOWN)
                .build();

        assertThat(client.queue(false))
                .containsExactly(unknown.withSize(1500), unknown.withId(2).withUsenet(true));
    }

    @Test
    void keepsOnlyTheHistoryThatItAskedFor() throws Exception {
        String rest = "'date':'2026-05-01T10:00:00Z','eventType':'renamed','data':{'downloadUrl':'secret'}}";
        page("{'id':1,'downloadId':'A+&B'," + rest, "{'id':2,'downloadId':'a+&b'," + rest, "{'id':3," + rest);

        assertThat(client.history("A+&B"))
                .singleElement()
                .returns(1L, HistoryRow::id)
                .returns(HistoryRow.Type.OTHER, HistoryRow::type);
        assertThat(server.takeRequest().getUrl().queryParameter("downloadId")).isEqualTo("A+&B");
    }

    @ParameterizedTest
    @CsvSource({
        "400,BAD_ANSWER",
        "401,UNREACHABLE",
        "403,UNREACHABLE",
        "404,NOT_FOUND",
        "408,BAD_ANSWER",
        "500,BAD_ANSWER",
        "502,BAD_ANSWER",
        "503,BAD_ANSWER",
        "504,BAD_ANSWER"
    })
    void saysWhetherAWriteCanHaveHadAnEffect(int status, Kind kind) {
        answer(status, "{'description':'at secret.cs'}");
        answer(200, "{}");
        assertFails(kind, () -> client.markFailed(7));
        assertThat(server.getRequestCount()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nothingMakesAWriteGoTwice(boolean delete) throws Exception {
        var retrying = new OkHttpClient.Builder().addInterceptor(chain -> {
            try {
                return chain.proceed(chain.request());
            } catch (IOException e) {
                return chain.proceed(chain.request());
            }
        });
        var writer = connect(builder().httpClient(retrying.build()));
        server.enqueue(new MockResponse.Builder()
                .onResponseStart(new SocketEffect.CloseSocket())
                .build());
        server.enqueue(
                new MockResponse.Builder().code(503).addHeader("Retry-After", 0).build());
        answer(200, "{}");

        for (int sent = 1; sent <= 2; sent++) {
            assertFails(Kind.NO_ANSWER, delete ? () -> writer.removeRow(7, true) : () -> writer.markFailed(7));
            assertThat(server.getRequestCount()).isEqualTo(4 + sent);
        }
    }

    @Test
    void aRedirectCarriesNothingToAnotherServer() throws Exception {
        try (var other = new MockWebServer()) {
            other.start(InetAddress.getLoopbackAddress(), 0);
            var reader = connect(builder().httpClient(new OkHttpClient()));
            server.enqueue(new MockResponse.Builder()
                    .code(302)
                    .addHeader("Location", "http://127.0.0.1:" + other.getPort() + "/login?secret")
                    .build());

            assertFails(Kind.BAD_ANSWER, () -> reader.queue(false)).contains("redirects", "base_url");
            assertThat(other.getRequestCount()).isZero();
        }
    }

    @Test
    void theTimeoutEndsAReplyThatTrickles() {
        server.enqueue(new MockResponse.Builder()
                .body(" ".repeat(100_000))
                .throttleBody(8, 20, TimeUnit.MILLISECONDS)
                .build());
        assertFails(Kind.NO_ANSWER, builder().timeout(Duration.ofSeconds(1)).build()::status)
                .contains("timeout");
    }

    @Test
    void aProxysNotFoundDeletesNoItem() {
        answer(200, "[]");
        answer(404, "404 page not found");
        assertFails(Kind.UNREACHABLE, () -> client.items(List.of(1L)));
    }

    @Test
    void itemsAreReadWithoutTheListOfCommands() throws Exception {
        answer(404, "");
        answer(200, "[{'id':1,'monitored':true}]");

        assertThat(client.items(List.of(1L))).extracting(Item::id).containsExactly(1L);
    }

    @Test
    void aSeasonSearchCountsForItsEpisodesOnly() throws Exception {
        answer(200, "[{'name':'SeasonSearch','queued':'2026-05-01T10:00:00Z','body':{'seriesId':5,'seasonNumber':1}}]");
        answer(
                200,
                "[{'id':1,'seriesId':5,'seasonNumber':1,'monitored':true,'lastSearchTime':'2026-01-01T00:00:00Z'},"
                        + "{'id':2,'seriesId':5,'seasonNumber':2,'monitored':true},{'id':3,'seriesId':6,'seasonNumber':1,'monitored':true}]");

        assertThat(client.items(List.of(1L, 2L, 3L)))
                .extracting(Item::lastSearch)
                .containsExactly(
                        Optional.of(Instant.parse("2026-05-01T10:00:00Z")), Optional.empty(), Optional.empty());
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 404})
    void waitsForARefreshWithoutFailingOverIt(int lastStatus) throws Exception {
        answer(201, "{'id':9,'status':'queued'}");
        answer(200, "{'id':9,'status':'started'}");
        answer(lastStatus, "{'id':9,'status':'completed'}");

        client.refreshQueue();

        assertThat(server.getRequestCount()).isEqualTo(5);
        assertThat(server.takeRequest().getBody().utf8()).isEqualTo("{\"name\":\"RefreshMonitoredDownloads\"}");
        assertThat(server.takeRequest().getTarget()).isEqualTo("/tv/api/v3/command/9");
    }

    @Test
    void sendsNothingThatWouldMeanEverything() {
        assertFails(Kind.REJECTED, () -> client.search(List.of()));
        assertFails(Kind.REJECTED, () -> client.refreshParent(0));
        assertFails(Kind.REJECTED, () -> client.history(""));
        assertThat(server.getRequestCount()).isEqualTo(2);
    }

    @Test
    void aWriteThatFoundNoServerHadNoEffect() {
        server.close();
        assertFails(Kind.UNREACHABLE, () -> client.markFailed(7)).contains("cannot connect");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'propertyName':'Id','errorMessage':'secret'}]",
                "{'title':'secret','status':400,'errors':{}}",
                ""
            })
    void aRequestThatFailedValidationHadNoEffect(String body) {
        answer(400, body);
        assertFails(Kind.REJECTED, () -> client.removeRow(7, true));
    }

    @Test
    void readsATitleOnlyWhereItHasNoMessages() throws Exception {
        page(
                "{'id':1,'statusMessages':[{'title':'Alone','messages':[]},{'title':'Sample','messages':['Why']},{'title':'Bare'},{}]}");
        assertThat(client.queue(false).get(0).messages()).containsExactly("Alone", "Why", "Bare");
    }
}
