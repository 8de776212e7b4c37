package io.github.handovarr.runner.cli;

import io.github.handovarr.runner.config.StarterConfig;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(name = "init", description = "Write a starter config. Never overwrites a file.")
final class InitCommand implements Runnable {
    @ParentCommand
    private Main main;

    @Override
    public void run() {
        // A new config.yaml would hide an existing config.yml, which is as bad as overwriting it.
        Path file = main.configFile().orElseGet(() -> {
            Path yml = Path.of("config", "config.yml");
            return Files.exists(yml) ? yml : Path.of("config", "config.yaml");
        });
        try {
            write(file);
        } catch (FileAlreadyExistsException e) {
            throw new UsageException(
                    e.getFile() + " exists already, and was left as it is. Name another file with --config", e);
        } catch (IOException e) {
            String cause = e instanceof AccessDeniedException ? "this user has no permission" : e.getMessage();
            throw new UsageException(file + " could not be written: " + cause, e);
        }
        main.terminal().line("Wrote " + file + ". Fill in the lines marked FILL IN, and then run check.");
    }

    private static void write(Path file) throws IOException {
        Path folder = file.getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Files.createFile(file);
        try {
            // It is about to hold keys and passwords.
            var posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            if (posix != null) {
                posix.setPermissions(PosixFilePermissions.fromString("rw-------"));
            }
            Files.writeString(file, StarterConfig.text());
        } catch (IOException e) {
            Files.delete(file);
            throw e;
        }
    }
}
