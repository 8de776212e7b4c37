package io.github.handovarr.simulation;

import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.Wire;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The faults and races that a history has set up, until the moment that each waits for. */
final class Ambushes {
    enum Calls {
        READS,
        SAVES,
        WRITES
    }

    /** Counts the moments of one kind, and knows what is due at each. */
    private static final class Countdown<T> {
        private final Map<Integer, T> due = new HashMap<>();
        private int now;

        void add(int after, T value) {
            int at = now + after;
            while (due.containsKey(at)) {
                at++;
            }
            due.put(at, value);
        }

        Optional<T> next() {
            return Optional.ofNullable(due.remove(now++));
        }
    }

    private final Wire wire;
    private final Map<Calls, Countdown<Fault>> faults = new EnumMap<>(Calls.class);
    private final Countdown<Step> betweenPasses = new Countdown<>();
    private final Countdown<Step> afterSaves = new Countdown<>();

    Ambushes(Wire wire) {
        this.wire = wire;
        for (Calls calls : Calls.values()) {
            faults.put(calls, new Countdown<>());
        }
        wire.failBy(op -> possible(op, faults.get(kindOf(op)).next().orElse(Fault.NONE)));
    }

    void set(Step.Ambush ambush) {
        if (ambush instanceof Step.FailOne it) {
            faults.get(it.of()).add(it.after(), it.fault());
        } else if (ambush instanceof Step.FailNext it) {
            wire.failNext(it.op(), possible(it.op(), it.fault()));
        } else if (ambush instanceof Step.FailAlways it) {
            wire.failAlways(it.op(), possible(it.op(), it.fault()));
        } else if (ambush instanceof Step.BetweenPasses it) {
            betweenPasses.add(it.after(), it.step());
        } else {
            Step.AfterSave it = (Step.AfterSave) ambush;
            afterSaves.add(it.after(), it.step());
        }
    }

    Optional<Step> dueBetweenPasses() {
        return betweenPasses.next();
    }

    Optional<Step> dueAfterSave() {
        return afterSaves.next();
    }

    void callOff() {
        wire.heal();
        betweenPasses.due.clear();
        afterSaves.due.clear();
    }

    private static Calls kindOf(Op op) {
        return op.isWrite() ? Calls.WRITES : op == Op.SAVE ? Calls.SAVES : Calls.READS;
    }

    /** A store that says yes has saved, and an *arr that returns a search command has queued it. */
    private static Fault possible(Op op, Fault fault) {
        return fault == Fault.NO_EFFECT && (op == Op.SAVE || op == Op.SEARCH) ? Fault.REJECTED : fault;
    }
}
