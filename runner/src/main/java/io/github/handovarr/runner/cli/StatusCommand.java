package io.github.handovarr.runner.cli;

import io.github.handovarr.monitoring.StatusReport;
import picocli.CommandLine.Command;

@Command(name = "status", description = "Show what needs attention, strikes, holds and open handoffs.")
final class StatusCommand extends ReportCommand implements Runnable {

    @Override
    public void run() {
        if (json) {
            StatusReport.json(main.ledger(), main.out());
        } else {
            StatusReport.text(main.ledger(), Main.clock(), main.terminal());
        }
    }
}
