package io.github.handovarr.monitoring;

import io.github.handovarr.KnownDownload;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * The downloads in the queues, for the page's search: the ledger has no title for one that no job flags. They are read
 * only when someone looks for one, and on a thread of their own, so that a slow service does not hold up the page.
 */
final class QueuedDownloads {
    private static final Duration READ_AGAIN_AFTER = Duration.ofMinutes(1);
    private static final Duration OUT_OF_DATE_AFTER = Duration.ofMinutes(5);
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Supplier<List<KnownDownload>> source;
    private final Clock clock;
    private volatile Listing latest = new Listing(Instant.EPOCH, List.of());
    private volatile Thread reader = new Thread("queues");

    private record Listing(Instant at, List<KnownDownload> downloads) {}

    QueuedDownloads(Supplier<List<KnownDownload>> source, Clock clock) {
        this.source = source;
        this.clock = clock;
    }

    /** Returns what was last read, unless that is out of date. */
    List<KnownDownload> latest() {
        return isOlderThan(OUT_OF_DATE_AFTER) ? List.of() : latest.downloads();
    }

    boolean isBeingRead() {
        return reader.isAlive();
    }

    /** Reads them again if that is due, and waits a moment. What takes longer shows at the page's next update. */
    void refresh() {
        try {
            if (beginRead()) {
                reader.join(PATIENCE.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean beginRead() {
        if (isBeingRead() || !isOlderThan(READ_AGAIN_AFTER)) {
            return false;
        }
        reader = new Thread(this::read, "queues");
        reader.setDaemon(true);
        reader.start();
        return true;
    }

    private void read() {
        List<KnownDownload> downloads = List.of();
        try {
            downloads = source.get();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(WebServer.class)
                    .warn("The queues could not be read for a search: {}", e.toString());
        }
        latest = new Listing(clock.instant(), downloads);
    }

    private boolean isOlderThan(Duration age) {
        return Duration.between(latest.at(), clock.instant()).abs().compareTo(age) >= 0;
    }
}
