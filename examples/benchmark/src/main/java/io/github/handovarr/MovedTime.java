package io.github.handovarr;

import io.github.handovarr.internal.engine.Scheduler;
import io.github.handovarr.internal.engine.ThreadScheduler;
import io.github.handovarr.internal.engine.Worker;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.function.Supplier;

/**
 * Moves an engine's elapsed time along with its clock, since its caches age by the former. It is in this package
 * because the scheduler is no part of the public API.
 */
public final class MovedTime implements Scheduler {
    private final Scheduler real = new ThreadScheduler();
    private final InstantSource clock;
    private final Instant start;

    private MovedTime(InstantSource clock) {
        this.clock = clock;
        start = clock.instant();
    }

    /** Has the engine go by this clock, which must only move forward. */
    public static Handovarr.Builder of(Handovarr.Builder builder, InstantSource clock) {
        return builder.clock(clock.withZone(ZoneOffset.UTC)).scheduler(new MovedTime(clock));
    }

    @Override
    public Duration elapsed() {
        return real.elapsed().plus(skipped());
    }

    @Override
    public <T> void start(Worker worker, Supplier<T> call, BlockingQueue<T> mailbox) {
        real.start(worker, call, mailbox);
    }

    @Override
    public <T> Optional<T> await(BlockingQueue<T> mailbox, Optional<Duration> deadline) throws InterruptedException {
        return real.await(mailbox, deadline.map(at -> at.minus(skipped())));
    }

    private Duration skipped() {
        return Duration.between(start, clock.instant());
    }
}
