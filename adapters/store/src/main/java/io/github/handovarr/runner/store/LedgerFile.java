package io.github.handovarr.runner.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.handovarr.ledger.Ledger;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Optional;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/**
 * The SQLite file. It uses a rollback journal, since with a write-ahead log even readers create files. Each call opens
 * its own connection, so that a disk error leaves no broken one behind, and no memory is held between cycles.
 *
 * <p>The methods are synchronized, because closing any handle on a file drops all of the process's locks on it.
 */
final class LedgerFile {
    static final String NAME = "ledger.db";

    private static final String JOURNAL = NAME + "-journal";
    private static final int FORMAT = 3;
    /** "HNDV" in ASCII, which marks a SQLite file as a ledger. */
    private static final int APPLICATION_ID = 0x484e4456;

    private static final byte[] MAGIC = "SQLite format 3\0".getBytes(US_ASCII);
    private static final int HEADER_BYTES = 100;
    private static final int FORMAT_OFFSET = 60;
    private static final int APPLICATION_ID_OFFSET = 68;
    private static final int BUSY_MILLIS = 30_000;
    private static final int CACHE_PAGES = 128;
    private static final int READ_ATTEMPTS = 3;

    /**
     * A ledger as the file held it.
     *
     * @param ledger the ledger
     * @param revision how many saves the file has had
     */
    record Stored(Ledger ledger, long revision) {
        static final Stored NOTHING = new Stored(Ledger.empty(), 0);
    }

    private LedgerFile() {}

    /** Reads and checks the whole file, and changes nothing. */
    static synchronized Stored read(Path dir) throws IOException, SQLException {
        if (!isPresent(dir)) {
            return Stored.NOTHING;
        }
        NativeLibrary.load(dir);
        for (int attempt = 1; ; attempt++) {
            try {
                return readWhole(dir, true);
            } catch (SQLiteException e) {
                if (e.getResultCode() != SQLiteErrorCode.SQLITE_READONLY_ROLLBACK || attempt == READ_ATTEMPTS) {
                    throw e;
                }
            }
            Optional<Stored> recovered = readCopy(dir);
            if (recovered.isPresent()) {
                return recovered.get();
            }
        }
    }

    /** Saves in one transaction. Only the holder of the {@link StateLock} may call this. */
    static synchronized Stored write(Path dir, Stored last, Ledger next) throws IOException, SQLException {
        if (!isPresent(dir)) {
            create(dir);
        }
        // Closing without a commit rolls back.
        try (Connection db = connect(dir.resolve(NAME), false);
                Statement sql = db.createStatement()) {
            sql.execute("BEGIN IMMEDIATE");
            // The revision differs if the file was deleted or restored, or if a commit that reported failure worked.
            Stored stored = revision(sql) == last.revision() ? last : readWhole(dir, db);
            if (format(sql) == FORMAT) {
                Rows.write(db, stored.ledger(), next);
            } else {
                // Rewrite every row and raise the format number, so that an older Handovarr refuses the file.
                sql.execute("DELETE FROM entry");
                sql.execute("PRAGMA user_version = " + FORMAT);
                Rows.write(db, Ledger.empty(), next);
            }
            sql.execute("UPDATE revision SET saves = saves + 1");
            sql.execute("COMMIT");
            return new Stored(next, stored.revision() + 1);
        }
    }

    /** Returns whether there is a ledger. It refuses any other file before SQLite can touch it. */
    private static boolean isPresent(Path dir) throws IOException, SQLException {
        byte[] header;
        try (InputStream in = Files.newInputStream(dir.resolve(NAME))) {
            header = in.readNBytes(HEADER_BYTES);
        } catch (NoSuchFileException e) {
            return false;
        }
        if (header.length < HEADER_BYTES || !Arrays.equals(header, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw new SQLDataException(header.length == 0 ? "it is empty" : "it is not a SQLite database");
        }
        if (ByteBuffer.wrap(header).getInt(APPLICATION_ID_OFFSET) != APPLICATION_ID) {
            throw Failures.foreign(dir);
        }
        int format = ByteBuffer.wrap(header).getInt(FORMAT_OFFSET);
        if (format > FORMAT) {
            throw Failures.newer(dir, format, FORMAT);
        }
        if (format < 1) {
            throw new SQLDataException("it has no format number");
        }
        return true;
    }

    /** Builds the file under another name and renames it, so that a crash cannot leave a half-made ledger. */
    private static void create(Path dir) throws IOException, SQLException {
        Path draft = dir.resolve(NAME + ".new");
        Files.deleteIfExists(draft);
        // SQLite would apply a journal that a deleted ledger left behind to the new file.
        Files.deleteIfExists(dir.resolve(JOURNAL));
        StateFiles.createFile(draft);
        try (Connection db = connect(draft, false);
                Statement sql = db.createStatement()) {
            sql.execute("PRAGMA auto_vacuum = FULL");
            sql.execute("BEGIN");
            sql.execute("PRAGMA application_id = " + APPLICATION_ID);
            sql.execute("PRAGMA user_version = " + FORMAT);
            sql.execute(Rows.SCHEMA);
            sql.execute("CREATE TABLE revision (saves INTEGER NOT NULL)");
            sql.execute("INSERT INTO revision VALUES (0)");
            sql.execute("COMMIT");
        }
        // The commit that follows syncs the folder, which makes the rename durable.
        Files.move(draft, dir.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
    }

    /**
     * A process that was killed during a save leaves a journal to roll back, which is a write: do that on a copy.
     * Returns nothing if a {@code run} rolled the original back meanwhile.
     */
    private static Optional<Stored> readCopy(Path dir) throws IOException, SQLException {
        // If the file is a symbolic link, its journal lies beside the target.
        Path file = dir.resolve(NAME).toRealPath();
        Path journal = Path.of(file + "-journal");
        try (Scratch scratch =
                Scratch.in(Files.isWritable(Scratch.TEMPORARY_FOLDER) ? Scratch.TEMPORARY_FOLDER : dir)) {
            Path copy = scratch.folder();
            Files.copy(journal, copy.resolve(JOURNAL)).toFile().setWritable(true);
            Files.copy(file, copy.resolve(NAME)).toFile().setWritable(true);
            return Files.mismatch(journal, copy.resolve(JOURNAL)) < 0
                    ? Optional.of(readWhole(copy, false))
                    : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private static Stored readWhole(Path dir, boolean readOnly) throws IOException, SQLException {
        try (Connection db = connect(dir.resolve(NAME), readOnly);
                Statement sql = db.createStatement()) {
            sql.execute("BEGIN");
            return readWhole(dir, db);
        }
    }

    private static Stored readWhole(Path dir, Connection db) throws IOException, SQLException {
        try (Statement sql = db.createStatement()) {
            if (number(sql, "SELECT integrity_check = 'ok' FROM pragma_integrity_check") != 1) {
                throw new SQLDataException("it fails SQLite's integrity check");
            }
            // SQLite would fill a cut-off last page with zeros.
            if (Files.size(dir.resolve(NAME)) < number(sql, "PRAGMA page_count") * number(sql, "PRAGMA page_size")) {
                throw new SQLDataException("it is cut short");
            }
            return new Stored(Rows.read(db, format(sql)), revision(sql));
        }
    }

    private static long format(Statement sql) throws SQLException {
        return number(sql, "PRAGMA user_version");
    }

    private static long revision(Statement sql) throws SQLException {
        return number(sql, "SELECT saves FROM revision");
    }

    private static long number(Statement sql, String query) throws SQLException {
        try (ResultSet result = sql.executeQuery(query)) {
            if (result.next() && result.getObject(1) instanceof Number number) {
                return number.longValue();
            }
            throw new SQLDataException(query + " gives no number");
        }
    }

    private static Connection connect(Path file, boolean readOnly) throws SQLException {
        var config = new SQLiteConfig();
        config.setReadOnly(readOnly);
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        config.setBusyTimeout(BUSY_MILLIS);
        config.setCacheSize(CACHE_PAGES);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setGetGeneratedKeys(false);
        // Deleting the journal is the commit, and only EXTRA syncs the folder after it.
        config.setPragma(SQLiteConfig.Pragma.SYNCHRONOUS, "EXTRA");
        // As a URI, so that a "?" in a folder's name stays part of the name.
        return config.createConnection("jdbc:sqlite:" + file.toUri().toASCIIString());
    }
}
