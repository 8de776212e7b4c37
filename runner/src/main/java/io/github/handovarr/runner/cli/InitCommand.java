package io.github.handovarr.runner.cli;

import io.github.handovarr.runner.config.StarterConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(name = "init", description = "Write a starter config. Never overwrites a file.")
final class InitCommand extends Subcommand implements Runnable {

    @Override
    public void run() {
        // A new config.yaml would hide an existing config.yml, which is as bad as overwriting it.
        Path file = main.configFile().orElseGet(() -> {
            Path yml = Path.of("config", "config.yml");
            return Files.exists(yml) ? yml : Path.of("config", "config.yaml");
        });
        NewFile.write(file, StarterConfig.text(), "--config");
        main.terminal().line("Wrote " + file + ". Fill in the lines marked FILL IN, and then run check.");
    }
}
