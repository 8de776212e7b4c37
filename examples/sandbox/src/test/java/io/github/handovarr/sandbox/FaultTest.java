package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaultTest extends ArrFixture {
    @Test
    void aLostRequestHasNoEffectAndALostReplyHas() {
        var download = arr.grab("A");
        arr.on("POST", "history/failed").once().loseRequest();
        assertThatThrownBy(() -> markFailed(download)).isInstanceOf(UncheckedIOException.class);
        assertThat(arr.blocklist()).isEmpty();
        arr.on("POST", "history/failed").once().loseReply();
        assertThatThrownBy(() -> markFailed(download)).isInstanceOf(UncheckedIOException.class);
        assertThat(arr.blocklist()).hasSize(1);
        assertThat(markFailed(download)).isEqualTo(200);
        assertThat(arr.writes()).hasSize(3);
    }

    @Test
    void hooksRunOnEitherSideOfTheEffect() {
        var seen = new CopyOnWriteArrayList<Integer>();
        Runnable look = () -> seen.add(arr.blocklist().size());
        arr.on("*", "*").when(Request::isWrite).before(look).after(look);
        get("queue");
        markFailed(arr.grab("A"));
        assertThat(seen).containsExactly(0, 1);
    }

    @Test
    void repliesCanBeWrongOrCutOff() {
        arr.on("GET", "queue").skip(1).once().status(502);
        arr.on("GET", "health").html();
        arr.on("GET", "history").cutOff();
        assertThat(IntStream.range(0, 3).map(n -> arr.call("GET", "queue", "").status()))
                .containsExactly(200, 502, 200);
        assertThat(arr.call("GET", "health", "").body()).startsWith("<!doctype");
        assertThatThrownBy(() -> get("history")).isInstanceOf(UncheckedIOException.class);
        arr.clearFaults();
        assertThat(records("history")).isEmpty();
    }

    @Test
    void aHangLastsUntilItIsClearedAndBlocksNothingElse() throws InterruptedException {
        var download = arr.grab("A");
        var hang = arr.on("POST", "*").hang();
        var failure = new CopyOnWriteArrayList<Throwable>();
        var caller = new Thread(() -> markFailed(download));
        caller.setUncaughtExceptionHandler((thread, e) -> failure.add(e));
        caller.start();
        Await.until("the hang", () -> hang.hits() == 1);
        assertThat(records("queue")).hasSize(1);
        assertThat(caller.isAlive()).isTrue();
        hang.clear();
        caller.join();
        assertThat(failure).singleElement().isInstanceOf(UncheckedIOException.class);
        assertThat(arr.blocklist()).isEmpty();
    }

    @Test
    void anOutageEnds() {
        arr.down();
        assertThatThrownBy(() -> get("queue")).isInstanceOf(UncheckedIOException.class);
        arr.up();
        assertThat(records("queue")).isEmpty();
    }

    @Test
    void theLogHoldsOnlyWhatTheProgramUnderTestSent() {
        qbit.add(Release.of("A").tags("cleanup-ready", "cleanup-ready-public"));
        qbit.on("POST", "torrents/delete").status(500);
        assertThat(new Cleaner(qbit).run()).hasSize(1);
        Calls.login(qbit.url(), Qbit.PASSWORD);
        assertThat(qbit.reads()).extracting(Request::path).containsExactly("/api/v2/auth/login");
        assertThat(qbit.writes()).isEmpty();

        qbit.clearRequests();
        qbit.logRequests(false);
        Calls.version(qbit.url());
        assertThat(qbit.requests()).isEmpty();
    }
}
