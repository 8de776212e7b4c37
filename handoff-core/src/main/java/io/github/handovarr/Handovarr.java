package io.github.handovarr;

import io.github.handovarr.internal.engine.EngineSettings;
import io.github.handovarr.internal.engine.LoopDriver;
import io.github.handovarr.internal.engine.Ports;
import io.github.handovarr.internal.engine.Scheduler;
import io.github.handovarr.internal.engine.ThreadScheduler;
import io.github.handovarr.internal.engine.Timetable;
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
import io.github.handovarr.reconcile.Reconciler;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Drives cycles: observe, fetch details, reconcile, save, act. Call {@link #run()}, or bring a schedule of your own and
 * call {@link #runCycle()} every {@link Policy#timer()}, and {@link #look()} every {@link #LOOK_INTERVAL} in between.
 *
 * <p>Any thread may call any method. A service that fails never makes these methods throw; the report says so. They throw
 * {@link io.github.handovarr.port.LedgerException} when the ledger cannot be read or saved, and then nothing was sent
 * that was not saved. They may be called again after it.
 */
public final class Handovarr {
    /** How often to call {@link #look()}. */
    public static final Duration LOOK_INTERVAL = Timetable.LOOK_INTERVAL;

    private final EngineSettings setup;
    private final LoopDriver driver;
    private final Clock clock;
    private final List<Rule> rules;

    private Handovarr(Builder builder) {
        this.rules = List.copyOf(builder.rules);
        Ports ports = new Ports(builder.clients, builder.arrs);
        Listener listener = Listener.all(List.copyOf(builder.listeners));
        this.clock = builder.clock;
        this.setup = ports.setup(
                builder.testRun ? EngineSettings.Mode.TEST_RUN : EngineSettings.Mode.LIVE,
                builder.policy,
                (policy, ledger, snapshot) -> Reconciler.reconcile(policy, ledger, snapshot, rules));
        this.driver = new LoopDriver(
                setup,
                new LoopDriver.Outside(
                        ports,
                        builder.store,
                        builder.inbox,
                        clock,
                        builder.scheduler,
                        findings -> listener.reported(CycleReport.of(findings, setup.services())),
                        failure -> failure.ifPresentOrElse(listener::failed, listener::idle)));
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
        driver.run();
    }

    /** Runs one full pass, and then read-back passes that take each handoff as far as it can go. */
    public CycleReport runCycle() {
        return CycleReport.of(driver.cycle(), setup.services());
    }

    /**
     * Returns what a cycle would decide now, and the further writes that would follow before the next one if every write
     * worked. It saves nothing and sends no write.
     */
    public CycleReport plan() {
        return CycleReport.of(driver.preview(), setup.services());
    }

    /**
     * Asks each client about just the torrents that have a handoff and, for {@link Job#REMOVE_BAD_FILES}, about the *arr's
     * new grabs. Runs read-back passes if something changed or is due, and returns their report if there were any.
     */
    public Optional<CycleReport> look() {
        return driver.look().map(findings -> CycleReport.of(findings, setup.services()));
    }

    /**
     * Reads the services, and returns the downloads that can be kept or replaced: those in a queue, and those whose
     * handoff's torrent is still there. It saves nothing. The downloads of an *arr that does not answer are missing.
     */
    public List<KnownDownload> downloads() {
        return KnownDownload.all(driver.view());
    }

    /** Reads the services, and explains a download, unless it is in no queue and no handoff watches it. It saves and sends nothing. */
    public Optional<Explanation> why(KnownDownload download) {
        ExplainingPlanner explainer =
                new ExplainingPlanner(setup.planner(), rules, download.request(Request.Kind.REPLACE, clock.instant()));
        driver.previewWith(explainer);
        return explainer.explanation();
    }

    /**
     * Protects a download, withdraws its handoff and clears its strikes. A cycle that is under way begins no further write
     * against it. Returns the request as it stands afterwards.
     */
    public Request keep(KnownDownload download) {
        return carryOut(download.request(Request.Kind.KEEP, clock.instant()));
    }

    /** Takes a keep back, so that the jobs judge the download again. Returns the request as it stands afterwards. */
    public Request unkeep(KnownDownload download) {
        return carryOut(download.request(Request.Kind.UNKEEP, clock.instant()));
    }

    /** Treats a download as bad, and blocklists and searches now. Returns the request as it stands afterwards. */
    public Request replace(KnownDownload download) {
        return carryOut(download.request(Request.Kind.REPLACE, clock.instant()));
    }

    /** A request that a hold stops stays in the ledger, and goes on in later cycles. A test run drops it. */
    private Request carryOut(Request request) {
        if (setup.mode() == EngineSettings.Mode.TEST_RUN) {
            return request.withReason(Reason.TEST_RUN).withEnded(request.at());
        }
        driver.carryOut(request);
        return ledger().requests().stream()
                .filter(taken -> taken.id().equals(request.id()))
                .findFirst()
                .orElseThrow();
    }

    /** Returns the ledger as of the last pass. Any thread may call this, and it does not wait for a cycle. */
    public Ledger ledger() {
        return driver.ledger();
    }

    /** From any thread: lets the write under way finish, begins no other, now or later, and ends {@link #run()}. */
    public void stop() {
        driver.stop();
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
        private Scheduler scheduler = new ThreadScheduler();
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

        /** Sets what runs the workers and lets time pass. Only tests change it. */
        Builder scheduler(Scheduler scheduler) {
            this.scheduler = scheduler;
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
