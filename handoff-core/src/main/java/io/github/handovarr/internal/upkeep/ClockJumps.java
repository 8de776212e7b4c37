package io.github.handovarr.internal.upkeep;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.MissingItem;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.AlternativeCheck;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.ledger.bookkeeping.GrabCheck;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Keeps the ledger's times meaningful when the clock is wrong. When it goes back, the stored times that would lie in the
 * future go back with it, so that each keeps its age. When it returns, they return.
 */
public final class ClockJumps {
    private final UnaryOperator<Instant> move;

    private final Optional<Instant> wentBackTo;

    private ClockJumps(UnaryOperator<Instant> move, Optional<Instant> wentBackTo) {
        this.move = move;
        this.wentBackTo = wentBackTo;
    }

    public static Ledger follow(Ledger ledger, Instant now, Duration timer) {
        Duration gap = Duration.between(ledger.cycleAt().orElse(now), now);
        Duration setBack = ledger.clockSetBack();
        // The return from a shorter step could not be told from the usual gap between two cycles.
        boolean setBackFar = gap.negated().compareTo(timer.multipliedBy(4)) > 0;
        UnaryOperator<Instant> move = UnaryOperator.identity();
        if (gap.isNegative()) {
            move = time -> time.isAfter(now) ? time.plus(gap) : time;
            setBack = setBackFar ? setBack.minus(gap) : setBack;
        } else if (!setBack.isZero() && gap.compareTo(setBack.dividedBy(2)) >= 0) {
            Duration back = gap.compareTo(setBack) < 0 ? gap : setBack;
            move = time -> time.plus(back);
            setBack = Duration.ZERO;
        }
        UnaryOperator<Instant> moved = move;
        // A time that stayed in the future would freeze strikes and follow-ups until the clock caught up with it.
        return new ClockJumps(
                        time -> moved.apply(time).isAfter(now) ? now : moved.apply(time),
                        Optional.of(now).filter(at -> setBackFar))
                .ledger(ledger)
                .withClockSetBack(setBack);
    }

    private Ledger ledger(Ledger ledger) {
        return ledger.withCycleAt(ledger.cycleAt().map(move))
                .withCycleBeforeGap(ledger.cycleBeforeGap().map(move))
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
                .withMissingItems(ledger.missingItems().stream()
                        .map(old -> new MissingItem(
                                old.item(),
                                old.title(),
                                old.handoff(),
                                move.apply(old.since()),
                                old.confirmedAt().map(move)))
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

    private ServiceBaseline baseline(ServiceBaseline old) {
        List<ServiceBaseline.TopSpeed> speeds = old.topSpeeds().stream()
                .map(day -> new ServiceBaseline.TopSpeed(move.apply(day.from()), day.bytesPerSecond()))
                .toList();
        return old.withVanishedAt(old.vanishedAt().map(move))
                .withStillSince(old.stillSince().map(move))
                .withTopSpeeds(speeds);
    }

    private Attempts attempts(Attempts old) {
        return new Attempts(old.count(), old.refused(), move.apply(old.last()), old.outcome(), old.error());
    }

    /** A clock that goes far back may have been ahead before, so the time that it gave to a job's patience is counted anew. */
    private Strikes strikes(Strikes old) {
        Instant last = move.apply(old.last());
        Optional<Instant> pausedAt = old.pausedAt().map(move);
        return new Strikes(
                old.count(),
                wentBackTo.map(now -> pausedAt.orElse(now)).orElse(move.apply(old.first())),
                last,
                pausedAt);
    }

    private Watch watch(Watch watch) {
        return watch.withStrikes(values(watch.strikes(), this::strikes))
                .withProgress(watch.progress()
                        .map(old -> old.withStuckSince(old.stuckSince().map(move))))
                .withSentToBackAt(watch.sentToBackAt().map(move))
                .withAlternativeCheck(watch.alternativeCheck()
                        .map(old -> new AlternativeCheck(
                                move.apply(old.at()), old.found(), old.problem(), move.apply(old.since()))))
                .withLookingForFiles(watch.lookingForFiles().map(this::attempts))
                .withDeselecting(watch.deselecting().map(this::attempts))
                .withGrabCheck(watch.grabCheck()
                        .map(old ->
                                new GrabCheck(old.grabbed(), old.byAnother(), old.interactive(), move.apply(old.at()))))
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
