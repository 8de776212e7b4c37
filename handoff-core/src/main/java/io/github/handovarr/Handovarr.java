package io.github.handovarr;

import io.github.handovarr.job.Rule;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.LedgerStore;
import io.github.handovarr.port.RequestInbox;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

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
    public static final Duration LOOK_INTERVAL = Duration.ofSeconds(10);

    private final Policy policy;
    private final Passes passes;
    private final Optional<TestRun> testRun;
    private final List<Listener> listeners;
    private final Schedule schedule;
    private final Clock clock;

    private Handovarr(Builder builder) {
        this.policy = builder.policy;
        this.clock = builder.clock;
        this.listeners = List.copyOf(builder.listeners);
        this.testRun = builder.testRun ? Optional.of(new TestRun()) : Optional.empty();
        this.schedule = new Schedule(policy.timer(), LOOK_INTERVAL);
        this.passes = new Passes(
                policy,
                List.copyOf(builder.rules),
                new Ports(builder.clients, builder.arrs, builder.executor, builder.patience),
                builder.store,
                builder.inbox,
                clock,
                report -> listeners.forEach(listener -> listener.reported(report)));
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
            public Optional<Duration> untilDue() {
                return passes.wakeAt().map(at -> Duration.between(clock.instant(), at));
            }

            @Override
            public void failed(RuntimeException failure) {
                listeners.forEach(listener -> listener.failed(failure));
            }
        });
    }

    /** Runs one full pass, and then read-back passes that take each handoff as far as it can go. */
    public synchronized CycleReport runCycle() {
        return testRun.map(passes::pretend).orElseGet(passes::cycle);
    }

    /** Returns what the full pass of a cycle would decide now. It saves nothing and sends no write. */
    public synchronized CycleReport plan() {
        return passes.plan();
    }

    /**
     * Asks each client about just the torrents that have a handoff and, for {@link Job#REMOVE_BAD_FILES}, about its newest
     * ones. Runs read-back passes if something changed or is due, and returns their report if there were any.
     */
    public synchronized Optional<CycleReport> look() {
        return testRun.isEmpty() ? passes.look() : Optional.empty();
    }

    /**
     * Reads the services, and returns the downloads that can be kept or replaced: those in a queue, and those whose
     * handoff's torrent is still there. It saves nothing. The downloads of an *arr that does not answer are missing.
     */
    public synchronized List<Match> downloads() {
        return Match.all(passes.view());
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
        passes.carryOut(request);
        return ledger().requests().stream()
                .filter(taken -> taken.id().equals(request.id()))
                .findFirst()
                .orElseThrow();
    }

    /** Returns the ledger as of the last pass. Any thread may call this, and it does not wait for a cycle. */
    public Ledger ledger() {
        return passes.ledger();
    }

    /** From any thread: lets the write under way finish, begins no other, now or later, and ends {@link #run()}. */
    public void stop() {
        passes.stop();
        schedule.stop();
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
        private Duration patience = Duration.ofSeconds(5);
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

        /** Sets what calls the services side by side; by default, one short-lived thread for each. */
        public Builder executor(Executor executor) {
            this.executor = executor;
            return this;
        }

        /** Sets how long a service may take before the engine sees to the others meanwhile. Only tests change it. */
        Builder patience(Duration patience) {
            this.patience = patience;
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
