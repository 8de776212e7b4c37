package io.github.handovarr;

import io.github.handovarr.internal.upkeep.Recognition;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Rule;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.LedgerException;
import io.github.handovarr.port.LedgerStore;
import io.github.handovarr.port.RequestInbox;
import io.github.handovarr.reconcile.Plan;
import io.github.handovarr.reconcile.Reconciler;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * Drives cycles: observe, fetch details, reconcile, save, act. Call {@link #run()}, or bring a schedule of your own and
 * call {@link #runCycle()} every {@link Policy#timer()}, and {@link #look()} every {@link #LOOK_INTERVAL} in between.
 *
 * <p>A service that fails never makes these methods throw; the report says so. They throw
 * {@link io.github.handovarr.port.LedgerException} when the ledger cannot be read or saved, and then nothing was sent
 * that was not saved. They may be called again after it.
 */
public final class Handovarr {
    /** How often to call {@link #look()}. */
    public static final Duration LOOK_INTERVAL = Duration.ofSeconds(20);

    /** The longest follow-up takes six: tag, ignore or refresh, blocklist, search, and the reads that confirm them. */
    private static final int MOST_PASSES = 10;
    /** An answer can raise a further need: a file list leads to privacy, and that to history. */
    private static final int MOST_ROUNDS_OF_DETAILS = 8;

    private final Policy policy;
    private final LedgerStore store;
    private final Ports ports;
    private final Clock clock;
    private final Observer observer;
    private final Sender sender;
    private final Look look;
    private final Optional<TestRun> testRun;
    private final List<Listener> listeners;
    private final List<Rule> rules;
    private final RequestInbox inbox;
    private final Schedule schedule;
    private volatile Ledger ledger;
    private boolean saveFailed;
    private List<StepResult> results = List.of();

    private Handovarr(Builder builder) {
        this.policy = builder.policy;
        this.rules = List.copyOf(builder.rules);
        this.inbox = builder.inbox;
        this.schedule = new Schedule(policy.timer(), LOOK_INTERVAL);
        this.store = builder.store;
        this.ports = new Ports(builder.clients, builder.arrs, builder.executor);
        this.clock = builder.clock;
        this.observer = new Observer(policy, ports, clock);
        this.sender = new Sender(policy, ports);
        this.look = new Look(policy, ports);
        this.testRun = builder.testRun ? Optional.of(new TestRun()) : Optional.empty();
        this.listeners = List.copyOf(builder.listeners);
        this.ledger = store.load();
    }

    /** Returns a builder. */
    public static Builder builder(Policy policy, LedgerStore store) {
        return new Builder(policy, store);
    }

    /**
     * Runs a cycle at once and then every {@link Policy#timer()}, with looks in between, until {@link #stop()} or an
     * interrupt. It throws nothing: the listeners hear of each report and each failure.
     */
    public void run() {
        schedule.run(new Schedule.Work() {
            @Override
            public void cycle() {
                runCycle();
                listeners.forEach(Listener::idle);
            }

            @Override
            public void look() {
                Handovarr.this.look();
                listeners.forEach(Listener::idle);
            }

            @Override
            public void failed(RuntimeException failure) {
                listeners.forEach(listener -> listener.failed(failure));
            }
        });
    }

    /** Runs one full pass, and then read-back passes that take each handoff as far as it can go. */
    public synchronized CycleReport runCycle() {
        if (testRun.isEmpty()) {
            look.forget();
            return passes(true, List.of());
        }
        Cycle cycle = new Cycle(clock.instant(), ports);
        // Nothing is ever done, so the action limit would hold the same downloads in every cycle.
        Policy unlimited = Policy.builder()
                .from(policy)
                .maxActionsPerCycle(Integer.MAX_VALUE)
                .build();
        Plan plan = reconcile(unlimited, observer.observe(cycle, true, List.of()), cycle)
                .plan();
        cycle.listed(ledger, plan.ledger());
        ledger = TestRun.withoutWrites(ledger, plan);
        cycle.concluded(testRun.get().withoutRepeats(plan.decisions()));
        return announce(cycle);
    }

    /** Returns what the full pass of a cycle would decide now. It saves nothing and sends no write. */
    public synchronized CycleReport plan() {
        Cycle cycle = new Cycle(clock.instant(), ports);
        cycle.concluded(reconcile(policy, observer.observe(cycle, true, results), cycle)
                .plan()
                .decisions());
        return cycle.report();
    }

    /**
     * While a handoff is open, asks each client that owns one about just those torrents, and runs read-back passes if
     * something changed or is due. Returns their report, if there were any.
     */
    public synchronized Optional<CycleReport> look() {
        boolean due = testRun.isEmpty()
                && !sender.isStopped()
                && (!inbox.pending().isEmpty() || look.findsWork(ledger, clock.instant()));
        return due ? Optional.of(passes(false, List.of())) : Optional.empty();
    }

    /**
     * Reads the services, and returns the downloads that can be kept or replaced: those in a queue, and those whose
     * handoff's torrent is still there. It saves nothing. The downloads of an *arr that does not answer are missing.
     */
    public synchronized List<Match> downloads() {
        Snapshot snapshot = observer.observe(new Cycle(clock.instant(), ports), false, List.of());
        return Match.all(new View(policy, Recognition.apply(ledger, snapshot), snapshot));
    }

    /** Protects a download, withdraws its handoff and clears its strikes. Returns the request as it stands afterwards. */
    public Request keep(Match download) {
        return carryOut(download.request(Request.Kind.KEEP, clock.instant()));
    }

    /** Treats a download as bad, and blocklists and searches now. Returns the request as it stands afterwards. */
    public Request replace(Match download) {
        return carryOut(download.request(Request.Kind.REPLACE, clock.instant()));
    }

    /** A request that a hold stops stays in the ledger, and goes on in later cycles. A test run drops it. */
    private synchronized Request carryOut(Request request) {
        if (testRun.isPresent()) {
            return request.withReason(Reason.TEST_RUN).withEnded(request.at());
        }
        passes(false, List.of(request));
        return ledger.requests().stream()
                .filter(taken -> taken.id().equals(request.id()))
                .findFirst()
                .orElseThrow();
    }

    /** Returns the ledger as of the last pass. Any thread may call this, and it does not wait for a cycle. */
    public Ledger ledger() {
        return ledger;
    }

    /** From any thread: lets the write under way finish, begins no other, now or later, and ends {@link #run()}. */
    public void stop() {
        sender.stop();
        schedule.stop();
    }

    private CycleReport passes(boolean full, List<Request> asked) {
        Cycle cycle = new Cycle(clock.instant(), ports);
        if (saveFailed) {
            ledger = store.load();
            saveFailed = false;
        }
        takeUp(asked);
        boolean more = pass(cycle, full);
        try {
            for (int passes = 1; more && passes < MOST_PASSES; passes++) {
                more = pass(cycle, false);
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
        List<Request> waiting = inbox.pending();
        Map<String, Request> all = new LinkedHashMap<>();
        Stream.of(ledger.requests(), waiting, asked)
                .flatMap(List::stream)
                .forEach(request -> all.putIfAbsent(request.id(), request));
        if (all.size() > ledger.requests().size()) {
            List<StepResult> earlier = results;
            save(ledger.withRequests(all.values()));
            results = earlier;
        }
        waiting.forEach(inbox::remove);
    }

    private CycleReport announce(Cycle cycle) {
        CycleReport report = cycle.report();
        listeners.forEach(listener -> listener.reported(report));
        return report;
    }

    /** Returns whether another pass could take something further at once. */
    private boolean pass(Cycle cycle, boolean full) {
        Reconciled reconciled = reconcile(policy, observer.observe(cycle, full, results), cycle);
        Plan plan = reconciled.plan();
        Ledger before = ledger;
        save(plan.ledger());
        cycle.listed(before, ledger);
        cycle.concluded(plan.decisions());
        look.remember(plan, reconciled.snapshot());
        results = sender.send(plan.steps(), cycle);
        boolean readBack = results.stream()
                .anyMatch(result -> result.step().handoff().isPresent() || result.outcome() == Outcome.REFUSED);
        return !sender.isStopped()
                && (readBack
                        || plan.wakeAt()
                                .filter(at -> !at.isAfter(clock.instant()))
                                .isPresent());
    }

    private record Reconciled(Snapshot snapshot, Plan plan) {}

    private Reconciled reconcile(Policy policy, Snapshot observed, Cycle cycle) {
        Snapshot snapshot = observed;
        Plan plan = Reconciler.reconcile(policy, ledger, snapshot, rules);
        for (int round = 0; round < MOST_ROUNDS_OF_DETAILS && !plan.needs().isEmpty(); round++) {
            snapshot = observer.withDetails(snapshot, plan.needs(), cycle);
            plan = Reconciler.reconcile(policy, ledger, snapshot, rules);
        }
        return new Reconciled(snapshot, plan);
    }

    private void save(Ledger next) {
        // If the save throws, it is not known which ledger the store has, nor which attempts these results belong to.
        results = List.of();
        saveFailed = true;
        store.save(next);
        saveFailed = false;
        ledger = next;
    }

    /** Builds a {@link Handovarr}. */
    public static final class Builder {
        private final Policy policy;
        private final LedgerStore store;
        private final List<ClientPort> clients = new ArrayList<>();
        private final List<ArrPort> arrs = new ArrayList<>();
        private final List<Listener> listeners = new ArrayList<>();
        private final List<Rule> rules = new ArrayList<>();
        private RequestInbox inbox = RequestInbox.NONE;
        private Clock clock = Clock.systemUTC();
        private Executor executor = Ports::onNewThread;
        private boolean testRun;

        private Builder(Policy policy, LedgerStore store) {
            this.policy = policy;
            this.store = store;
        }

        /** Adds a client. Several with one URL are one server under several names. */
        public Builder client(ClientPort client) {
            clients.add(client);
            return this;
        }

        /** Adds an *arr. A second one with the same URL is the same server, and is left out. */
        public Builder arr(ArrPort arr) {
            arrs.add(arr);
            return this;
        }

        /** Adds a rule of your own. Your rules together are the job {@link Job#CUSTOM}, which the policy must turn on. */
        public Builder rule(Rule rule) {
            if (policy.job(Job.CUSTOM).isEmpty()) {
                throw new IllegalStateException(
                        "A rule takes its settings from Job.CUSTOM: add enable(Job.CUSTOM) to the policy");
            }
            rules.add(rule);
            return this;
        }

        /** Sets where the requests of other processes and threads wait; by default there are none. */
        public Builder inbox(RequestInbox inbox) {
            this.inbox = inbox;
            return this;
        }

        /** Adds a listener. */
        public Builder listener(Listener listener) {
            listeners.add(listener);
            return this;
        }

        /** Sets the clock; by default the system's. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /** Sets what reads the services side by side; by default, one short-lived thread for each. */
        public Builder executor(Executor executor) {
            this.executor = executor;
            return this;
        }

        /** Makes every cycle a {@link Handovarr#plan()}, with its strikes kept in memory. */
        public Builder testRun(boolean testRun) {
            this.testRun = testRun;
            return this;
        }

        /** Loads the ledger, and returns the engine. It makes no request. */
        public Handovarr build() {
            return new Handovarr(this);
        }
    }
}
