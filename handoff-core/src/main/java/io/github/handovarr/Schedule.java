package io.github.handovarr;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/**
 * Runs cycles, and looks between them, one at a time until it is stopped. It measures elapsed time, so setting the
 * system's clock has no effect, and cycles that were missed are not made up for.
 */
final class Schedule {
    private static final long SHORTEST_PAUSE = Duration.ofSeconds(1).toNanos();

    private final long cycleNanos;
    private final long lookNanos;
    private final Time time;
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** What is scheduled. If a cycle or a look throws, the next cycle comes as usual. */
    interface Work {
        /** Runs one cycle. */
        void cycle();

        /** Takes one look. */
        void look();

        /** Returns how long it is until a look is known to find work. */
        default Optional<Duration> untilDue() {
            return Optional.empty();
        }

        /** Takes what a cycle or a look threw. */
        void failed(RuntimeException failure);
    }

    /** Monotonic time, which tests replace. */
    interface Time {
        default long nanos() {
            return System.nanoTime();
        }

        /** Waits, and returns whether it was stopped. */
        default boolean await(CountDownLatch stopped, long nanos) throws InterruptedException {
            return stopped.await(nanos, NANOSECONDS);
        }
    }

    /**
     * Creates one.
     *
     * @param timer the time from the start of one cycle to the start of the next
     * @param lookInterval the longest pause before each look
     */
    Schedule(Duration timer, Duration lookInterval) {
        this(timer, lookInterval, new Time() {});
    }

    Schedule(Duration timer, Duration lookInterval, Time time) {
        this.cycleNanos = NANOSECONDS.convert(timer);
        this.lookNanos = NANOSECONDS.convert(lookInterval);
        this.time = time;
    }

    /** Runs the first cycle at once, and returns only after {@link #stop()} or an interrupt. */
    void run(Work work) {
        try {
            long untilCycle = 0;
            while (!time.await(stopped, untilCycle)) {
                long began = time.nanos();
                boolean working = attempt(work, work::cycle);
                // After a failure the looks would fail too, with the same line every few seconds.
                for (long pause = pause(work); working && remaining(began) > pause; pause = pause(work)) {
                    if (time.await(stopped, pause)) {
                        return;
                    }
                    working = attempt(work, work::look);
                }
                untilCycle = remaining(began);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** From any thread: lets what is running finish, and begins nothing more. */
    void stop() {
        stopped.countDown();
    }

    private long pause(Work work) {
        return work.untilDue()
                .map(due -> Math.min(lookNanos, Math.max(SHORTEST_PAUSE, NANOSECONDS.convert(due))))
                .orElse(lookNanos);
    }

    private long remaining(long cycleBegan) {
        return cycleNanos - (time.nanos() - cycleBegan);
    }

    private static boolean attempt(Work work, Runnable step) {
        try {
            step.run();
            return true;
        } catch (RuntimeException e) {
            work.failed(e);
            return false;
        }
    }
}
