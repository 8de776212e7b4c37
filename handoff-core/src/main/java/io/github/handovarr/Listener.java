package io.github.handovarr;

/** Hears what the engine concluded and did. It is called on the engine's thread, so it should return quickly. */
@FunctionalInterface
public interface Listener {
    /**
     * Takes the report of a cycle, or of a look that found work. If the ledger fails part of the way, it still gets the
     * report of all that was saved and sent until then.
     */
    void reported(CycleReport report);
}
