package io.github.handovarr.runner.cli;

import picocli.CommandLine.Option;

/** The option of every command that only reads. */
final class JsonOption {
    @Option(names = "--json", description = "Print JSON instead of text.")
    boolean wanted;
}
