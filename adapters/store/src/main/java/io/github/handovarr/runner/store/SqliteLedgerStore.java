package io.github.handovarr.runner.store;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.port.LedgerException;
import io.github.handovarr.port.LedgerStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Keeps the ledger in {@code ledger.db} in a state folder. A save is one durable transaction that writes only what
 * changed. A damaged, foreign or newer file is refused, and never overwritten. The first save upgrades an older one.
 *
 * <p>Every failure is a {@link LedgerException} that names the cause. After a failed save, the next may work.
 */
public final class SqliteLedgerStore implements LedgerStore, AutoCloseable {
    private final Path dir;
    private final StateLock lock;
    private LedgerFile.Stored stored;

    private SqliteLedgerStore(Path dir, StateLock lock, LedgerFile.Stored stored) {
        this.dir = dir;
        this.lock = lock;
        this.stored = stored;
    }

    /** Opens the ledger for writing, and locks the folder until {@link #close()}. A missing folder is created. */
    public static SqliteLedgerStore open(Path stateDir) {
        return openIfFree(stateDir).orElseThrow(() -> Failures.locked(stateDir.toAbsolutePath()));
    }

    /** Does the same, but returns nothing while another Handovarr has the lock. */
    public static Optional<SqliteLedgerStore> openIfFree(Path stateDir) {
        Path dir = stateDir.toAbsolutePath();
        try {
            StateFiles.createFolder(dir);
            StateFiles.requireWritable(dir);
            StateLock lock = StateLock.acquire(dir).orElse(null);
            if (lock == null) {
                return Optional.empty();
            }
            try {
                NativeLibrary.load(dir);
                return Optional.of(new SqliteLedgerStore(dir, lock, LedgerFile.read(dir)));
            } catch (IOException | SQLException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (IOException | SQLException e) {
            throw Failures.opening(dir, e);
        }
    }

    /**
     * Returns the ledger that was last saved in this folder, or an empty one if there is none. It takes no lock and
     * changes nothing, so it works beside a writer, after a crash, and in a read-only folder.
     */
    public static Ledger read(Path stateDir) {
        Path dir = stateDir.toAbsolutePath();
        try {
            return LedgerFile.read(dir).ledger();
        } catch (IOException | SQLException e) {
            throw Failures.reading(dir, e);
        }
    }

    /** Returns whether a ledger was ever saved in this folder. */
    public static boolean exists(Path stateDir) {
        return Files.exists(stateDir.resolve(LedgerFile.NAME));
    }

    @Override
    public synchronized Ledger load() {
        return stored.ledger();
    }

    @Override
    public synchronized void save(Ledger ledger) {
        if (!lock.isHeld()) {
            throw new LedgerException("The ledger in " + dir + " is closed", null);
        }
        try {
            StateFiles.requireWritable(dir);
            stored = LedgerFile.write(dir, stored, ledger);
        } catch (IOException | SQLException e) {
            throw Failures.writing(dir, e);
        }
    }

    /** Frees the lock. Everything that was saved is on disk already. */
    @Override
    public synchronized void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw new LedgerException("The lock in " + dir + " could not be freed: " + e.getMessage(), e);
        }
    }
}
