package io.github.handovarr.runner.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;

import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLDataException;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** Says what went wrong with the ledger, and what to do about it. */
final class Failures {
    private static final int PROBE_BYTES = 64 * 1024;

    private Failures() {}

    static LedgerException locked(Path dir) {
        return new LedgerException(
                ledger(dir) + " is locked: another Handovarr is running with it. Stop that one first", null);
    }

    static LedgerException foreign(Path dir) {
        return new LedgerException(
                dir.resolve(LedgerFile.NAME) + " is another program's database, not a Handovarr ledger."
                        + " It was left as it is. Choose another state folder",
                null);
    }

    static LedgerException newer(Path dir, int format, int known) {
        return new LedgerException(
                ledger(dir) + " has format " + format + ", from a newer Handovarr; this one reads format " + known
                        + ". It was left as it is. Upgrade Handovarr",
                null);
    }

    static LedgerException reading(Path dir, Exception failure) {
        return explain(dir, " could not be read: ", cause(dir, failure), failure);
    }

    static LedgerException writing(Path dir, Exception failure) {
        return explain(dir, " could not be saved: ", writingCause(dir, failure), failure);
    }

    static LedgerException opening(Path dir, Exception failure) {
        return explain(dir, " could not be opened: ", cause(dir, failure), failure);
    }

    static LedgerException requesting(Path dir, Exception failure) {
        return new LedgerException("The request could not be saved in " + dir + ": " + cause(dir, failure), failure);
    }

    private static LedgerException explain(Path dir, String what, String cause, Exception failure) {
        if (failure instanceof SQLDataException
                || is(failure, SQLiteErrorCode.SQLITE_CORRUPT)
                || is(failure, SQLiteErrorCode.SQLITE_NOTADB)
                || is(failure, SQLiteErrorCode.SQLITE_ERROR)) {
            return new LedgerException(
                    ledger(dir) + " is damaged: " + failure.getMessage() + ". It was left as it is. Restore a backup,"
                            + " or move it away to start afresh, which forgets the open handoffs",
                    failure);
        }
        return new LedgerException(ledger(dir) + what + cause, failure);
    }

    /** SQLite says only "I/O error" where the system says "Disk quota exceeded", so a test write asks the system. */
    private static String writingCause(Path dir, Exception failure) {
        if (is(failure, SQLiteErrorCode.SQLITE_IOERR) || is(failure, SQLiteErrorCode.SQLITE_CANTOPEN)) {
            try {
                Files.write(dir.resolve("ledger.probe"), new byte[PROBE_BYTES], CREATE, DELETE_ON_CLOSE);
            } catch (IOException e) {
                return "the system refuses to write in its folder: " + e.getMessage();
            }
        }
        return is(failure, SQLiteErrorCode.SQLITE_FULL) ? "the disk is full. Free some space" : cause(dir, failure);
    }

    private static String cause(Path dir, Exception failure) {
        if (failure instanceof FileAlreadyExistsException || Files.isRegularFile(dir)) {
            return dir + " is not a folder";
        }
        if (failure instanceof AccessDeniedException denied) {
            return "this user has no permission for " + denied.getFile();
        }
        if (is(failure, SQLiteErrorCode.SQLITE_BUSY)) {
            return "another program keeps it locked";
        }
        return failure instanceof NoSuchFileException missing
                ? missing.getFile() + " cannot be found or created"
                : String.valueOf(failure.getMessage());
    }

    private static boolean is(Exception failure, SQLiteErrorCode primary) {
        return failure instanceof SQLiteException sqlite && (sqlite.getResultCode().code & 0xff) == primary.code;
    }

    private static String ledger(Path dir) {
        return "The ledger " + dir.resolve(LedgerFile.NAME);
    }
}
