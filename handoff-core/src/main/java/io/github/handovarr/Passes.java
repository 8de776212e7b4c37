package io.github.handovarr;

import io.github.handovarr.internal.upkeep.Recognition;
import io.github.handovarr.internal.view.Protection;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Rule;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.LedgerException;
import io.github.handovarr.port.LedgerStore;
import io.github.handovarr.port.RequestInbox;
import io.github.handovarr.reconcile.Plan;
import io.github.handovarr.reconcile.Reconciler;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes passes: observe, fetch details, reconcile, save, send. It holds the ledger.
 *
 * <p>While a pass waits for a slow service, looks go on for the others, and may make passes of their own in which the
 * slow one is left out. The waiting pass then reads the others again before it decides.
 */
final class Passes {
    /** The longest follow-up takes six: tag, ignore or refresh, blocklist, search, and the reads that confirm them. */
    private static final int MOST_PASSES = 10;

    /** An answer can raise a further need: a file list leads to privacy, and that to history. */
    private static final int MOST_ROUNDS_OF_DETAILS = 8;

    private final Policy policy;
    private final List<Rule> rules;
    private final Ports ports;
    private final LedgerStore store;
    private final RequestInbox inbox;
    private final Clock clock;
    private final Consumer<CycleReport> reports;
    private final Observer observer;
    private final Sender sender;
    private final Look look;
    private final Arrivals arrivals;

    /** How the steps went that no saved ledger knows the outcome of. The services' threads add to it. */
    private final Queue<StepResult> results = new ConcurrentLinkedQueue<>();

    private volatile Ledger ledger;
    private boolean saveFailed;
    private long saves;

    /** The new torrents that a look has found, until a pass has judged them. */
    private Set<TorrentRef> suspects = Set.of();

    private List<CycleReport.ServiceStatus> lastStatuses = List.of();

    private record Reconciled(Snapshot snapshot, Plan plan) {}

    Passes(
            Policy policy,
            List<Rule> rules,
            Ports ports,
            LedgerStore store,
            RequestInbox inbox,
            Clock clock,
            Consumer<CycleReport> reports) {
        this.policy = policy;
        this.rules = rules;
        this.ports = ports;
        this.store = store;
        this.inbox = inbox;
        this.clock = clock;
        this.reports = reports;
        this.observer = new Observer(policy, ports, clock);
        this.sender = new Sender(policy, ports);
        this.look = new Look(policy, ports);
        this.arrivals = new Arrivals(policy, ports);
        this.ledger = store.load();
    }

    Ledger ledger() {
        return ledger;
    }

    /** Returns when a handoff can next go further by itself. */
    Optional<Instant> wakeAt() {
        return look.wakeAt();
    }

    void stop() {
        sender.stop();
    }

    CycleReport cycle() {
        look.forget();
        return run(begin(Set.of()), true, List.of());
    }

    Optional<CycleReport> look() {
        return findsWork(Set.of()) ? Optional.of(run(begin(Set.of()), false, List.of())) : Optional.empty();
    }

    void carryOut(Request request) {
        run(begin(Set.of()), false, List.of(request));
    }

    CycleReport plan() {
        Cycle cycle = beginReadOnly();
        cycle.concluded(
                reconcile(policy, observer.observe(cycle, true), cycle).plan().decisions());
        return cycle.report(lastStatuses);
    }

    /** Plans, and keeps the strikes in memory. Nothing is done, so the action limit would hold the same downloads for ever. */
    CycleReport pretend(TestRun testRun) {
        Cycle cycle = beginReadOnly();
        Policy unlimited = Policy.builder()
                .from(policy)
                .maxActionsPerCycle(Integer.MAX_VALUE)
                .build();
        Plan plan = reconcile(unlimited, observer.observe(cycle, true), cycle).plan();
        cycle.listed(ledger, plan.ledger());
        ledger = TestRun.withoutWrites(ledger, plan);
        cycle.concluded(testRun.withoutRepeats(plan.decisions()));
        return announce(cycle);
    }

    View view() {
        Snapshot snapshot = observer.observe(beginReadOnly(), false);
        return new View(policy, Recognition.apply(ledger, snapshot), snapshot);
    }

    private Cycle begin(Set<Service> busy) {
        return new Cycle(clock.instant(), ports, busy, this::meanwhile);
    }

    private Cycle beginReadOnly() {
        return new Cycle(clock.instant(), ports, Set.of(), busy -> false);
    }

    /** Sees to what concerns only the services that are not busy. Returns whether that took a pass. */
    private boolean meanwhile(Set<Service> busy) {
        long before = saves;
        if (busy.size() < ports.services().size() && findsWork(busy)) {
            run(begin(busy), false, List.of());
        }
        // The look itself may have waited for a second slow service, and have made a pass meanwhile.
        return saves != before;
    }

    private boolean findsWork(Set<Service> busy) {
        if (sender.isStopped()) {
            return false;
        }
        if (suspects.isEmpty()) {
            suspects = arrivals.suspects(ledger, begin(busy));
        }
        return !suspects.isEmpty() || !pending().isEmpty() || look.findsWork(ledger, clock.instant(), begin(busy));
    }

    private List<Request> pending() {
        synchronized (inbox) {
            return inbox.pending();
        }
    }

    /** A slow service's steps wait their turn. Returns whether a person or a later pass has called this one off since. */
    private boolean isCalledOff(Step step, Ledger planned) {
        Write write = step.action().write();
        if (step.handoff().isEmpty() || write == Write.UNTAG || write == Write.RESTORE_LIMITS) {
            return false;
        }
        // The inbox is read first, since a request moves from there to the ledger.
        List<Request> waiting = pending();
        Ledger now = ledger;
        boolean kept = Stream.concat(waiting.stream(), now.requests().stream())
                .filter(request -> request.kind() == Request.Kind.KEEP
                        && Protection.isAbout(
                                request,
                                step.download(),
                                step.action().recheck().map(TorrentRef::id)))
                .anyMatch(request -> planned.requests().stream()
                        .noneMatch(known -> known.id().equals(request.id())));
        Handoff handoff = now.handoffs().get(step.handoff().getAsLong());
        return kept
                || (handoff != null
                        && handoff.calledOff()
                        && !handoff.equals(planned.handoffs().get(handoff.id())));
    }

    private CycleReport run(Cycle cycle, boolean full, List<Request> asked) {
        if (saveFailed) {
            ledger = store.load();
            saveFailed = false;
        }
        takeUp(asked);
        Set<TorrentRef> arrived = suspects;
        boolean more = pass(cycle, observer.observe(cycle, full).withArrivals(arrived));
        try {
            for (int passes = 1; more && passes < MOST_PASSES; passes++) {
                more = pass(cycle, observer.observe(cycle, false));
            }
        } catch (LedgerException e) {
            // The earlier passes have sent their writes, and no later cycle would tell of them.
            announce(cycle);
            throw e;
        }
        return announce(cycle);
    }

    /** Saves new requests before the inbox lets go of them, so that a crash neither loses nor repeats one. */
    private void takeUp(List<Request> asked) {
        List<Request> waiting = pending();
        Map<String, Request> all = new LinkedHashMap<>();
        Stream.of(ledger.requests(), waiting, asked)
                .flatMap(List::stream)
                .forEach(request -> all.putIfAbsent(request.id(), request));
        if (all.size() > ledger.requests().size()) {
            save(ledger.withRequests(all.values()), 0);
            look.wakeNow(clock.instant());
        }
        synchronized (inbox) {
            waiting.forEach(inbox::remove);
        }
    }

    private CycleReport announce(Cycle cycle) {
        CycleReport report = cycle.report(lastStatuses);
        lastStatuses = report.services();
        reports.accept(report);
        return report;
    }

    /** Returns whether another pass could take something further at once. */
    private boolean pass(Cycle cycle, Snapshot observed) {
        Reconciled reconciled = reconcile(policy, observed, cycle);
        Snapshot snapshot = reconciled.snapshot();
        Plan plan = reconciled.plan();
        Ledger before = ledger;
        save(plan.ledger(), snapshot.results().size());
        cycle.listed(before, ledger);
        cycle.concluded(plan.decisions());
        look.remember(plan, snapshot);
        arrivals.remember(snapshot);
        suspects = Set.of();
        boolean readBack =
                sender.send(plan.steps(), cycle, step -> isCalledOff(step, plan.ledger()), results::add).stream()
                        .anyMatch(result -> result.step().handoff().isPresent() || result.outcome() == Outcome.REFUSED);
        // A pass in between has not seen the slow service, and so has not noted when its handoffs are due.
        boolean overtaken = !cycle.takeOvertaken().isEmpty();
        return !sender.isStopped()
                && (readBack
                        || overtaken
                        || plan.wakeAt()
                                .filter(at -> !at.isAfter(clock.instant()))
                                .isPresent());
    }

    private Reconciled reconcile(Policy policy, Snapshot observed, Cycle cycle) {
        Snapshot snapshot = observed;
        for (int round = 0; ; round++) {
            snapshot = observer.upToDate(snapshot, cycle).withResults(List.copyOf(results));
            Plan plan = Reconciler.reconcile(policy, ledger, snapshot, rules);
            if (plan.needs().isEmpty() || round == MOST_ROUNDS_OF_DETAILS) {
                return new Reconciled(snapshot, plan);
            }
            snapshot = observer.withDetails(snapshot, plan.needs(), cycle);
        }
    }

    /** Saves a ledger in which the oldest so many results are entered. */
    private void save(Ledger next, int resultsEntered) {
        saveFailed = true;
        try {
            store.save(next);
        } catch (RuntimeException e) {
            // It is not known which ledger the store has, nor which attempts these results belong to.
            results.clear();
            throw e;
        }
        IntStream.range(0, resultsEntered).forEach(i -> results.remove());
        saveFailed = false;
        saves++;
        ledger = next;
    }
}
