package io.github.handovarr.port;

import io.github.handovarr.ledger.Ledger;

/** Where the ledger lasts. Both methods throw {@link LedgerException} when they fail. */
public interface LedgerStore {
    /** Returns the ledger that was last saved, or an empty one. */
    Ledger load();

    /** Saves all of the ledger or none of it. When this returns, it survives a crash or a power cut. */
    void save(Ledger ledger);
}
