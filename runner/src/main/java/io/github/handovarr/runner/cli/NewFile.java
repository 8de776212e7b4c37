package io.github.handovarr.runner.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Writes a file that holds keys and passwords: for its owner alone, and never over another. */
final class NewFile {
    private NewFile() {}

    /** Writes it, or throws a {@link UsageException} that names the option with which to choose another file. */
    static void write(Path file, String text, String option) {
        try {
            create(file);
            try {
                Files.writeString(file, text);
            } catch (IOException e) {
                Files.delete(file);
                throw e;
            }
        } catch (IOException e) {
            throw refusal(file, option, e);
        }
    }

    /** Throws what {@link #write} would, so that a user does not answer questions in vain. It leaves no file. */
    static void requireWritable(Path file, String option) {
        try {
            create(file);
            Files.delete(file);
        } catch (IOException e) {
            throw refusal(file, option, e);
        }
    }

    private static UsageException refusal(Path file, String option, IOException failure) {
        if (failure instanceof FileAlreadyExistsException e) {
            return new UsageException(
                    e.getFile() + " exists already, and was left as it is. Name another file with " + option, e);
        }
        String cause = failure instanceof AccessDeniedException ? "this user has no permission" : failure.getMessage();
        return new UsageException(file + " could not be written: " + cause, failure);
    }

    private static void create(Path file) throws IOException {
        Path folder = file.getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } else {
            Files.createFile(file);
        }
    }
}
