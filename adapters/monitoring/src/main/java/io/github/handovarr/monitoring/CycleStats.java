package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.port.LedgerException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What this process has seen of its cycles, and the ledger does not keep. It is immutable, so no reader holds a lock.
 *
 * @param completed when the last report came, or when the process started
 * @param began when that report's cycle began, if there was one
 * @param services how each service fared in it
 * @param events how often each reason was news
 * @param failure what has gone wrong since that report, if anything
 */
record CycleStats(
        Instant completed,
        Optional<Instant> began,
        List<CycleReport.ServiceStatus> services,
        Map<Reason, Long> events,
        Optional<Failure> failure) {
    /** How much longer than two timers a cycle may take to complete: enough for every service to run into its timeouts. */
    private static final Duration SLACK = Duration.ofMinutes(10);

    /** Cycles that fail. It keeps no message, since one may name paths that are for the log alone. */
    record Failure(Instant since, boolean ofLedger) {}

    static CycleStats startedAt(Instant now) {
        return new CycleStats(now, Optional.empty(), List.of(), Map.of(), Optional.empty());
    }

    CycleStats after(CycleReport report, Instant now) {
        Map<Reason, Long> counts = new EnumMap<>(Reason.class);
        counts.putAll(events);
        report.decisions().stream()
                .filter(Decision::changed)
                .forEach(decision -> counts.merge(decision.reason(), 1L, Long::sum));
        return new CycleStats(now, Optional.of(report.at()), report.services(), counts, Optional.empty());
    }

    CycleStats after(RuntimeException thrown, Instant now) {
        Failure next = new Failure(failure.map(Failure::since).orElse(now), thrown instanceof LedgerException);
        return new CycleStats(completed, began, services, events, Optional.of(next));
    }

    /** Returns whether cycles still complete, whatever they find. */
    boolean healthy(Duration timer, Instant now) {
        return Duration.between(completed, now).compareTo(timer.multipliedBy(2).plus(SLACK)) <= 0;
    }
}
