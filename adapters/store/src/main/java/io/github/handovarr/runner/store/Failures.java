package io.github.handovarr.runner.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.util.List;
import java.util.Optional;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** Says what went wrong with the ledger, and what to do about it. */
final class Failures {
    private static final String DISK_FULL = "the disk is full. Free some space";
    private static final int NEARLY_FULL_BYTES = 64 * 1024;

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
        return explain(dir, " could not be opened: ", writingCause(dir, failure), failure);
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

    /** SQLite says "unable to open" or "I/O error" for several causes, so ask the file system. */
    private static String writingCause(Path dir, Exception failure) {
        for (Path path : List.of(dir, dir.resolve(LedgerFile.NAME))) {
            if (Files.exists(path) && !Files.isWritable(path)) {
                return path + " is read-only for this user. Make it writable";
            }
        }
        boolean full = is(failure, SQLiteErrorCode.SQLITE_FULL)
                || (dir.toFile().getTotalSpace() > 0 && dir.toFile().getUsableSpace() < NEARLY_FULL_BYTES);
        if (full) {
            return DISK_FULL;
        }
        return is(failure, SQLiteErrorCode.SQLITE_IOERR)
                ? refusal(dir).orElseGet(() -> cause(dir, failure))
                : cause(dir, failure);
    }

    /** SQLite drops the system's own words, such as "Disk quota exceeded", so a write of our own asks for them. */
    private static Optional<String> refusal(Path dir) {
        try (OutputStream probe = Files.newOutputStream(dir.resolve("ledger.probe"), CREATE, WRITE, DELETE_ON_CLOSE)) {
            probe.write(new byte[NEARLY_FULL_BYTES]);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("the system refuses to write in its folder: " + e.getMessage());
        }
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
