package io.github.handovarr.world;

import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Carries every call from Handovarr to a service or the store: it logs them, and makes them fail on request. */
public final class Wire {
    private static final Duration LATE_BY = Duration.ofMinutes(2);

    private final WorldClock clock;
    private final List<Call> calls = new ArrayList<>();
    private final Map<Op, Deque<Fault>> next = new EnumMap<>(Op.class);
    private final Map<Op, Fault> always = new EnumMap<>(Op.class);
    private final List<Late> late = new ArrayList<>();
    private Function<Op, Fault> chance = op -> Fault.NONE;
    private Consumer<Call> before = call -> {};
    private Consumer<Call> after = call -> {};
    private boolean dead;

    /** The death of Handovarr's process. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1L;

        Crash() {
            super("crash", null, false, false);
        }
    }

    /** What the service does with a call that reaches it. */
    interface Handler<T> {
        T handle(Call call) throws ServiceException;
    }

    /** What the service does with a write that reaches it. */
    interface Effect {
        void apply(Call call) throws ServiceException;
    }

    private record Late(Instant due, Call call, Effect effect) {}

    Wire(WorldClock clock) {
        this.clock = clock;
    }

    /** Gives the next calls of this kind these faults, one each. */
    public void failNext(Op op, Fault... faults) {
        next.computeIfAbsent(op, key -> new ArrayDeque<>()).addAll(List.of(faults));
    }

    /** Gives every call of this kind this fault, until {@link #heal()}. */
    public void failAlways(Op op, Fault fault) {
        always.put(op, fault);
    }

    /** Lets a function choose the fault of each call that has none of the above. */
    public void failBy(Function<Op, Fault> chooser) {
        chance = chooser;
    }

    /** Ends all faults. */
    public void heal() {
        next.clear();
        always.clear();
        chance = op -> Fault.NONE;
    }

    /** Sets what runs as each call is sent, whatever its fate. It may change the world, which makes a race. */
    public void beforeEach(Consumer<Call> listener) {
        before = listener;
    }

    /** Sets what runs once a read was answered, or a write or a save had its effect. */
    public void afterEach(Consumer<Call> listener) {
        after = listener;
    }

    /** Returns every call so far. Clear the list to start afresh. */
    public List<Call> calls() {
        return calls;
    }

    /** Returns the calls of one kind, failed ones included. */
    public List<Call> calls(Op op) {
        return calls.stream().filter(call -> call.op() == op).toList();
    }

    /** Returns the writes to services, failed ones included. */
    public List<Call> writes() {
        return calls.stream().filter(call -> call.op().isWrite()).toList();
    }

    /** Returns the writes that are still on their way. */
    public List<Call> inFlight() {
        return late.stream().map(Late::call).toList();
    }

    <T> T read(Server server, Op op, Object target, Handler<T> handler) throws ServiceException {
        Call call = send(server, op, target, List.of());
        if (call.fault() != Fault.NONE) {
            throw failure(call.fault());
        }
        T answer = handler.handle(call);
        after.accept(call);
        return answer;
    }

    void write(Server server, Op op, Object target, List<?> values, Effect effect) throws ServiceException {
        Call call = send(server, op, target, values);
        switch (call.fault()) {
            case NONE, HALF_EFFECT -> apply(call, effect);
            case NO_EFFECT -> {}
            case LOST_REPLY, CRASH_AFTER -> {
                applyUnanswered(call, effect);
                throw failure(call.fault());
            }
            case LATE -> {
                late.add(new Late(clock.trueNow().plus(LATE_BY), call, effect));
                throw failure(call.fault());
            }
            default -> throw failure(call.fault());
        }
    }

    void deliverLateWrites() {
        while (!late.isEmpty() && !late.get(0).due().isAfter(clock.trueNow())) {
            Late write = late.remove(0);
            applyUnanswered(write.call(), write.effect());
        }
    }

    /** Returns whether Handovarr has died since this was last asked, and lets a new one make calls. */
    boolean revive() {
        boolean died = dead;
        dead = false;
        return died;
    }

    private Call send(Server server, Op op, Object target, List<?> values) {
        if (dead) {
            throw new Crash();
        }
        Deque<Fault> queued = next.get(op);
        Fault fault = queued != null && !queued.isEmpty() ? queued.remove() : always.get(op);
        fault = fault == null ? chance.apply(op) : fault;
        if (server != null && !server.isUp() && fault != Fault.CRASH_BEFORE) {
            fault = Fault.UNREACHABLE;
        }
        Call call = new Call(server, op, target, values, fault);
        calls.add(call);
        before.accept(call);
        return call;
    }

    private void apply(Call call, Effect effect) throws ServiceException {
        effect.apply(call);
        after.accept(call);
    }

    private void applyUnanswered(Call call, Effect effect) {
        try {
            apply(call, effect);
        } catch (ServiceException refusal) {
            // The refusal is lost with the reply.
        }
    }

    private ServiceException failure(Fault fault) {
        if (fault == Fault.CRASH_BEFORE || fault == Fault.CRASH_AFTER) {
            dead = true;
            throw new Crash();
        }
        return switch (fault) {
            case UNREACHABLE -> new ServiceException(Kind.UNREACHABLE, "connection refused");
            case REJECTED -> new ServiceException(Kind.REJECTED, "HTTP 400");
            case NO_EFFECT, HALF_EFFECT -> new ServiceException(Kind.BAD_ANSWER, "the reply was cut off");
            default -> new ServiceException(Kind.NO_ANSWER, "timed out");
        };
    }
}
