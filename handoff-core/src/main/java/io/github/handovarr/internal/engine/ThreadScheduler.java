package io.github.handovarr.internal.engine;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Gives each worker a thread, which ends when it has nothing to do. So an engine needs no closing. */
public final class ThreadScheduler implements Scheduler {
    private final long start = System.nanoTime();
    private final Map<Worker, Executor> threads = new ConcurrentHashMap<>();

    @Override
    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public <T> void start(Worker worker, Supplier<T> call, BlockingQueue<T> mailbox) {
        threads.computeIfAbsent(worker, key -> oneThread()).execute(() -> mailbox.add(call.get()));
    }

    @Override
    public <T> Optional<T> await(BlockingQueue<T> mailbox, Optional<Duration> deadline) throws InterruptedException {
        long nanos = deadline.map(at -> TimeUnit.NANOSECONDS.convert(at.minus(elapsed())))
                .orElse(Long.MAX_VALUE);
        return Optional.ofNullable(mailbox.poll(nanos, TimeUnit.NANOSECONDS));
    }

    private static Executor oneThread() {
        return new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            Thread thread = new Thread(task, "handovarr-worker");
            thread.setDaemon(true);
            return thread;
        });
    }
}
