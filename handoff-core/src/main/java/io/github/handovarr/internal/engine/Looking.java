package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The part of the loop that takes looks: a few small reads, which only say whether a pass is worth making. */
final class Looking {
    private Looking() {}

    /** Asks the services that are not busy. */
    static void look(Turn turn) {
        if (!Reconciling.mayGoOn(turn) || !turn.setup.isLive()) {
            return;
        }
        Set<Service> busy = turn.busy();
        Ledger ledger = turn.state.ledger();
        List<ServiceCall> calls = new ArrayList<>();
        boolean hasSuspects = !turn.state.fakes().suspects().isEmpty();
        if (!hasSuspects) {
            turn.state = turn.state.withFakes(turn.state.fakes().inNewLook(ledger));
            calls.addAll(turn.state.fakes().calls(ledger));
        }
        if (hasSuspects || turn.state.monitor().isDue(turn.now)) {
            turn.noteWork();
        } else {
            calls.addAll(HandoffMonitor.calls(turn.setup, ledger));
        }
        calls.removeIf(call -> busy.contains(call.service()));
        turn.call(calls);
    }

    /** While the round waits for slow services and nothing else, looks go on for the others. */
    static void whileSlow(Turn turn) {
        Set<Service> slow = turn.slow();
        if (!slow.isEmpty() && turn.hasCome(turn.state.timetable().nextLook())) {
            turn.state = turn.state.withTimetable(turn.state.timetable().withLookAt(turn.elapsed.plus(Turn.PATIENCE)));
            boolean hasWork = turn.round().wants(Round.Wanted.SOON);
            if (slow.containsAll(turn.busy()) && Reconciling.mayGoAround(turn) && !hasWork) {
                look(turn);
            }
        }
    }

    static void watched(Turn turn, Service client, Answer.Watched answer) {
        LoopState state = turn.state;
        turn.state = state.withMonitor(state.monitor().saw(turn.setup, state.ledger(), client, answer.torrents()));
        if (turn.state.monitor().hasChanged(client)) {
            turn.noteWork();
        }
    }

    static void newest(Turn turn, Service client, Answer.Newest answer) {
        LoopState state = turn.state;
        turn.state = state.withFakes(state.fakes().saw(turn.setup.policy(), state.ledger(), client, answer));
        if (!turn.state.fakes().suspects().equals(state.fakes().suspects())) {
            turn.noteWork();
        }
    }
}
