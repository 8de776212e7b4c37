package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import okhttp3.OkHttpClient;
import org.slf4j.LoggerFactory;

/**
 * Posts a message when a download is handed off, removed, followed up, withdrawn or overdue, when a guard starts to
 * hold, and when something needs attention. It sends from its own thread, so a receiver never delays or fails a cycle.
 * Give it every report, from one thread, but none of a test run, in which nothing happens.
 */
public final class Webhook implements Consumer<CycleReport>, AutoCloseable {
    private static final Duration LIMIT_REMINDER = Duration.ofHours(24);
    private static final Duration FLUSH_TIME = Duration.ofSeconds(5);

    private final WebhookSender sender;
    private Instant limitQuietUntil = Instant.MIN;

    /**
     * Starts one. The URL is a secret, and appears in no log or error; its {@code user:password@} is sent as Basic.
     *
     * @throws IllegalArgumentException if it is not an HTTP or HTTPS URL
     */
    public Webhook(String url, OkHttpClient http) {
        this(WebhookSender.start(url, http, LoggerFactory.getLogger(Webhook.class), FLUSH_TIME));
    }

    Webhook(WebhookSender sender) {
        this.sender = sender;
    }

    /** Queues the report's news, and returns at once. */
    @Override
    public void accept(CycleReport report) {
        Map<Reason, List<Decision>> guards = new EnumMap<>(Reason.class);
        for (Decision decision : report.decisions()) {
            if (decision.changed()) {
                switch (decision.reason().kind()) {
                    case HANDED_OFF, REMOVED, FOLLOWED_UP, WITHDRAWN, OVERDUE -> sender.offer(Notice.of(decision, 1));
                    case GUARD ->
                        guards.computeIfAbsent(decision.reason(), guard -> new ArrayList<>())
                                .add(decision);
                    default -> {}
                }
            }
        }
        if (guards.containsKey(Reason.ACTION_LIMIT) && !announcesLimit(report)) {
            guards.remove(Reason.ACTION_LIMIT);
        }
        guards.values().forEach(held -> sender.offer(Notice.of(held.get(0), held.size())));
        Cause.of(report.attention()).forEach(cause -> sender.offer(Notice.of(cause)));
    }

    /** A backlog reaches the limit anew in every cycle. The standing holds show that even across a restart. */
    private boolean announcesLimit(CycleReport report) {
        boolean backlog = report.decisions().stream()
                .anyMatch(decision -> decision.reason() == Reason.ACTION_LIMIT && !decision.changed());
        if (backlog || report.at().isBefore(limitQuietUntil)) {
            return false;
        }
        limitQuietUntil = report.at().plus(LIMIT_REMINDER);
        return true;
    }

    /** Sends what is queued, for five seconds at most, and stops. */
    @Override
    public void close() {
        sender.close();
    }
}
