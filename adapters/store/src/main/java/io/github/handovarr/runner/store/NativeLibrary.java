package io.github.handovarr.runner.store;

import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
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

    /** Touches the state folder only if the temporary folder will not do. */
    static void loadForReading(Path dir) {
        load(dir, List.of(NativeLibrary::inTemporaryFolder, () -> StateFiles.createScratchIn(dir)));
    }

    /** The lock's holder can use a fixed name, so that it also clears up after a kill during the loading itself. */
    static void loadUnderLock(Path dir) {
        Path own = dir.resolve("native");
        StateFiles.deleteScratch(own);
        Callable<Path> inStateFolder = () -> {
            StateFiles.createFolder(own);
            return own;
        };
        load(dir, List.of(inStateFolder, NativeLibrary::inTemporaryFolder));
    }

    private static Path inTemporaryFolder() throws IOException {
        return StateFiles.createScratchIn(StateFiles.temporaryFolder());
    }

    private static synchronized void load(Path dir, List<Callable<Path>> places) {
        // A program that has chosen a place keeps it.
        if (loaded || System.getProperty(UNPACK_INTO) != null) {
            return;
        }
        Exception failure = null;
        for (Callable<Path> place : places) {
            try {
                loadFrom(place.call());
                loaded = true;
                return;
            } catch (Exception e) {
                failure = e;
            }
        }
        throw new LedgerException(
                "SQLite's native library could not be loaded from " + dir + " or " + StateFiles.temporaryFolder()
                        + ". One of them must be writable, have 2 MB free, and not be mounted noexec;"
                        + " or name such a folder with java -D" + UNPACK_INTO + "=FOLDER",
                failure);
    }

    private static void loadFrom(Path scratch) throws Exception {
        System.setProperty(UNPACK_INTO, scratch.toString());
        try {
            SQLiteJDBCLoader.initialize();
        } finally {
            System.clearProperty(UNPACK_INTO);
            StateFiles.deleteScratch(scratch);
        }
    }
}
