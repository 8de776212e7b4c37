package io.github.handovarr.runner.cli;

import io.github.handovarr.check.qbitmanage.Pairing;
import io.github.handovarr.check.qbitmanage.QbitManageCheck;
import io.github.handovarr.monitoring.Style;
import io.github.handovarr.monitoring.Terminal;
import io.github.handovarr.runner.config.Config;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "pair",
        description = "Write a copy of qbit_manage's config that deletes what is tagged, and nothing early.")
final class PairCommand extends Subcommand implements Callable<Integer> {

    @Parameters(paramLabel = "FILE", description = "qbit_manage's config, which is only read.")
    private Path file;

    @Option(names = "--output", paramLabel = "NEW", required = true, description = "The copy. It must not exist yet.")
    private Path output;

    @Option(
            names = "--private-after",
            paramLabel = "TIME",
            converter = SeedingTime.class,
            description = "Also delete a private handoff after this much seeding, such as 30d, whatever your own groups"
                    + " say. Give it only if no tracker asks for more.")
    private @Nullable Duration privateAfter;

    static final class SeedingTime implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            try {
                return Pairing.seedingTime(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    @Override
    public Integer call() {
        Config config = main.config();
        var pairing = new Pairing(file, main.env(), config.policy(), Optional.ofNullable(privateAfter));
        Terminal terminal = main.terminal();
        if (!pairing.problems().isEmpty()) {
            pairing.problems().forEach(problem -> CheckCommand.print(problem, terminal));
            terminal.line("Nothing was written. Put that right, and run pair again.");
            return Main.PROBLEM;
        }
        NewFile.write(output, pairing.text(), "--output");
        pairing.changes().forEach(change -> terminal.labelled(Style.PLAIN, "changed  ", change));
        pairing.findings().forEach(finding -> CheckCommand.print(finding, terminal));
        QbitManageCheck.onClients(config.clients()).forEach(finding -> CheckCommand.print(finding, terminal));
        terminal.line(
                pairing.changes().isEmpty()
                        ? "Nothing needed to change, so " + output + " is an exact copy."
                        : "Wrote " + output + ". Read the lines above, and then make it qbit_manage's config.");
        return Main.OK;
    }
}
