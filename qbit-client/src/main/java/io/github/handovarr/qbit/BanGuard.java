package io.github.handovarr.qbit;

import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Decides when credentials that were refused may be offered again. qBittorrent bans an address at its fifth failure,
 * and time never lowers that count, so the tries are limited in number and not only in rate.
 */
final class BanGuard {
    /** The wait after each refusal but the last. Three tries leave room for a run of {@code check}. */
    private static final List<Duration> WAITS = List.of(Duration.ofMinutes(1), Duration.ofHours(1));

    private final LongSupplier nanoTime;
    private int refusals;
    private long refusedAt;
    private boolean outage;

    BanGuard(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    boolean mayTry() {
        if (refusals == 0 || refusals > WAITS.size()) {
            return refusals == 0;
        }
        return outage
                || nanoTime.getAsLong() - refusedAt >= WAITS.get(refusals - 1).toNanos();
    }

    void accepted() {
        refusals = 0;
    }

    void refused() {
        refusals++;
        refusedAt = nanoTime.getAsLong();
        outage = false;
    }

    /**
     * Notes an outage, after which the password may be right again, so the next try need not wait. A restart also
     * clears qBittorrent's count, and so earns a try even when none is left.
     */
    void sawOutage(boolean restart) {
        outage = true;
        if (restart) {
            refusals = Math.min(refusals, WAITS.size());
        }
    }
}
