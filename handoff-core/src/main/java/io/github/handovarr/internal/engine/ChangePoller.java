package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Service;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The part of the loop that takes looks: a few small reads, which only say whether a pass is worth making. */
final class ChangePoller {
    /** Asking a client about a torrent that it cannot have is the cheapest way to see whether it answers. */
    private static final Set<String> NO_TORRENT = Set.of("0".repeat(40));

    private ChangePoller() {}

    static void look(LoopTurn turn) {
        if (!PassRunner.mayGoOn(turn) || !turn.setup.isLive()) {
            return;
        }
        LoopState state = turn.state;
        List<ServiceCall> calls = new ArrayList<>(state.grabs().historyCalls(turn.setup, state.ledger(), turn.now));
        if (!state.grabs().suspects().isEmpty() || state.monitor().isDue(turn.now)) {
            turn.noteWork();
        } else {
            calls.addAll(HandoffMonitor.calls(turn.setup, state.ledger()));
            Set<Service> asked = calls.stream().map(ServiceCall::service).collect(Collectors.toSet());
            state.outages()
                    .awaited(turn.setup, state.ledger())
                    .filter(service -> !asked.contains(service))
                    .forEach(service -> calls.add(
                            service.type().isArr()
                                    ? new ServiceCall.ReadQueuedIds(service)
                                    : new ServiceCall.ReadGrabbed(service, NO_TORRENT, false)));
        }
        ask(turn, calls);
    }

    /** While the round waits for slow services and nothing else, looks go on for the others. */
    static void whileSlow(LoopTurn turn) {
        Set<Service> slow = turn.slow();
        if (!slow.isEmpty() && turn.hasCome(turn.state.timetable().nextLook())) {
            turn.state =
                    turn.state.withTimetable(turn.state.timetable().withLookAt(turn.elapsed.plus(LoopTurn.PATIENCE)));
            boolean hasWork = turn.round().wants(Round.Wanted.SOON);
            if (slow.containsAll(turn.busy()) && PassRunner.mayGoAround(turn) && !hasWork) {
                look(turn);
            }
        }
    }

    static void saw(LoopTurn turn, Service service, CallResult.Glance answer) {
        noteWhetherBack(
                turn,
                service,
                !(answer instanceof CallResult.NothingSeen || answer instanceof CallResult.HistoryUnread));
        LoopState state = turn.state;
        GrabMonitor grabs = state.grabs();
        if (answer instanceof CallResult.Watched it) {
            turn.state = state.withMonitor(state.monitor().saw(turn.setup, state.ledger(), service, it.torrents()));
            if (turn.state.monitor().hasChanged(service)) {
                turn.noteWork();
            }
        } else if (answer instanceof CallResult.NewHistory it) {
            GrabMonitor next = grabs.sawHistory(
                            turn.setup.policy(), state.ledger(), service, it, turn.now, turn.elapsed)
                    .pruned(state.ledger(), turn.elapsed);
            turn.state = state.withGrabs(next);
            ask(turn, next.clientCalls(turn.setup, service, turn.elapsed));
            askForQueues(turn, service::equals);
        } else if (answer instanceof CallResult.HistoryUnread) {
            turn.state = state.withGrabs(grabs.skippedTo(service, turn.now));
        } else if (answer instanceof CallResult.Grabbed it) {
            turn.state = state.withGrabs(grabs.sawTorrents(turn.setup.policy(), service, it, turn.elapsed));
            askForQueues(turn, arr -> !grabs.awaitsQueue(arr));
        } else if (answer instanceof CallResult.QueuedIds it) {
            turn.state = state.withGrabs(grabs.sawQueue(service, it.ids()));
            if (!grabs.queued(service, it.ids()).isEmpty()) {
                turn.noteWork();
            }
        }
    }

    /** Only a full pass lets go of the downloads that an outage held, so a cycle that missed the service is made up for. */
    private static void noteWhetherBack(LoopTurn turn, Service service, boolean answered) {
        OutageMonitor outages = turn.state.outages();
        if (!answered) {
            turn.state = turn.state.withOutages(outages.silent(service));
        } else if (outages.awaited(turn.setup, turn.state.ledger()).anyMatch(service::equals)) {
            turn.state = turn.state.withOutages(outages.answered(service));
            turn.noteWork();
            if (outages.missedByCycle().contains(service)) {
                turn.round(round -> round.wanting(Round.Wanted.FULL));
            }
        }
    }

    private static void askForQueues(LoopTurn turn, Predicate<Service> which) {
        ask(
                turn,
                turn.setup.services().stream()
                        .filter(which.and(turn.state.grabs()::awaitsQueue))
                        .<ServiceCall>map(ServiceCall.ReadQueuedIds::new)
                        .toList());
    }

    /** A look leaves out a service that is slow, or has steps to get. */
    private static void ask(LoopTurn turn, List<ServiceCall> calls) {
        Set<Service> taken = new HashSet<>(turn.slow());
        turn.state.outbox().services().forEach(taken::add);
        turn.call(calls.stream()
                .filter(call -> !taken.contains(call.service()) && PassRunner.mayGoOn(turn))
                .toList());
    }
}
