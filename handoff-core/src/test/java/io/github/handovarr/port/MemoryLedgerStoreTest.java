package io.github.handovarr.port;

import io.github.handovarr.contract.LedgerStoreContract;

class MemoryLedgerStoreTest extends LedgerStoreContract {
    private final LedgerStore store = new MemoryLedgerStore();

    @Override
    protected LedgerStore store() {
        return store;
    }
}
