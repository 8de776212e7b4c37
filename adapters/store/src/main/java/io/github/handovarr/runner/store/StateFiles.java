package io.github.handovarr.runner.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Creates files and folders that only their owner can read, since the ledger holds titles. */
final class StateFiles {

    private StateFiles() {}

    static void createFolder(Path dir) throws IOException {
        // createDirectories refuses a symbolic link to a folder on Java 17.
        if (!Files.isDirectory(dir)) {
            Files.createDirectories(dir, permissions(dir, "rwx------"));
        }
    }

    static void createFile(Path file) throws IOException {
        Files.createFile(file, permissions(file, "rw-------"));
    }

    /** SQLite would report a read-only folder or file only as "unable to open". */
    static void requireWritable(Path dir) throws IOException {
        for (Path path : List.of(dir, dir.resolve(LedgerFile.NAME))) {
            if (Files.exists(path) && !Files.isWritable(path)) {
                throw new IOException(path + " is read-only for this user. Make it writable");
            }
        }
    }

    private static FileAttribute<?>[] permissions(Path path, String posix) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))}
                : new FileAttribute<?>[0];
    }
}
