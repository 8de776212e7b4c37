package io.github.handovarr.internal.engine;

import io.github.handovarr.internal.engine.WaitingCaller.Awaits;
import io.github.handovarr.internal.upkeep.ServiceMatcher;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.port.LedgerStore;
import io.github.handovarr.port.RequestInbox;
import io.github.handovarr.reconcile.Plan;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The loop's edge: it gives the loop one message at a time, and carries out the effects.
 *
 * <p>One thread does that, and so owns the ledger: the first caller, until it has its reply. Every other caller only
 * posts a message and waits, and takes over if the owner leaves first.
 */
public final class LoopDriver {
    /**
     * All that the loop cannot touch itself.
     *
     * @param reports takes the findings of each round
     * @param pauses hears that {@code run()} pauses, and why if its round has failed
     */
    public record Outside(
            Ports ports,
            LedgerStore store,
            RequestInbox inbox,
            Clock clock,
            Scheduler scheduler,
            Consumer<ReportDraft> reports,
            Consumer<Optional<RuntimeException>> pauses) {}

    private final EngineSettings setup;
    private final Outside outside;
    private final BlockingQueue<Supplier<Message>> mailbox = new LinkedBlockingQueue<>();
    private final Deque<Effect> effects = new ArrayDeque<>();
    private final AtomicLong callers = new AtomicLong();
    private final Map<Long, Effect.Reply> replies = new ConcurrentHashMap<>();
    private volatile LoopState state;

    /** Guarded by {@code this}. */
    private @Nullable Thread owner;

    /** What tore the owner out of a turn. The state may have missed an answer, so the engine cannot go on. */
    private volatile @Nullable Error fatal;

    /** Loads the ledger. */
    public LoopDriver(EngineSettings setup, Outside outside) {
        this(setup, outside, LoopState.of(outside.store().load()));
    }

    private LoopDriver(EngineSettings setup, Outside outside, LoopState state) {
        this.setup = setup;
        this.outside = outside;
        this.state = state;
    }

    public Ledger ledger() {
        return state.ledger();
    }

    public void run() {
        call(Awaits.STOP, Optional.empty());
    }

    public ReportDraft cycle() {
        return findings(call(Awaits.NEXT_CYCLE, Optional.empty())).orElseThrow();
    }

    public Optional<ReportDraft> look() {
        return findings(call(Awaits.ROUND, Optional.empty()));
    }

    public void carryOut(Request request) {
        findings(call(Awaits.ROUND, Optional.of(request)));
    }

    public void stop() {
        mailbox.add(Message.Stop::new);
    }

    /** Runs a cycle that saves and sends nothing, in a loop of its own that shares only the workers with this one. */
    public ReportDraft preview() {
        LoopState now = state;
        Outside unheard = new Outside(
                outside.ports(),
                outside.store(),
                outside.inbox(),
                outside.clock(),
                outside.scheduler(),
                findings -> {},
                failure -> {});
        return new LoopDriver(
                        setup.asPreview(),
                        unheard,
                        LoopState.of(now.ledger()).withCache(now.cache()).withResults(now.results()))
                .cycle();
    }

    /** Runs a preview with another planner, which is given the ledger, the services and the details that it asks for. */
    public void previewWith(EngineSettings.Planner planner) {
        new LoopDriver(outside.ports().setup(setup.mode(), setup.policy(), planner), outside, state).preview();
    }

    /** Reads the services as a preview does, but decides nothing. */
    public View view() {
        List<View> seen = new ArrayList<>();
        previewWith((policy, ledger, snapshot) -> {
            seen.add(new View(policy, ServiceMatcher.apply(ledger, snapshot), snapshot.withFull(false)));
            return new Plan(ledger, List.of(), List.of(), List.of(), Optional.empty());
        });

        return seen.get(0);
    }

    private static Optional<ReportDraft> findings(Effect.Reply reply) {
        if (reply.failure().isPresent()) {
            throw reply.failure().get();
        }
        return reply.caller().findings();
    }

    /** Only {@code run()} ends on an interrupt, and even that first finishes its round. */
    private Effect.Reply call(Awaits awaits, Optional<Request> request) {
        long id = callers.incrementAndGet();
        mailbox.add(() -> new Message.Called(new WaitingCaller(id, awaits, request, Optional.empty())));
        boolean interrupted = false;
        while (!replies.containsKey(id)) {
            try {
                driveOrWait(id);
            } catch (InterruptedException e) {
                interrupted = true;
                if (awaits == Awaits.STOP) {
                    mailbox.add(Message.Interrupted::new);
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return Objects.requireNonNull(replies.remove(id));
    }

    private void driveOrWait(long id) throws InterruptedException {
        Thread before;
        synchronized (this) {
            // A listener that calls the engine is on the owner's thread, and goes on from where that stands.
            while (owner != null && !Thread.currentThread().equals(owner)) {
                if (replies.containsKey(id)) {
                    return;
                }
                wait();
            }
            before = owner;
            owner = Thread.currentThread();
        }
        try {
            while (!effects.isEmpty() || !replies.containsKey(id)) {
                turn();
            }
        } catch (Error e) {
            fatal = e;
            throw e;
        } finally {
            synchronized (this) {
                owner = before;
                notifyAll();
            }
        }
    }

    private void turn() throws InterruptedException {
        Error error = fatal;
        if (error != null) {
            throw error;
        } else if (effects.isEmpty()) {
            give(outside.scheduler()
                    .await(mailbox, Loop.wakeAt(setup, state))
                    .orElse(Message.Timer::new)
                    .get());
        } else {
            perform(effects.remove());
        }
    }

    private void give(Message message) {
        Loop.Edge edge =
                new Loop.Edge(outside.clock().instant(), outside.scheduler().elapsed(), readInbox());
        Loop.Next next = Loop.next(setup, state, message, edge);
        state = next.state();
        effects.addAll(next.effects());
    }

    private Loop.Inbox readInbox() {
        try {
            return new Loop.Inbox(setup.isLive() ? outside.inbox().pending() : List.of(), Optional.empty());
        } catch (RuntimeException e) {
            return new Loop.Inbox(List.of(), Optional.of(e));
        }
    }

    private void perform(Effect effect) {
        if (effect instanceof Effect.Start it) {
            outside.scheduler().start(it.call().worker(), () -> make(it.call()), mailbox);
        } else if (effect instanceof Effect.Report it) {
            outside.reports().accept(it.findings());
        } else if (effect instanceof Effect.Pause it) {
            outside.pauses().accept(it.failure());
        } else if (effect instanceof Effect.Reply it) {
            synchronized (this) {
                replies.put(it.caller().id(), it);
                notifyAll();
            }
        } else if (effect instanceof Effect.EmptyInbox it) {
            try {
                it.requests().forEach(outside.inbox()::remove);
            } catch (RuntimeException e) {
                mailbox.add(() -> new Message.Failed(e, false));
            }
        } else {
            give(store(effect));
        }
    }

    private Message store(Effect effect) {
        try {
            if (effect instanceof Effect.Save it) {
                outside.store().save(it.ledger());
                return it.then();
            }
            return new Message.Loaded(outside.store().load());
        } catch (RuntimeException e) {
            return new Message.Failed(e, effect instanceof Effect.Save);
        }
    }

    /** Runs on a worker. An error is thrown again on the owner's thread, which would otherwise wait for ever. */
    private Supplier<Message> make(ServiceCall call) {
        try {
            Message answered = new Message.Answered(call.worker(), call.make(outside.ports()));
            return () -> answered;
        } catch (Error e) {
            return () -> {
                throw e;
            };
        }
    }
}
