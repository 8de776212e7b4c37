package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.reconcile.Plan;

/** Everything that can happen to the loop. */
sealed interface Message {
    /** Someone calls the engine, and waits for a reply. */
    record Called(WaitingCaller caller) implements Message {}

    /** The time that {@link Loop#wakeAt} named has come. */
    record Timer() implements Message {}

    /** The thread inside {@code run()} was interrupted. */
    record Interrupted() implements Message {}

    /** No further write is to begin. A reload is this too, followed by a new engine. */
    record Stop() implements Message {}

    /** A worker has finished its call. */
    record Answered(Worker worker, CallResult answer) implements Message {}

    /** The store has read the ledger anew. */
    record Loaded(Ledger ledger) implements Message {}

    /** The store has saved a ledger with new requests. */
    record RequestsSaved(Ledger ledger) implements Message {}

    /** The store has saved the ledger of a plan, whose steps may be sent now. */
    record PlanSaved(Snapshot snapshot, Plan plan) implements Message {}

    /** The store or the inbox has failed. */
    record Failed(RuntimeException failure, boolean whileSaving) implements Message {}
}
