package io.github.handovarr.internal.engine;

import io.github.handovarr.internal.engine.WaitingCaller.Awaits;
import io.github.handovarr.model.Service;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The part of the loop that begins and ends rounds, and reports to the listeners and the callers. */
final class RoundRunner {
    private RoundRunner() {}

    static void join(LoopTurn turn, WaitingCaller caller) {
        LoopState state = turn.state;
        turn.state = state.withCallers(
                Stream.concat(state.callers().stream(), Stream.of(caller)).toList());
        if (caller.awaits() == Awaits.STOP) {
            turn.state = turn.state.withTimetable(state.timetable().withCycleAt(turn.elapsed));
            if (state.stopped()) {
                turn.round();
            }
        } else if (caller.request().isPresent()) {
            turn.round();
        } else if (caller.awaits() == Awaits.ROUND && state.round().isEmpty()) {
            ChangePoller.look(turn);
        }
    }

    /** Has {@code run()} return once the round under way is over. */
    static void leaveRun(LoopTurn turn) {
        turn.round();
        turn.state = turn.state.withCallers(turn.state.callers().stream()
                .map(it -> it.awaits() == Awaits.STOP
                        ? new WaitingCaller(it.id(), Awaits.ROUND, it.request(), it.findings())
                        : it)
                .toList());
    }

    static Optional<Duration> nextCycle(LoopState state) {
        if (state.hasCaller(Awaits.NEXT_CYCLE)) {
            return Optional.of(Duration.ZERO);
        }
        return Optional.of(state.timetable().nextCycle()).filter(time -> state.hasCaller(Awaits.STOP));
    }

    /** Looks go on inside {@code run()}, and while a cycle's caller waits for a slow read. */
    static Optional<Duration> nextLook(LoopState state) {
        return Optional.of(state.timetable().nextLook())
                .filter(time -> state.hasCaller(Awaits.STOP) || state.hasCaller(Awaits.CYCLE));
    }

    static void beginIfDue(LoopTurn turn) {
        LoopState state = turn.state;
        if (nextCycle(state).filter(turn::hasCome).isPresent()) {
            turn.state = state.withCallers(
                            state.callers().stream().map(WaitingCaller::inCycle).toList())
                    .withTimetable(state.timetable()
                            .withCycleAt(turn.elapsed.plus(turn.setup.policy().timer())))
                    .withCache(state.cache().withNewBudget())
                    .withMonitor(state.monitor().inNewCycle())
                    .withOutages(OutageMonitor.inNewCycle(turn.setup));
            turn.round(round -> round.wanting(Round.Wanted.FULL));
        } else if (nextLook(state).filter(turn::hasCome).isPresent()) {
            ChangePoller.look(turn);
        }
    }

    /** Makes no further pass in this round, and sends no further step. */
    static void fail(LoopTurn turn, RuntimeException failure) {
        turn.round(round -> round.withFailure(round.failure().orElse(failure)));
    }

    /** A round ends only when no call is under way, or the next engine could repeat a write. */
    static void endIfDone(LoopTurn turn) {
        Round round = turn.round();
        Set<Service> busy = turn.busy();
        if (!busy.isEmpty()) {
            // What was done without a slow service is not kept back until that answers.
            if (round.partialPasses() > 0 && turn.slow().containsAll(busy)) {
                report(turn);
                reply(turn, caller -> caller.isGranted(turn.state.ledger()), Optional.empty());
            }
            return;
        }
        report(turn);
        LoopState state = turn.state;
        Optional<RuntimeException> failure = round.failure();
        if (state.hasCaller(Awaits.STOP) && (failure.isPresent() || !state.stopped() || round.passes() > 0)) {
            turn.effects.add(new Effect.Pause(failure));
        }
        boolean awaitsSlowRead = failure.isEmpty()
                && !state.stopped()
                && !state.calls().inBackground().isEmpty();
        reply(turn, caller -> caller.awaits() == Awaits.ROUND, failure);
        reply(turn, caller -> caller.awaits() == Awaits.CYCLE && !awaitsSlowRead, failure);
        reply(turn, caller -> caller.awaits() == Awaits.STOP && state.stopped(), Optional.empty());
        Optional<Duration> untilDue = state.monitor().wakeAt().map(at -> Duration.between(turn.now, at));
        turn.state = turn.state
                .withRound(Optional.empty())
                .withCalls(state.stopped() ? state.calls().withNoneWaiting() : state.calls())
                .withTimetable(
                        failure.isPresent()
                                ? state.timetable().failed()
                                : state.timetable().paused(turn.elapsed, untilDue));
    }

    private static void report(LoopTurn turn) {
        if (turn.round().hasNews()) {
            ReportDraft findings = turn.round().findings();
            turn.effects.add(new Effect.Report(findings));
            turn.state = turn.state.withCallers(turn.state.callers().stream()
                    .map(caller -> caller.plus(findings))
                    .toList());
            turn.round(round -> round.withHasNews(false)
                    .withFindings(new ReportDraft.Builder().at(turn.now).build()));
        }
    }

    private static void reply(LoopTurn turn, Predicate<WaitingCaller> done, Optional<RuntimeException> failure) {
        List<WaitingCaller> callers = turn.state.callers();
        callers.stream().filter(done).forEach(caller -> turn.effects.add(new Effect.Reply(caller, failure)));
        turn.state =
                turn.state.withCallers(callers.stream().filter(done.negate()).toList());
    }
}
