/** Everything that decides, and the engine with its loop. The packages under {@code internal} are no part of the API. */
@SuppressWarnings("requires-automatic") // Only the compiler reads the annotations of Immutables.
module io.github.handovarr.core {
    requires static org.immutables.value.annotations;
    requires static org.jspecify;

    exports io.github.handovarr;
    exports io.github.handovarr.job;
    exports io.github.handovarr.ledger;
    exports io.github.handovarr.model;
    exports io.github.handovarr.policy;
    exports io.github.handovarr.port;
    exports io.github.handovarr.reconcile;

    // A store may bind the ledger by reflection, and the classes behind its interfaces are not public.
    opens io.github.handovarr.ledger;
    opens io.github.handovarr.ledger.bookkeeping;
}
