package io.github.handovarr.runner.cli;

import picocli.CommandLine.Option;

/** A command that only reads, and so can print JSON. */
abstract class ReportCommand extends Subcommand {
    @Option(names = "--json", description = "Print JSON instead of text.")
    boolean json;
}
