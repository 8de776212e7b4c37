package io.github.handovarr.runner.store;

import io.github.handovarr.port.LedgerException;
import java.nio.file.Path;
import java.util.List;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native code. The driver alone unpacks it into the temporary folder, fails if that is read-only or
 * noexec, and leaves a copy behind for each process that is killed. Here it is unpacked into a folder of its own,
 * which is deleted as soon as it is loaded.
 */
final class NativeLibrary {
    private static final String UNPACK_INTO = "org.sqlite.tmpdir";

    private static boolean loaded;

    private NativeLibrary() {}

    /** Tries the temporary folder, and then the state folder, since a container's /tmp is often noexec or read-only. */
    static synchronized void load(Path dir) {
        // A program that has set the driver's folder itself keeps it.
        if (loaded || System.getProperty(UNPACK_INTO) != null) {
            return;
        }
        Exception failure = null;
        for (Path parent : List.of(Scratch.TEMPORARY_FOLDER, dir)) {
            try (Scratch scratch = Scratch.in(parent)) {
                System.setProperty(UNPACK_INTO, scratch.folder().toString());
                SQLiteJDBCLoader.initialize();
                loaded = true;
                return;
            } catch (Exception e) {
                failure = e;
            } finally {
                System.clearProperty(UNPACK_INTO);
            }
        }
        throw new LedgerException(
                "SQLite's native library could not be loaded from " + dir + " or " + Scratch.TEMPORARY_FOLDER
                        + ". One of them must be writable, have 2 MB free, and not be mounted noexec;"
                        + " or name such a folder with java -D" + UNPACK_INTO + "=FOLDER",
                failure);
    }
}
