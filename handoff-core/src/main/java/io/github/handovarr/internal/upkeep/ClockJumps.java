package io.github.handovarr.internal.upkeep;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.GrabCheck;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Strikes;
import io.github.handovarr.ledger.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Keeps the ledger's times meaningful when the clock is wrong. When it goes back, the stored times that would lie in the
 * future go back with it, so that each keeps its age. When it returns, they return.
 */
public final class ClockJumps {
    private final UnaryOperator<Instant> move;

    private ClockJumps(UnaryOperator<Instant> move) {
        this.move = move;
    }

    public static Ledger follow(Ledger ledger, Instant now, Duration timer) {
        Duration gap = Duration.between(ledger.cycleAt().orElse(now), now);
        Duration setBack = ledger.clockSetBack();
        UnaryOperator<Instant> move = UnaryOperator.identity();
        if (gap.isNegative()) {
            move = time -> time.isAfter(now) ? time.plus(gap) : time;
            // The return from a shorter step could not be told from the usual gap between two cycles.
            setBack = gap.abs().compareTo(timer.multipliedBy(4)) > 0 ? setBack.minus(gap) : setBack;
        } else if (!setBack.isZero() && gap.compareTo(setBack.dividedBy(2)) >= 0) {
            Duration back = gap.compareTo(setBack) < 0 ? gap : setBack;
            move = time -> time.plus(back);
            setBack = Duration.ZERO;
        }
        UnaryOperator<Instant> moved = move;
        // A time that stayed in the future would freeze strikes and follow-ups until the clock caught up with it.
        return new ClockJumps(time -> moved.apply(time).isAfter(now) ? now : moved.apply(time))
                .ledger(ledger)
                .withClockSetBack(setBack);
    }

    private Ledger ledger(Ledger ledger) {
        return ledger.withCycleAt(ledger.cycleAt().map(move))
                .withSampledAt(ledger.sampledAt().map(move))
                .withServices(values(ledger.services(), this::baseline))
                .withWatches(values(ledger.watches(), this::watch))
                .withHandoffs(values(ledger.handoffs(), this::handoff))
                .withRequests(ledger.requests().stream()
                        .map(request -> request.withAt(move.apply(request.at()))
                                .withEnded(request.ended().map(move))
                                .withMissingSince(request.missingSince().map(move))
                                .withAttempts(request.attempts().map(this::attempts)))
                        .toList())
                .withSearches(values(ledger.searches(), move));
    }

    /** Returns the same map where no value changes, which is nearly always. */
    private static <K, V> Map<K, V> values(Map<K, V> map, UnaryOperator<V> change) {
        Map<K, V> result = map;
        boolean copied = false;
        for (Map.Entry<K, V> entry : map.entrySet()) {
            V value = change.apply(entry.getValue());
            if (!value.equals(entry.getValue())) {
                result = copied ? result : new LinkedHashMap<>(map);
                copied = true;
                result.put(entry.getKey(), value);
            }
        }
        return result;
    }

    private Baseline baseline(Baseline old) {
        return new Baseline(
                old.bystanders(),
                old.vanished(),
                old.vanishedAt().map(move),
                old.stillSince().map(move));
    }

    private Attempts attempts(Attempts old) {
        return new Attempts(old.count(), old.refused(), move.apply(old.last()), old.outcome(), old.error());
    }

    private Watch watch(Watch watch) {
        return watch.withStrikes(values(
                        watch.strikes(),
                        old -> new Strikes(old.count(), move.apply(old.first()), move.apply(old.last()))))
                .withDeselecting(watch.deselecting().map(this::attempts))
                .withGrabCheck(watch.grabCheck()
                        .map(old -> new GrabCheck(old.grabbed(), old.interactive(), move.apply(old.at()))))
                .withAttention(
                        watch.attention().map(old -> old.with(old.download(), move.apply(old.since()), old.listed())))
                .withAbsentSince(watch.absentSince().map(move));
    }

    private Handoff handoff(Handoff handoff) {
        Phase phase = handoff.phase().withTimes(move);
        return handoff.withSince(move.apply(handoff.since()))
                .withPhase(phase.equals(handoff.phase()) ? handoff.phase() : phase)
                .withAttempts(values(handoff.attempts(), this::attempts));
    }
}
