package io.github.handovarr.world;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.port.LedgerException;
import io.github.handovarr.port.LedgerStore;
import io.github.handovarr.port.ServiceException;
import java.util.List;

/** A ledger store that outlives a crash, and whose {@link Op#LOAD} and {@link Op#SAVE} can be made to fail. */
final class FakeStore implements LedgerStore {
    private final Wire wire;
    private Ledger saved = Ledger.empty();

    FakeStore(Wire wire) {
        this.wire = wire;
    }

    Ledger saved() {
        return saved;
    }

    @Override
    public Ledger load() {
        try {
            return wire.read(null, Op.LOAD, "", call -> saved);
        } catch (ServiceException e) {
            throw new LedgerException("the ledger could not be read", e);
        }
    }

    @Override
    public void save(Ledger ledger) {
        try {
            wire.write(null, Op.SAVE, "", List.of(), call -> saved = ledger);
        } catch (ServiceException e) {
            throw new LedgerException("the disk is full", e);
        }
    }
}
