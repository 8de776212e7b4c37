package io.github.handovarr.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.port.LedgerStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What the core relies on in every {@link LedgerStore}. */
public abstract class LedgerStoreContract {
    private static final List<Ledger> LEDGERS = SampleLedgers.ofOneHandoff();
    private static final Ledger FULLEST = LEDGERS.get(LEDGERS.size() - 1);

    /** Returns the store under test, which is new for each test. */
    protected abstract LedgerStore store();

    /** Returns the store as the next engine would find it. One that lasts is closed and opened again. */
    protected LedgerStore restarted() {
        return store();
    }

    @Test
    void aNewStoreHoldsAnEmptyLedger() {
        assertThat(store().load()).isEqualTo(Ledger.empty());
        assertThat(restarted().load()).isEqualTo(Ledger.empty());
    }

    @Test
    void itGivesBackEachLedgerThatTheEngineSaves() {
        for (Ledger ledger : LEDGERS) {
            store().save(ledger);

            assertThat(store().load()).isEqualTo(ledger);
            assertThat(restarted().load()).isEqualTo(ledger);
        }
    }

    @Test
    void aSaveReplacesAllThatWasThere() {
        for (int i = LEDGERS.size() - 1; i >= 0; i--) {
            store().save(LEDGERS.get(i));
            assertThat(restarted().load()).isEqualTo(LEDGERS.get(i));
        }
        store().save(Ledger.empty());

        assertThat(restarted().load()).isEqualTo(Ledger.empty());
    }

    @Test
    void aSaveNeedsNoLoadBeforeIt() {
        store().save(FULLEST);
        restarted().save(LEDGERS.get(0));

        assertThat(restarted().load()).isEqualTo(LEDGERS.get(0));
    }

    @Test
    void aSaveMayBeRepeatedAndComeFromAnotherThread() {
        LedgerStore store = store();
        store.save(FULLEST);
        CompletableFuture.runAsync(() -> store.save(FULLEST)).join();

        assertThat(restarted().load()).isEqualTo(FULLEST);
    }
}
