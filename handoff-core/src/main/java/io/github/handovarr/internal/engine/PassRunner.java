package io.github.handovarr.internal.engine;

import io.github.handovarr.internal.engine.Round.Wanted;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Details;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.reconcile.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The part of the loop that makes passes: observe, fetch details, reconcile, save. There is only ever the next pass.
 *
 * <p>A pass waits until every service has answered. Only if work comes up while some are slow is a partial pass made
 * without them. Their answers are then kept for a whole pass, for which the others are read again.
 */
final class PassRunner {
    /** An answer can raise a further need: a file list leads to privacy, and that to history. */
    private static final int MOST_FETCHES = 8;

    /** Services that are slow by turns could keep a whole pass waiting for ever. After this many, it goes first. */
    private static final int MOST_LATE_ANSWERS = 3;

    private PassRunner() {}

    /** Returns whether the engine may see to other services while some are slow. */
    static boolean mayGoAround(LoopTurn turn) {
        return turn.setup.isLive() && turn.round().lateAnswers() < MOST_LATE_ANSWERS;
    }

    /** Returns whether the round may make a further pass of its own accord. */
    static boolean mayGoOn(LoopTurn turn) {
        Round round = turn.round();
        return !turn.state.stopped() && round.failure().isEmpty() && round.passes() < Round.MOST_PASSES;
    }

    static void observed(LoopTurn turn, Service service, CallResult answer, Reading<?> reading) {
        turn.round(round -> round.withObservation(round.observation().answered(service, answer, turn.now)));
        if (reading.value().isEmpty()) {
            turn.problem(service, reading.problem(), true);
            turn.round(round -> new Round.Builder()
                    .from(round)
                    .putDown(service, reading.problem())
                    .build());
        }
    }

    static void fetched(LoopTurn turn, Worker worker, CallResult.Fetched answer) {
        turn.state = turn.state.withCache(turn.state.cache().with(answer.needs(), answer.details(), turn.elapsed));
        answer.problem().ifPresent(problem -> turn.problem(worker.service(), problem, false));
        if (!worker.background()) {
            addDetails(turn, answer.details());
        } else if (!turn.state.stopped()) {
            turn.noteWork();
        }
    }

    /** Takes the next pass as far as it can go without waiting. */
    static void advance(LoopTurn turn) {
        Round round = turn.round();
        boolean hasPassed = round.passes() + round.partialPasses() > 0;
        if (hasPassed && mayGoOn(turn) && turn.state.monitor().isDue(turn.now)) {
            turn.round(it -> it.wanting(Wanted.SOON));
        }
        while (!turn.round().wanted().isEmpty() && round.failure().isEmpty() && !turn.awaitsStore()) {
            Set<Service> leftOut = leftOut(turn);
            if (!leftOut.containsAll(turn.busy())) {
                return;
            } else if (!observe(turn, leftOut)) {
                reconcile(turn, leftOut);
            }
        }
    }

    private static Set<Service> leftOut(LoopTurn turn) {
        Round round = turn.round();
        Set<Service> slow = turn.slow();
        return round.wants(Wanted.SOON)
                        && mayGoAround(turn)
                        && round.partialPasses() < Round.MOST_PASSES
                        && slow.size() < turn.setup.services().size()
                ? slow
                : Set.of();
    }

    /** Asks each service that has yet to be read, and returns whether there was one. */
    private static boolean observe(LoopTurn turn, Set<Service> leftOut) {
        Round round = turn.round();
        PassInput observation = round.observation();
        List<ServiceCall> calls = new ArrayList<>();
        for (Service service : turn.setup.services()) {
            String down = round.down().get(service);
            if (leftOut.contains(service) || observation.has(service)) {
                continue;
            }
            if (down != null) {
                observation = observation.unavailable(service, down, turn.now);
            } else {
                observation = observation.asked(service, turn.now);
                calls.add(new ServiceCall.Observe(service, turn.setup.policy()));
            }
        }
        turn.state = turn.state.withRound(round.withObservation(observation));
        turn.call(calls);
        return !calls.isEmpty();
    }

    private static void reconcile(LoopTurn turn, Set<Service> leftOut) {
        LoopState state = turn.state;
        PassInput observation = turn.round().observation();
        boolean full = turn.round().wants(Wanted.FULL) && leftOut.isEmpty();
        Snapshot seen = observation.snapshot(turn.setup, leftOut, turn.now);
        Snapshot snapshot = seen.withFull(full)
                .withDetails(state.cache().answers(full, turn.elapsed).plus(List.of(seen.details())))
                .withResults(state.results())
                .withArrivals(state.grabs().suspects());
        Policy policy = turn.setup.mode() == EngineSettings.Mode.TEST_RUN
                ? TestRun.policy(turn.setup.policy())
                : turn.setup.policy();
        Plan plan = turn.setup.isLive()
                ? turn.setup.planner().plan(policy, state.ledger(), snapshot)
                : PreviewPasses.of(turn.setup.planner(), policy, state.ledger(), snapshot)
                        .plan();
        // A rehearsal fetches for several passes.
        int mostFetches = turn.setup.isLive() ? MOST_FETCHES : 3 * MOST_FETCHES;
        if (!plan.needs().isEmpty() && observation.fetches() < mostFetches) {
            fetch(turn, plan.needs(), snapshot);
        } else if (turn.setup.isLive()) {
            turn.effects.add(new Effect.Save(plan.ledger(), new Message.PlanSaved(snapshot, plan)));
        } else if (turn.setup.mode() == EngineSettings.Mode.TEST_RUN) {
            conclude(turn, snapshot, state.testRun().withoutRepeats(plan.decisions()), plan.ledger());
            turn.state = turn.state
                    .withLedger(TestRun.withoutWrites(state.ledger(), plan))
                    .withTestRun(TestRun.after(plan.decisions()));
        } else {
            conclude(turn, snapshot, plan.decisions(), state.ledger());
        }
    }

    private static void fetch(LoopTurn turn, List<Need<?>> needs, Snapshot snapshot) {
        DetailCache.Allotment allotment = turn.state
                .cache()
                .allot(needs, snapshot, turn.state.calls().inBackground(), turn.setup.isLive(), turn.elapsed);
        turn.state = turn.state.withCache(allotment.cache());
        addDetails(turn, allotment.answered());
        turn.round(round -> round.withObservation(
                round.observation().withFetches(round.observation().fetches() + 1)));
        Map<Service, List<Need<?>>> byService = new TreeMap<>();
        for (Need<?> need : allotment.toRead()) {
            if (need.isSlow()) {
                turn.call(List.of(new ServiceCall.Fetch(need.service(), List.of(need), true)));
            } else {
                byService
                        .computeIfAbsent(need.service(), service -> new ArrayList<>())
                        .add(need);
            }
        }
        byService.forEach((service, own) -> turn.call(List.of(new ServiceCall.Fetch(service, own, false))));
    }

    private static void addDetails(LoopTurn turn, Details more) {
        PassInput observation = turn.round().observation();
        turn.round(round -> round.withObservation(
                observation.withDetails(observation.details().plus(List.of(more)))));
    }

    /** The plan's ledger is saved, so its steps may go out. */
    static void saved(LoopTurn turn, Snapshot snapshot, Plan plan) {
        conclude(turn, snapshot, plan.decisions(), plan.ledger());
        LoopState state = turn.state;
        turn.state = state.withLedger(plan.ledger())
                .withResults(List.of())
                .withOutbox(state.outbox().plus(plan))
                .withMonitor(state.monitor().after(turn.setup, plan, snapshot))
                .withGrabs(state.grabs().after(snapshot))
                .withOutages(state.outages().after(snapshot, plan.ledger()));
    }

    private static void conclude(LoopTurn turn, Snapshot snapshot, List<Decision> decisions, Ledger after) {
        Map<DownloadId, Reason> listed = new HashMap<>();
        turn.state.ledger().attention().forEach(entry -> listed.put(entry.download(), entry.reason()));
        List<Attention> attention = after.attention().stream()
                .filter(entry -> entry.reason() != listed.get(entry.download()))
                .toList();
        Set<Service> leftOut = snapshot.busy();
        // A service that is left out keeps the status that it had.
        after.outages().forEach((service, why) -> {
            if (leftOut.contains(service)) {
                turn.problem(service, why, true);
            }
        });
        Round round = turn.round()
                .found(findings -> findings.addAllDecisions(decisions).addAllAttention(attention))
                .withHasNews(true)
                .withObservation(turn.round().observation().only(leftOut::contains));
        turn.state = turn.state
                .withCache(snapshot.full() ? turn.state.cache().pruned(snapshot, turn.elapsed) : turn.state.cache())
                .withRound(
                        leftOut.isEmpty()
                                ? round.withWanted(Set.of())
                                        .withPasses(round.passes() + 1)
                                        .withPartialPasses(0)
                                        .withLateAnswers(0)
                                : round.withWanted(round.wants(Wanted.FULL) ? Wanted.FULL : Wanted.READ_BACK)
                                        .withPartialPasses(round.partialPasses() + 1));
        if (round.hasNewerWork()) {
            turn.round(it -> it.wanting(Wanted.SOON).withHasNewerWork(false));
        }
    }
}
