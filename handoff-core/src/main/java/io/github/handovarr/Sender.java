package io.github.handovarr;

import io.github.handovarr.model.Action;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ServiceException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Sends a plan's steps, each at most once, after a last look at any torrent that they could harm. */
final class Sender {
    private record Reply(Outcome outcome, String error) {}

    private final Policy policy;
    private final Ports ports;
    private volatile boolean stopped;

    Sender(Policy policy, Ports ports) {
        this.policy = policy;
        this.ports = ports;
    }

    void stop() {
        stopped = true;
    }

    boolean isStopped() {
        return stopped;
    }

    /** Each service gets its steps in order, side by side with the others, so that a slow one holds up only its own. */
    List<StepResult> send(List<Step> steps, Cycle cycle, Predicate<Step> calledOff, Consumer<StepResult> asEachEnds) {
        Map<Service, List<Step>> byService = steps.stream()
                .collect(Collectors.groupingBy(
                        step -> step.action().service(), LinkedHashMap::new, Collectors.toList()));
        Map<Service, String> silent = new ConcurrentHashMap<>();
        List<StepResult> results = Collections.synchronizedList(new ArrayList<>());
        try {
            cycle.sideBySide(byService.keySet(), service -> {
                // Many handoffs can want the same refresh, and those of one torrent the same tags.
                Map<Action, Reply> replies = new HashMap<>();
                for (Step step : byService.getOrDefault(service, List.of())) {
                    Reply reply = calledOff.test(step)
                            ? new Reply(Outcome.REFUSED, "not sent: it was called off meanwhile")
                            : replies.computeIfAbsent(step.action(), action -> send(action, silent, cycle));
                    StepResult result = new StepResult(step, reply.outcome(), reply.error());
                    results.add(result);
                    asEachEnds.accept(result);
                }
            });
        } finally {
            cycle.sent(results);
        }
        return results;
    }

    private Reply send(Action action, Map<Service, String> silent, Cycle cycle) {
        Optional<String> objection = Optional.ofNullable(silent.get(action.service()))
                .or(() -> action.recheck().flatMap(torrent -> recheck(torrent, silent, cycle)));
        if (objection.isPresent() || stopped) {
            return new Reply(Outcome.REFUSED, "not sent: " + objection.orElse("stopping"));
        }
        try {
            return ports.call(action.service(), () -> {
                action.sendTo(new PortWriter(ports));
                return new Reply(Outcome.ACCEPTED, "");
            });
        } catch (ServiceException e) {
            failed(action.service(), e, silent, cycle);
            boolean unknown =
                    e.kind() == ServiceException.Kind.NO_ANSWER || e.kind() == ServiceException.Kind.BAD_ANSWER;
            return new Reply(unknown ? Outcome.UNKNOWN : Outcome.REFUSED, Ports.message(e));
        }
    }

    /** The snapshot is as old as the slowest service, which is time enough to add a protected tag. */
    private Optional<String> recheck(TorrentRef ref, Map<Service, String> silent, Cycle cycle) {
        if (silent.containsKey(ref.client())) {
            return Optional.of(silent.get(ref.client()));
        }
        try {
            Optional<Torrent> now =
                    ports
                            .call(
                                    ref.client(),
                                    () -> ports.client(ref.client())
                                            .torrents(Set.of(ref.id().hash())))
                            .stream()
                            .filter(torrent -> torrent.id().sameAs(ref.id()))
                            .findFirst();
            if (now.isEmpty()) {
                return Optional.of("the torrent is no longer listed");
            }
            return policy.protects(now.get().tags()) ? Optional.of("the torrent is protected now") : Optional.empty();
        } catch (ServiceException e) {
            failed(ref.client(), e, silent, cycle);
            return Optional.of(Ports.message(e));
        }
    }

    private static void failed(Service service, ServiceException e, Map<Service, String> silent, Cycle cycle) {
        if (Ports.isSilence(e)) {
            silent.put(service, Ports.message(e));
        }
        // A row or a torrent that left meanwhile is no fault. The read-back shows it if the write was still needed.
        if (e.kind() != ServiceException.Kind.NOT_FOUND) {
            cycle.problem(service, Ports.message(e));
        }
    }
}
