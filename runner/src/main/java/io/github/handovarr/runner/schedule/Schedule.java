package io.github.handovarr.runner.schedule;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.github.handovarr.port.LedgerException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs cycles, and looks between them, one at a time until it is stopped. It measures elapsed time, so setting the
 * system's clock has no effect, and cycles that were missed are not made up for.
 */
public final class Schedule {
    private static final Logger LOG = LoggerFactory.getLogger(Schedule.class);

    private final long cycleNanos;
    private final long lookNanos;
    private final Time time;
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** What is scheduled. An exception from either method is logged, and the next cycle comes as usual. */
    public interface Work {
        /** Runs one cycle. */
        void cycle();

        /** Takes one look. */
        void look();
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
     * @param lookInterval the pause before each look
     */
    public Schedule(Duration timer, Duration lookInterval) {
        this(timer, lookInterval, new Time() {});
    }

    Schedule(Duration timer, Duration lookInterval, Time time) {
        this.cycleNanos = NANOSECONDS.convert(timer);
        this.lookNanos = NANOSECONDS.convert(lookInterval);
        this.time = time;
    }

    /** Runs the first cycle at once, and returns only after {@link #stop()} or an interrupt. */
    public void run(Work work) {
        try {
            long untilCycle = 0;
            while (!time.await(stopped, untilCycle)) {
                long began = time.nanos();
                boolean working = attempt(work::cycle);
                // After a failure the looks would fail too, with the same line every few seconds.
                while (working && remaining(began) > lookNanos) {
                    if (time.await(stopped, lookNanos)) {
                        return;
                    }
                    working = attempt(work::look);
                }
                untilCycle = remaining(began);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** From any thread: lets what is running finish, and begins nothing more. */
    public void stop() {
        stopped.countDown();
    }

    private long remaining(long cycleBegan) {
        return cycleNanos - (time.nanos() - cycleBegan);
    }

    private static boolean attempt(Runnable work) {
        try {
            work.run();
            return true;
        } catch (LedgerException e) {
            LOG.error("{}. Nothing is sent until it can be saved; the next cycle tries again", e.getMessage());
        } catch (RuntimeException e) {
            LOG.error("An unexpected error ended this cycle; the next one tries again", e);
        }
        return false;
    }
}
