package io.github.handovarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.handovarr.internal.engine.Scheduler;
import io.github.handovarr.internal.engine.ThreadScheduler;
import io.github.handovarr.internal.engine.Worker;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine on its real threads, called from several at once. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ThreadsTest {
    private final World world = new World(Policy.builder()
            .enable(Job.REMOVE_STALLED, job -> job.maxStrikes(0))
            .build());
    private final Download first = world.grab("A").stall();
    private final Download second = world.grab("B").stall();
    private final CompletableFuture<Void> removing = new CompletableFuture<>();
    private final CompletableFuture<Void> mayAnswer = new CompletableFuture<>();
    private Handovarr engine;

    /** The world is not thread-safe, so its calls take turns. The answer to the first removal waits for the test. */
    private Handovarr.Builder builder() {
        world.refresh();
        Scheduler threads = new ThreadScheduler();
        return world.builder().scheduler(new Scheduler() {
            @Override
            public Duration elapsed() {
                return threads.elapsed();
            }

            @Override
            public <T> void start(Worker worker, Supplier<T> call, BlockingQueue<T> mailbox) {
                threads.start(worker, () -> inTurn(call), mailbox);
            }

            @Override
            public <T> Optional<T> await(BlockingQueue<T> mailbox, Optional<Duration> deadline)
                    throws InterruptedException {
                return threads.await(mailbox, deadline);
            }
        });
    }

    private <T> T inTurn(Supplier<T> call) {
        T answer;
        boolean hangs;
        synchronized (world) {
            answer = call.get();
            hangs = !first.exists() && removing.complete(null);
        }
        if (hangs) {
            mayAnswer.join();
        }
        return answer;
    }

    private static Thread inThread(Runnable work) {
        Thread thread = new Thread(work);
        thread.start();
        return thread;
    }

    private KnownDownload known(String title) {
        return engine.downloads().stream()
                .filter(it -> it.title().equals(title))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aKeepWhileACycleRemovesAnotherDownloadKeepsIt() throws Exception {
        engine = builder().build();
        KnownDownload kept = known("B");
        Thread cycle = inThread(engine::runCycle);
        removing.join();

        CompletableFuture<Request> request = new CompletableFuture<>();
        inThread(() -> request.complete(engine.keep(kept)));
        while (engine.ledger().requests().isEmpty()) {
            Thread.sleep(5);
        }
        mayAnswer.complete(null);
        cycle.join();

        assertThat(request.get().reason()).isEqualTo(Reason.KEPT);
        assertThat(second.exists()).isTrue();
        assertThat(second.tags()).containsExactly("Keep");
        assertThat(world.arr().blocklisted()).containsExactly("A");
    }

    @Test
    void aListenerMayCallTheEngine() {
        mayAnswer.complete(null);
        Download third = world.grab("C");
        List<Request> requests = new ArrayList<>();
        engine = builder()
                .listener(report -> {
                    if (engine.ledger().requests().isEmpty()) {
                        requests.add(engine.keep(known("C")));
                    }
                })
                .build();

        assertThat(engine.runCycle().results()).isNotEmpty();

        assertThat(requests).singleElement().matches(Request::granted);
        assertThat(third.tags()).containsExactly("Keep");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void runEndsOnAStopOrAnInterruptButOnlyAfterTheWriteUnderWay(boolean interrupt) throws Exception {
        engine = builder().build();
        Thread running = inThread(engine::run);
        removing.join();

        if (interrupt) {
            running.interrupt();
        } else {
            engine.stop();
        }
        running.join(100);
        assertThat(running.isAlive()).isTrue();
        mayAnswer.complete(null);
        running.join();

        assertThat(second.exists()).isEqualTo(!interrupt);
    }

    @Test
    void anErrorOnAWorkerReachesTheCaller() {
        engine = builder().build();
        world.wire().beforeEach(call -> {
            throw new OutOfMemoryError("no room for the listing");
        });

        assertThatThrownBy(engine::runCycle).hasMessage("no room for the listing");
    }
}
