package io.github.handovarr.runner.config;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads the config file and the files that hold secrets. */
final class TextFiles {
    private static final int MAX_BYTES = 1_000_000;

    private TextFiles() {}

    /** Returns the file's text, or throws a {@link BadValue} whose message goes on from the file's name. */
    static String read(Path file) {
        try {
            var text = new StringWriter();
            new UnicodeReader(new ByteArrayInputStream(bytes(file))).transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw new BadValue("is neither UTF-8 nor UTF-16: save it as UTF-8");
        }
    }

    /** The same, for the file's bytes. */
    static byte[] bytes(Path file) {
        if (Files.isDirectory(file)) {
            throw new BadValue("is a folder, not a file. Docker makes one when it mounts a file that does not exist");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BadValue("is larger than 1 MB");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new BadValue("does not exist");
        } catch (AccessDeniedException e) {
            throw new BadValue("cannot be read: permission denied");
        } catch (IOException e) {
            throw new BadValue("cannot be read");
        }
    }
}
