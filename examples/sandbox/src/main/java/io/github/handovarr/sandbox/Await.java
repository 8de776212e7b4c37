package io.github.handovarr.sandbox;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for a condition, with a deadline that a loaded machine still meets. */
public final class Await {
    private static final Duration DEADLINE = Duration.ofMinutes(2);

    private Await() {}

    /** Polls until the condition holds, or fails naming {@code what} was awaited. */
    public static void until(String what, BooleanSupplier condition) {
        long end = System.nanoTime() + DEADLINE.toNanos();
        for (long pauseMillis = 5; !condition.getAsBoolean(); pauseMillis = Math.min(pauseMillis * 2, 100)) {
            if (System.nanoTime() - end > 0) {
                throw new IllegalStateException("Gave up waiting for " + what);
            }
            try {
                Thread.sleep(pauseMillis);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("Interrupted while waiting for " + what, e);
            }
        }
    }
}
