package io.github.handovarr.runner.config;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the config file, or the files that were probably meant to be it. */
final class ConfigFiles {
    private static final Pattern LOOKALIKE = Pattern.compile("(?i).*(\\.ya?ml|conf).*");
    private static final int MOST_NAMED = 5;

    private ConfigFiles() {}

    static Path defaultFile(Path workingFolder) {
        return workingFolder.resolve("config").resolve("config.yaml");
    }

    /** Returns {@code config/config.yaml} or {@code config/config.yml}, whichever exists. */
    static Optional<Path> find(Path workingFolder) {
        Path yaml = defaultFile(workingFolder);
        Path yml = yaml.resolveSibling("config.yml");
        List<Path> found = Stream.of(yaml, yml).filter(ConfigFiles::exists).toList();
        if (found.size() > 1) {
            throw Findings.fatal(Place.file(yaml), yml + " exists too: keep one, or choose with --config");
        }
        return found.stream().findFirst();
    }

    /** Returns files with nearly the default's name, or in nearly its folder. */
    static List<String> misnamed(Path workingFolder) {
        Stream<Path> misplaced = Stream.of("config.yaml", "config.yml")
                .map(workingFolder::resolve)
                .filter(ConfigFiles::exists);
        return Stream.concat(lookalikes(workingFolder.resolve("config")).stream(), misplaced)
                .map(Path::toString)
                .toList();
    }

    private static List<Path> lookalikes(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file ->
                            LOOKALIKE.matcher(file.getFileName().toString()).matches())
                    .sorted()
                    .limit(MOST_NAMED)
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (NotDirectoryException e) {
            return List.of(folder);
        } catch (IOException | UncheckedIOException e) {
            throw Findings.fatal(Place.file(folder), "cannot be read: check its owner and permissions");
        }
    }

    /** A link that leads nowhere is a file that cannot be read, and no reason to turn to variables. */
    private static boolean exists(Path file) {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }
}
