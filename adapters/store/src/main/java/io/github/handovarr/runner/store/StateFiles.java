package io.github.handovarr.runner.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** Creates files and folders that only their owner can read, since the ledger holds titles. */
final class StateFiles {
    private static final String SCRATCH_PREFIX = "handovarr-";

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

    static void makeWritable(Path file) throws IOException {
        if (!Files.isWritable(file) && !file.toFile().setWritable(true)) {
            throw new IOException(file + " cannot be made writable");
        }
    }

    /** Creates a folder for a moment's work: in the temporary folder, or else in the state folder. */
    static Path createScratch(Path dir) throws IOException {
        try {
            return createScratchIn(temporaryFolder());
        } catch (IOException e) {
            return createScratchIn(dir);
        }
    }

    static Path createScratchIn(Path parent) throws IOException {
        return Files.createTempDirectory(parent, SCRATCH_PREFIX);
    }

    static Path temporaryFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Deletes a folder and the files in it. */
    static void deleteScratch(Path scratch) {
        try {
            try (Stream<Path> files = Files.list(scratch)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(scratch);
        } catch (IOException expected) {
            // It is not there, or Windows keeps a library that is loaded.
        }
    }

    private static FileAttribute<?>[] permissions(Path path, String posix) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))}
                : new FileAttribute<?>[0];
    }
}
