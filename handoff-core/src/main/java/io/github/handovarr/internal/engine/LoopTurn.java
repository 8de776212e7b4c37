package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The loop's scratch paper for one message: the state as it changes, and the effects so far. */
final class LoopTurn {
    /** How long a service may be busy before it counts as slow, and the engine sees to the others meanwhile. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    final EngineSettings setup;
    final Instant now;
    final Duration elapsed;
    final List<Effect> effects = new ArrayList<>();
    LoopState state;

    LoopTurn(EngineSettings setup, LoopState state, Instant now, Duration elapsed) {
        this.setup = setup;
        this.state = state.withElapsed(elapsed);
        this.now = now;
        this.elapsed = elapsed;
    }

    /** Returns the round under way, and begins one if there is none. */
    Round round() {
        if (state.round().isEmpty()) {
            state = state.withRound(Round.begin(now))
                    .withTimetable(state.timetable().withLookAt(elapsed.plus(PATIENCE)));
        }
        return state.round().orElseThrow();
    }

    void round(UnaryOperator<Round> change) {
        Round next = change.apply(round());
        state = state.withRound(next);
    }

    void call(List<? extends ServiceCall> calls) {
        state = state.withCalls(state.calls().plus(calls));
    }

    void start(ServiceCall call) {
        state = state.withCalls(state.calls().started(call));
        effects.add(new Effect.Start(call));
    }

    void problem(Service service, String text, boolean outage) {
        round(round -> round.found(findings -> findings.addProblems(new ReportDraft.Problem(service, text, outage))));
    }

    boolean hasCome(Duration time) {
        return time.compareTo(elapsed) <= 0;
    }

    /** Returns whether the turn has ended in a load or a save. Nothing more is decided until its outcome is known. */
    boolean awaitsStore() {
        return effects.stream().anyMatch(effect -> effect instanceof Effect.Save || effect instanceof Effect.Load);
    }

    /** Returns the services that have a call to answer, or a step to get. */
    Set<Service> busy() {
        return Stream.concat(state.calls().busy(), state.outbox().services()).collect(Collectors.toSet());
    }

    /** Returns the services that have been busy for longer than the engine's patience. */
    Set<Service> slow() {
        Set<Service> slow = new TreeSet<>(round().busySince().keySet());
        slow.removeIf(service ->
                !hasCome(round().busySince().getOrDefault(service, elapsed).plus(PATIENCE)));
        return slow;
    }

    /** Notes which services have become busy or idle. */
    void noteBusy() {
        Set<Service> busy = busy();
        Map<Service, Duration> since = new HashMap<>();
        busy.forEach(service -> since.put(service, round().busySince().getOrDefault(service, elapsed)));
        int late = busy.containsAll(slow()) ? 0 : 1;
        round(round -> round.withBusySince(since).withLateAnswers(round.lateAnswers() + late));
    }

    /** Notes work. If the reads for a pass have begun already, it gets the pass after that too. */
    void noteWork() {
        Set<Service> slow = slow();
        round(round -> round.wanting(Round.Wanted.SOON)
                .withPartialPasses(0)
                .withDown(Map.of())
                .withHasNewerWork(round.hasNewerWork()
                        || !slow.containsAll(round.observation().askedAt().keySet())));
    }
}
