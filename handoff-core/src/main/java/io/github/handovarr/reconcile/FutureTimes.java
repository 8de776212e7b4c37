package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.GrabCheck;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Strikes;
import io.github.handovarr.ledger.Watch;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Rewrites stored times that lie in the future as now. Merely reading them as now would freeze strikes and
 * follow-ups until the clock caught up with them again.
 */
final class FutureTimes {
    private final Instant now;

    private FutureTimes(Instant now) {
        this.now = now;
    }

    static Ledger clamp(Ledger ledger, Instant now) {
        FutureTimes times = new FutureTimes(now);
        return ledger.withCycleAt(ledger.cycleAt().map(times::instant))
                .withSampledAt(ledger.sampledAt().map(times::instant))
                .withServices(values(ledger.services(), times::baseline))
                .withWatches(values(ledger.watches(), times::watch))
                .withHandoffs(values(ledger.handoffs(), times::handoff))
                .withSearches(values(ledger.searches(), times::instant));
    }

    /** Returns the same map where no value changes, which is nearly always. */
    private static <K, V> Map<K, V> values(Map<K, V> map, UnaryOperator<V> clamp) {
        Map<K, V> result = map;
        boolean copied = false;
        for (Map.Entry<K, V> entry : map.entrySet()) {
            V value = clamp.apply(entry.getValue());
            if (!value.equals(entry.getValue())) {
                result = copied ? result : new LinkedHashMap<>(map);
                copied = true;
                result.put(entry.getKey(), value);
            }
        }
        return result;
    }

    private Instant instant(Instant time) {
        return time.isAfter(now) ? now : time;
    }

    private Baseline baseline(Baseline baseline) {
        return new Baseline(
                baseline.bystanders(),
                baseline.vanished(),
                baseline.vanishedAt().map(this::instant),
                baseline.stillSince().map(this::instant));
    }

    private Attempts attempts(Attempts attempts) {
        return attempts.last().isAfter(now)
                ? new Attempts(attempts.count(), attempts.refused(), now, attempts.outcome(), attempts.error())
                : attempts;
    }

    private Watch watch(Watch watch) {
        return watch.withStrikes(values(
                        watch.strikes(), old -> new Strikes(old.count(), instant(old.first()), instant(old.last()))))
                .withDeselecting(watch.deselecting().map(this::attempts))
                .withGrabCheck(watch.grabCheck()
                        .map(old -> old.at().isAfter(now) ? new GrabCheck(old.grabbed(), old.interactive(), now) : old))
                .withAbsentSince(watch.absentSince().map(this::instant));
    }

    private Handoff handoff(Handoff handoff) {
        return handoff.withSince(instant(handoff.since()))
                .withEnded(handoff.ended().map(this::instant))
                .withMissingSince(handoff.missingSince().map(this::instant))
                .withAttempts(values(handoff.attempts(), this::attempts));
    }
}
