package io.github.handovarr.runner.cli;

import picocli.CommandLine.ParentCommand;

/** A command. It gets the config, the ledger and the terminal from {@link #main}. */
abstract class Subcommand {
    @ParentCommand
    Main main;
}
