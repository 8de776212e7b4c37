package io.github.handovarr.world;

import io.github.handovarr.contract.LedgerStoreContract;
import io.github.handovarr.port.LedgerStore;

class FakeStoreTest extends LedgerStoreContract {
    private final LedgerStore store = new FakeStore(new Wire(new WorldClock()));

    @Override
    protected LedgerStore store() {
        return store;
    }
}
