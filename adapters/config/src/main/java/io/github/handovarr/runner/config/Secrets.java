package io.github.handovarr.runner.config;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads secrets from their keys or their files, and remembers them all. */
final class Secrets {
    private final Path folder;
    private final Set<String> seen =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    /** Takes the folder that a relative path starts from. */
    Secrets(Path folder) {
        this.folder = folder;
    }

    Optional<String> read(Values values, Keys.Secret secret) {
        if (values.has(secret.inline()) && values.has(secret.file())) {
            values.error(secret.file(), secret.inline().name() + " is given too: keep one");
        }
        Optional<String> value = values.get(secret.inline())
                .or(() -> values.get(secret.file()).flatMap(name -> fromFile(values, secret, name)));
        add(value.stream());
        return value;
    }

    void add(Stream<String> secrets) {
        secrets.filter(secret -> !secret.isEmpty()).forEach(seen::add);
    }

    /** Returns them longest first, so that scrubbing one never leaves a piece of another. */
    List<String> all() {
        return List.copyOf(seen);
    }

    private Optional<String> fromFile(Values values, Keys.Secret secret, String name) {
        // People put the secret itself where its path belongs, so only what looks like a path is shown.
        String file = name.matches("\\.{0,2}/[\\w.-]+/[\\w./-]+") ? name : "the file that it names";
        try {
            List<String> lines = TextFiles.read(folder.resolve(name))
                    .lines()
                    .filter(line -> !line.isBlank())
                    .limit(2)
                    .toList();
            if (lines.size() != 1) {
                throw new BadValue(lines.isEmpty() ? "is empty" : "must hold one line, with the secret alone");
            }
            return Optional.of(secret.inline().kind().read(new Node.Scalar(lines.get(0), true)));
        } catch (BadValue e) {
            values.error(secret.file(), file + " " + e.problem());
        } catch (InvalidPathException e) {
            values.error(secret.file(), "is not a valid path");
        }
        return Optional.empty();
    }
}
