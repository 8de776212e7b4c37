package io.github.handovarr.runner.cli;

import io.github.handovarr.check.qbitmanage.Pairing;
import io.github.handovarr.monitoring.Style;
import io.github.handovarr.monitoring.Terminal;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "pair",
        description = "Write a copy of qbit_manage's config that deletes what is tagged, and nothing early.")
final class PairCommand extends Subcommand implements Callable<Integer> {

    @Parameters(paramLabel = "FILE", description = "qbit_manage's config, which is only read.")
    private Path file;

    @Option(names = "--output", paramLabel = "NEW", required = true, description = "The copy. It must not exist yet.")
    private Path output;

    @Override
    public Integer call() {
        var pairing = new Pairing(file, main.env(), main.config().policy());
        Terminal terminal = main.terminal();
        if (!pairing.problems().isEmpty()) {
            pairing.problems().forEach(problem -> terminal.labelled(Style.BAD, "problem  ", problem.line()));
            terminal.line("Nothing was written. Put that right, and run pair again.");
            return Main.PROBLEM;
        }
        NewFile.write(output, pairing.text(), "--output");
        pairing.changes().forEach(change -> terminal.labelled(Style.PLAIN, "changed  ", change));
        terminal.line(
                pairing.changes().isEmpty()
                        ? "Nothing needed to change, so " + output + " is an exact copy."
                        : "Wrote " + output
                                + ". Run check --qbit-manage on it, and then make it qbit_manage's config.");
        return Main.OK;
    }
}
