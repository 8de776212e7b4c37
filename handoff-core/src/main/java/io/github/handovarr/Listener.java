package io.github.handovarr;

import io.github.handovarr.port.LedgerException;

/** Hears what the engine concluded and did. It is called on the engine's thread, so it should return quickly. */
@FunctionalInterface
public interface Listener {
    /**
     * Takes the report of a cycle, or of a look that found work. If the ledger fails part of the way, it still gets the
     * report of all that was saved and sent until then.
     */
    void reported(CycleReport report);

    /**
     * Takes what a cycle or a look threw inside {@code run()}, which goes on with the next cycle. Nearly always that is
     * a {@link LedgerException}, and nothing is sent until the ledger can be saved again.
     */
    default void failed(RuntimeException failure) {}

    /** Is called inside {@code run()} after each cycle and each look that worked, before the pause that follows. */
    default void idle() {}
}
