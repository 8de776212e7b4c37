package io.github.handovarr.monitoring.notification;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Listener;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.monitoring.AttentionGroup;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import okhttp3.OkHttpClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells each target of the events that it wants. Each has a thread of its own, so that none delays a cycle or another
 * target. Give it every call of a listener, from one thread, but none of a test run, in which nothing happens.
 */
public final class Notifier implements Listener, AutoCloseable {
    private static final Duration LIMIT_REMINDER = Duration.ofHours(24);
    private static final Duration FLUSH_TIME = Duration.ofSeconds(5);

    private final List<DeliveryQueue> senders;
    private final Supplier<Ledger> ledger;
    private final OutageTracker outages;
    private final Duration flushTime;
    private Instant limitQuietUntil = Instant.MIN;
    private boolean failing;

    /**
     * Starts one, before the first cycle.
     *
     * @param timer the time between cycles, by which an outage is judged
     * @param ledger gives the ledger as of the last pass
     * @throws IllegalArgumentException if a target's URL is not HTTP or HTTPS
     */
    public Notifier(List<Target> targets, OkHttpClient http, Duration timer, Supplier<Ledger> ledger) {
        this(targets, http, timer, ledger, LoggerFactory.getLogger(Notifier.class), FLUSH_TIME);
    }

    Notifier(
            List<Target> targets,
            OkHttpClient http,
            Duration timer,
            Supplier<Ledger> ledger,
            Logger log,
            Duration flushTime) {
        this.senders = targets.stream()
                .map(target -> new DeliveryQueue(target, http, log))
                .toList();
        this.ledger = ledger;
        this.outages = new OutageTracker(timer, ledger.get());
        this.flushTime = flushTime;
        senders.forEach(DeliveryQueue::start);
    }

    /** Sends a test message once, whichever events the target wants, and waits for the answer. */
    public static Answer test(Target target, OkHttpClient http) {
        return new DeliveryQueue(target, http, LoggerFactory.getLogger(Notifier.class))
                .post(List.of(Notification.TEST));
    }

    /** Queues the report's news, and returns at once. */
    @Override
    public void reported(CycleReport report) {
        outages.news(report, ledger.get()).forEach(this::offer);
        Map<Reason, List<Decision>> together = new EnumMap<>(Reason.class);
        for (Decision decision : report.decisions()) {
            if (decision.changed()) {
                switch (decision.reason().kind()) {
                    case HANDED_OFF, REMOVED, FOLLOWED_UP, WITHDRAWN, OVERDUE -> offer(Notification.of(decision, 1));
                    case GUARD, FAILED ->
                        together.computeIfAbsent(decision.reason(), reason -> new ArrayList<>())
                                .add(decision);
                    default -> {}
                }
            }
        }
        if (together.containsKey(Reason.ACTION_LIMIT) && !announcesLimit(report)) {
            together.remove(Reason.ACTION_LIMIT);
        }
        together.values().forEach(held -> offer(Notification.of(held.get(0), held.size())));
        AttentionGroup.of(report.attention()).forEach(cause -> offer(Notification.of(cause)));
    }

    /** Tells of the first in a row of failures. */
    @Override
    public void failed(RuntimeException failure) {
        if (!failing) {
            offer(Notification.failing(failure));
        }
        failing = true;
    }

    /** Tells of the end of the failures. A report does not show that, since a cycle that fails halfway has one too. */
    @Override
    public void idle() {
        if (failing) {
            offer(Notification.working());
        }
        failing = false;
    }

    private void offer(Notification notice) {
        senders.forEach(sender -> sender.offer(notice));
    }

    /** A backlog reaches the limit in every cycle, but is told once. Holds that are not news show one, even after a restart. */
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
        long deadline = System.nanoTime() + flushTime.toNanos();
        senders.forEach(sender -> sender.close(deadline));
    }
}
