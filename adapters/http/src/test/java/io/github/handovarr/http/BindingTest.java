package io.github.handovarr.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import retrofit2.Call;
import retrofit2.http.GET;

/** How replies are bound and limited. The clients' own tests show that a write is sent once. */
class BindingTest {
    record Entry(@Required long id, String name, List<String> notes, Optional<Boolean> flag) {}

    /** No other test binds it, so Jackson first meets it while a sink is at work. */
    record Fresh(long id, String name) {}

    interface Api {
        @GET("entries")
        Call<Streamed<Fresh>> fresh();

        @GET("entries")
        Call<List<Entry>> bound();

        @GET("entries")
        Call<Streamed<Entry>> streamed();
    }

    private final MockWebServer server = new MockWebServer();
    private Http http;
    private Api api;

    @BeforeEach
    void start() throws Exception {
        server.start(InetAddress.getLoopbackAddress(), 0);
        http = new Http("http://127.0.0.1:" + server.getPort());
        api = http.create(
                Api.class, "", new Options().timeout(Duration.ofMinutes(1)), chain -> chain.proceed(chain.request()));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private void answer(String json) {
        server.enqueue(new MockResponse.Builder().body(json.replace('\'', '"')).build());
    }

    private List<Entry> bound() throws ServiceException {
        return http.body(Http.send(api.bound()));
    }

    @Test
    void whatIsAbsentOrNullIsEmpty() throws Exception {
        answer("[{'id':1},{'id':1,'name':null,'notes':null,'flag':null,'new':{'id':2}}]");
        assertThat(bound()).hasSize(2).containsOnly(new Entry(1, "", List.of(), Optional.empty()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "[{}]|a valid id",
                "[{'id':null}]|a valid id",
                "[{'id':'secret'}]|a valid id",
                "[{'id':1,'flag':'true'}]|a valid flag",
                "[{'id':1,'name':{'secret':1}}]|a valid name",
                "[null]|list or object",
                "[] []|list or object",
                "null|any content",
                "[{'id':1,secret|not JSON",
                "<html>secret|not JSON"
            })
    void aBadReplyIsNamedAndNeverQuoted(String json, String hint) {
        answer(json);
        assertThatThrownBy(this::bound)
                .hasFieldOrPropertyWithValue("kind", Kind.BAD_ANSWER)
                .hasNoCause()
                .hasMessageContaining(hint)
                .hasMessageNotContaining("secret");
    }

    @Test
    void aConnectionThatBreaksInsideAListIsNoAnswer() {
        server.enqueue(new MockResponse.Builder()
                .body("[{\"id\":1" + " ".repeat(100) + "}]")
                .onResponseBody(new SocketEffect.CloseSocket())
                .build());
        assertThatThrownBy(this::bound).hasFieldOrPropertyWithValue("kind", Kind.NO_ANSWER);
    }

    @Test
    void onlyWhatIsKeptCountsTowardTheLimitOnMemory() throws Exception {
        String texts = "[" + ("'" + "a".repeat(16) + "',").repeat(1_700_000) + "'']";
        answer("[{'skipped':" + texts + ",'id':1}]");
        assertThat(bound()).hasSize(1);

        answer("[{'notes':" + texts + ",'id':1}]");
        assertThatThrownBy(this::bound).hasMessageContaining("128 MiB of memory");
    }

    @Test
    void aSinkSaysWhatItKeeps() throws Exception {
        answer("[{'id':1},{'id':2}]");
        assertThat(http.body(Http.send(api.streamed()))
                        .read(Streamed.Entries.class, (entry, bytes) -> 60L << 20)
                        .count())
                .isEqualTo(2);

        answer("[{'id':1},{'id':2},{'id':3}]");
        assertThatThrownBy(() ->
                        http.body(Http.send(api.streamed())).read(Streamed.Entries.class, (entry, bytes) -> 60L << 20))
                .hasMessageContaining("128 MiB of memory");
    }

    @Test
    void whatASinkKeptIsFreedAfterwards() throws Exception {
        answer("[{'id':1}]");
        var kept = new WeakReference<>(collect());
        for (int tries = 0; tries < 20 && kept.get() != null; tries++) {
            System.gc();
        }
        assertThat(kept.get()).isNull();
    }

    private List<Fresh> collect() throws ServiceException {
        var entries = new ArrayList<Fresh>();
        http.body(Http.send(api.fresh())).read(Streamed.Entries.class, (entry, bytes) -> {
            entries.add(entry);
            return bytes;
        });
        return entries;
    }

    private static final class Options extends ConnectionOptions<Options> {
        @Override
        protected Options self() {
            return this;
        }
    }
}
