package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import java.util.List;
import java.util.Optional;

/** Something that the loop asks {@link LoopDriver} to do, in order. The outcome of a load or a save is the loop's very next message. */
sealed interface Effect {
    /** Read the ledger from the store. */
    record Load() implements Effect {}

    /** Save the ledger, and then give the loop this message. */
    record Save(Ledger ledger, Message then) implements Effect {}

    /** Take these requests out of the inbox, since the saved ledger has them. */
    record EmptyInbox(List<Request> requests) implements Effect {}

    /** Give a call to its worker, which is idle. */
    record Start(ServiceCall call) implements Effect {}

    /** Tell the listeners what was concluded and done. */
    record Report(ReportDraft findings) implements Effect {}

    /** Tell the listeners that {@code run()} has finished a cycle or a look, or has failed to. */
    record Pause(Optional<RuntimeException> failure) implements Effect {}

    /** Let a caller return with its findings, or throw. */
    record Reply(WaitingCaller caller, Optional<RuntimeException> failure) implements Effect {}
}
