package io.github.handovarr.monitoring.notification;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Listener;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.monitoring.AttentionGroup;
import io.github.handovarr.monitoring.ServiceNames;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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

    /** The notifiers that may still have messages to send when the process is told to end. */
    private static final Set<Notifier> OPEN = ConcurrentHashMap.newKeySet();

    private final List<DeliveryQueue> queues;
    private final Supplier<Ledger> ledger;
    private final OutageTracker outages;
    private final Duration flushTime;
    private Instant limitQuietUntil = Instant.MIN;
    private boolean failing;

    /** The ids of the handoffs that were done at the last report, or at the start. */
    private Set<Long> settled;

    /**
     * Starts one, before the first cycle.
     *
     * @param timer the time between cycles, by which an outage is judged
     * @param ledger gives the ledger as of the last pass
     * @throws IllegalArgumentException if a target's URL is not HTTP or HTTPS
     */
    public Notifier(List<NotificationTarget> targets, OkHttpClient http, Duration timer, Supplier<Ledger> ledger) {
        this(targets, http, timer, ledger, LoggerFactory.getLogger(Notifier.class), FLUSH_TIME);
    }

    Notifier(
            List<NotificationTarget> targets,
            OkHttpClient http,
            Duration timer,
            Supplier<Ledger> ledger,
            Logger log,
            Duration flushTime) {
        this.queues = targets.stream()
                .map(target -> new DeliveryQueue(target, http, log))
                .toList();
        this.ledger = ledger;
        this.outages = new OutageTracker(timer, ledger.get());
        this.settled = ids(done(ledger.get()));
        this.flushTime = flushTime;
        queues.forEach(DeliveryQueue::start);
        OPEN.add(this);
    }

    /** Sends a test message once, whichever events the target wants, and waits for the answer. */
    public static DeliveryResult test(NotificationTarget target, OkHttpClient http) {
        return new DeliveryQueue(target, http, LoggerFactory.getLogger(Notifier.class))
                .post(List.of(Notification.TEST));
    }

    /** Queues the report's news, and returns at once. */
    @Override
    public void reported(CycleReport report) {
        outages.news(report, ledger.get()).forEach(this::offer);
        ServiceNames names = new ServiceNames(report.services());
        Map<Reason, List<Decision>> together = new EnumMap<>(Reason.class);
        for (Decision decision : report.decisions()) {
            if (decision.changed()) {
                switch (decision.reason().kind()) {
                    case HANDED_OFF, REMOVED, FOLLOWED_UP, WITHDRAWN, OVERDUE ->
                        offer(Notification.of(decision, 1, names));
                    case GUARD, FAILED ->
                        together.computeIfAbsent(decision.reason(), reason -> new ArrayList<>())
                                .add(decision);
                    default -> {}
                }
            }
        }
        offerSettled(names);
        if (together.containsKey(Reason.ACTION_LIMIT) && !announcesLimit(report)) {
            together.remove(Reason.ACTION_LIMIT);
        }
        together.values().forEach(held -> offer(Notification.of(held.get(0), held.size(), names)));
        AttentionGroup.of(report.attention()).forEach(group -> offer(Notification.of(group)));
    }

    /** Tells once of each handoff that has become done. */
    private void offerSettled(ServiceNames names) {
        List<Handoff> done = done(ledger.get());
        done.stream()
                .filter(handoff -> !settled.contains(handoff.id()))
                .sorted(Comparator.comparingLong(Handoff::id))
                .forEach(handoff -> offer(Notification.settled(handoff, names)));
        settled = ids(done);
    }

    private static List<Handoff> done(Ledger ledger) {
        return ledger.handoffs().values().stream()
                .filter(handoff -> handoff.phase().state() == HandoffState.DONE)
                .toList();
    }

    private static Set<Long> ids(List<Handoff> handoffs) {
        return handoffs.stream().map(Handoff::id).collect(Collectors.toSet());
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

    private void offer(Notification notification) {
        queues.forEach(queue -> queue.offer(notification));
    }

    /**
     * Returns whether to tell that max_actions_per_cycle was reached. A backlog reaches it in every cycle, and is told
     * only when it begins. A hold that is no news shows that it began earlier, even if that was before a restart.
     */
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
        queues.forEach(queue -> queue.close(deadline));
        OPEN.remove(this);
    }

    /** Closes every notifier that is still open, for a process that must end without waiting for their owners. */
    public static void closeAll() {
        OPEN.forEach(Notifier::close);
    }
}
