package io.github.handovarr.port;

import io.github.handovarr.ledger.Ledger;

/** A store that forgets when the process ends. For tests and trials only, since a handoff lasts weeks. */
public final class MemoryLedgerStore implements LedgerStore {
    private volatile Ledger ledger = Ledger.empty();

    @Override
    public Ledger load() {
        return ledger;
    }

    @Override
    public void save(Ledger next) {
        ledger = next;
    }
}
