package io.github.handovarr.runner.store;

import io.github.handovarr.contract.LedgerStoreContract;
import io.github.handovarr.port.LedgerStore;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The contract of every store, on a real file. */
class SqliteContractTest extends LedgerStoreContract {
    @TempDir
    Path dir;

    private SqliteLedgerStore store;

    @BeforeEach
    void open() {
        store = SqliteLedgerStore.open(dir);
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Override
    protected LedgerStore store() {
        return store;
    }

    @Override
    protected LedgerStore restarted() {
        close();
        open();
        return store;
    }
}
