package io.github.handovarr.monitoring;

import io.github.handovarr.Explanation;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Request;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * The explanations of the downloads whose pages are open. Each costs a read of every service, so it is made again only
 * after a minute or once the ledger has news of the download, and on a thread that does not hold up the page.
 */
final class Explanations {

    private static final Duration READ_AGAIN_AFTER = Duration.ofMinutes(1);
    private static final Duration OUT_OF_DATE_AFTER = Duration.ofMinutes(5);
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MOST_WAITING = 8;

    private final Function<KnownDownload, Optional<Explanation>> source;
    private final Clock clock;
    private final Map<String, Entry> entries = new HashMap<>();
    private final Executor reader =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                Thread thread = new Thread(work, "why");
                thread.setDaemon(true);
                return thread;
            });

    /** {@code known} is what the ledger had of the download, and {@code before} is shown until the answer is there. */
    private record Entry(
            Instant at, List<?> known, CompletableFuture<Optional<Explanation>> answer, Optional<Explanation> before) {}

    Explanations(Function<KnownDownload, Optional<Explanation>> source, Clock clock) {
        this.source = source;
        this.clock = clock;
    }

    /** Returns one for a download that is still there, after a moment at most. What takes longer shows at the page's next update. */
    Optional<Explanation> of(DownloadStory story) {
        return story.subject(Request.Kind.KEEP)
                .or(() -> story.subject(Request.Kind.UNKEEP))
                .or(story::queued)
                .flatMap(download -> entry(story, download))
                .flatMap(entry -> entry.answer()
                        .copy()
                        .completeOnTimeout(entry.before(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                        .join());
    }

    private synchronized Optional<Entry> entry(DownloadStory story, KnownDownload download) {
        entries.values().removeIf(it -> it.answer().isDone() && isOlderThan(it, OUT_OF_DATE_AFTER));
        List<?> known = List.of(story.handoffs(), story.requests(), story.watches());
        Optional<Entry> old = Optional.ofNullable(entries.get(story.id()));
        Optional<Entry> same = old.filter(it -> it.known().equals(known));
        boolean busy = old.filter(it -> !it.answer().isDone()).isPresent()
                || entries.values().stream().filter(it -> !it.answer().isDone()).count() >= MOST_WAITING;
        if (busy || same.filter(it -> !isOlderThan(it, READ_AGAIN_AFTER)).isPresent()) {
            return same;
        }
        Entry entry = new Entry(
                clock.instant(),
                known,
                CompletableFuture.supplyAsync(() -> read(download), reader),
                same.flatMap(it -> it.answer().join()));
        entries.put(story.id(), entry);
        return Optional.of(entry);
    }

    private Optional<Explanation> read(KnownDownload download) {
        try {
            return source.apply(download);
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(WebServer.class).warn("A download could not be explained: {}", e.toString());
            return Optional.empty();
        }
    }

    private boolean isOlderThan(Entry entry, Duration age) {
        return Duration.between(entry.at(), clock.instant()).abs().compareTo(age) >= 0;
    }
}
