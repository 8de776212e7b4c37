package io.github.handovarr.runner.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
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

    /** A command that root runs must leave nothing that the service's user cannot open, so it gives the file away. */
    static void createFile(Path file) throws IOException {
        Path lock = file.resolveSibling(StateLock.NAME);
        Path model = Files.exists(lock) ? lock : file.resolveSibling(".");
        Files.createFile(file, permissions(file, "rw-------"));
        if (isPosix(file)) {
            try {
                Files.getFileAttributeView(file, PosixFileAttributeView.class, NOFOLLOW_LINKS)
                        .setOwner(Files.getOwner(model));
            } catch (FileSystemException expected) {
                // Only root may give a file away. Any other user keeps it.
            }
        }
    }

    /** Writes under another name and renames, so that neither a reader nor a power cut finds half of the file. */
    static void writeWhole(Path file, byte[] bytes) throws IOException {
        Path draft = Path.of(file + ".new");
        createFile(draft);
        try {
            Files.write(draft, bytes, WRITE, SYNC, NOFOLLOW_LINKS);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        if (isPosix(file)) {
            try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
                folder.force(true);
            }
        }
    }

    /** SQLite would report a read-only folder or file only as "unable to open". */
    static void requireWritable(Path dir) throws IOException {
        for (Path path : List.of(dir, dir.resolve(LedgerFile.NAME))) {
            if (Files.exists(path) && !Files.isWritable(path)) {
                throw new IOException(path + " is read-only for this user. Make it writable");
            }
        }
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static FileAttribute<?>[] permissions(Path path, String posix) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))}
                : new FileAttribute<?>[0];
    }
}
