package io.github.handovarr.runner.cli;

import io.github.handovarr.monitoring.HistoryReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Show what was done and why, from the ledger alone.")
final class HistoryCommand extends ReportCommand implements Runnable {

    @Parameters(arity = "0..1", paramLabel = "TEXT", description = "Only downloads whose title or hash has this text.")
    private String text = "";

    @Override
    public void run() {
        if (json) {
            HistoryReport.json(main.ledger(), text, main.out());
        } else {
            HistoryReport.text(main.ledger(), text, Main.clock(), main.terminal());
        }
    }
}
