package io.github.handovarr.runner.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A new folder that is deleted, with its files, when it is closed. */
record Scratch(Path folder) implements AutoCloseable {
    static final Path TEMPORARY_FOLDER = Path.of(System.getProperty("java.io.tmpdir"));

    static Scratch in(Path parent) throws IOException {
        return new Scratch(Files.createTempDirectory(parent, "handovarr-"));
    }

    /** A file that cannot be deleted is no error, since Windows keeps a library that is loaded. */
    @Override
    public void close() {
        Stream.ofNullable(folder.toFile().listFiles()).flatMap(Stream::of).forEach(File::delete);
        folder.toFile().delete();
    }
}
