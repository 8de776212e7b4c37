package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The engine's loop, as a function: it takes a state and one message, and returns the next state and the effects. It has
 * no clock, thread or port, so whoever drives it chooses the order and the time of everything.
 */
final class Loop {
    /**
     * How things stand at the edge as a message arrives.
     *
     * @param now the time by the system's clock, which can jump
     * @param elapsed the time since some moment, which cannot
     * @param inbox the requests that other processes have made
     */
    record Edge(Instant now, Duration elapsed, Inbox inbox) {}

    /** The requests that wait, or why they cannot be read. */
    record Inbox(List<Request> requests, Optional<RuntimeException> failure) {}

    record Next(LoopState state, List<Effect> effects) {}

    private Loop() {}

    static Next next(EngineSettings setup, LoopState state, Message message, Edge edge) {
        LoopTurn turn = new LoopTurn(setup, state, edge.now(), edge.elapsed());
        receive(turn, message);
        if (turn.state.round().isEmpty()) {
            RoundRunner.beginIfDue(turn);
        }
        if (turn.state.round().isPresent()) {
            advance(turn, edge.inbox());
        }
        if (!turn.awaitsStore()) {
            while (turn.state.calls().next().isPresent()) {
                turn.start(turn.state.calls().next().orElseThrow());
            }
        }
        return new Next(turn.state, turn.effects);
    }

    /** Returns the elapsed time at which to send a {@link Message.Timer}, unless another message comes first. */
    static Optional<Duration> wakeAt(EngineSettings setup, LoopState state) {
        if (state.round().isEmpty()) {
            return Stream.concat(RoundRunner.nextCycle(state).stream(), RoundRunner.nextLook(state).stream())
                    .min(Comparator.naturalOrder());
        }
        Duration look = state.timetable().nextLook();
        return state.round().get().busySince().values().stream()
                .map(since -> since.plus(LoopTurn.PATIENCE))
                .map(slowAt -> slowAt.compareTo(state.elapsed()) > 0 ? slowAt : look)
                .filter(time -> setup.isLive() && time.compareTo(state.elapsed()) > 0)
                .min(Comparator.naturalOrder());
    }

    private static void receive(LoopTurn turn, Message message) {
        LoopState state = turn.state;
        if (message instanceof Message.Called it) {
            RoundRunner.join(turn, it.caller());
        } else if (message instanceof Message.Answered it) {
            turn.state = state.withCalls(state.calls().finished(it.worker()));
            receive(turn, it.worker(), it.answer());
        } else if (message instanceof Message.Loaded it) {
            turn.state = state.withLedger(it.ledger()).withLedgerInDoubt(false);
        } else if (message instanceof Message.RequestsSaved it) {
            turn.state =
                    state.withLedger(it.ledger()).withMonitor(state.monitor().dueAt(turn.now));
            turn.noteWork();
        } else if (message instanceof Message.PlanSaved it) {
            PassRunner.saved(turn, it.snapshot(), it.plan());
        } else if (message instanceof Message.Failed it) {
            // After a failed save it is not known which attempts the results belong to.
            turn.state = it.whileSaving() ? state.withLedgerInDoubt(true).withResults(List.of()) : state;
            RoundRunner.fail(turn, it.failure());
        } else if (message instanceof Message.Stop) {
            turn.state = state.withStopped(true);
            turn.round();
        } else if (message instanceof Message.Interrupted) {
            RoundRunner.leaveRun(turn);
        }
    }

    private static void receive(LoopTurn turn, Worker worker, CallResult answer) {
        Service service = worker.service();
        if (answer instanceof CallResult.Listed it) {
            PassRunner.observed(turn, service, answer, it.listing());
        } else if (answer instanceof CallResult.Queued it) {
            PassRunner.observed(turn, service, answer, it.queue());
        } else if (answer instanceof CallResult.Fetched it) {
            PassRunner.fetched(turn, worker, it);
        } else if (answer instanceof CallResult.Glance it) {
            ChangePoller.saw(turn, service, it);
        } else if (answer instanceof CallResult.Rechecked it) {
            StepSender.rechecked(turn, it);
        } else if (answer instanceof CallResult.Accepted it) {
            StepSender.accepted(turn, it.step());
        } else if (answer instanceof CallResult.StepFailed it) {
            StepSender.failed(turn, service, it);
        }
    }

    /** Requests come first, so that a {@code keep} is in the ledger before the next write is allowed. */
    private static void advance(LoopTurn turn, Inbox inbox) {
        inbox.failure().ifPresent(failure -> RoundRunner.fail(turn, failure));
        if (turn.round().failure().isEmpty()) {
            if (turn.state.ledgerInDoubt()) {
                turn.effects.add(new Effect.Load());
            } else {
                takeRequests(turn, turn.state.stopped() ? List.of() : inbox.requests());
            }
        }
        if (turn.awaitsStore()) {
            return;
        }
        StepSender.advance(turn);
        turn.noteBusy();
        try {
            ChangePoller.whileSlow(turn);
            PassRunner.advance(turn);
        } catch (RuntimeException bug) {
            RoundRunner.fail(turn, bug);
        }
        if (!turn.awaitsStore()) {
            turn.noteBusy();
            RoundRunner.endIfDone(turn);
        }
    }

    /** Saves new requests before the inbox lets go of them, so that a crash neither loses nor repeats one. */
    private static void takeRequests(LoopTurn turn, List<Request> inbox) {
        Ledger ledger = turn.state.ledger();
        List<Request> asked = Stream.concat(
                        inbox.stream(), turn.state.callers().stream().flatMap(caller -> caller.request().stream()))
                .toList();
        if (asked.isEmpty()) {
            return;
        }
        Map<String, Request> all = new LinkedHashMap<>();
        Stream.concat(ledger.requests().stream(), asked.stream())
                .forEach(request -> all.putIfAbsent(request.id(), request));
        if (all.size() > ledger.requests().size()) {
            Ledger next = ledger.withRequests(all.values());
            turn.effects.add(new Effect.Save(next, new Message.RequestsSaved(next)));
        } else if (!inbox.isEmpty()) {
            turn.effects.add(new Effect.EmptyInbox(inbox));
            // A crash or a failure has come between saving these and the pass that they were to get.
            if (turn.round().passes() == 0 && turn.round().wanted().isEmpty()) {
                turn.noteWork();
            }
        }
    }
}
