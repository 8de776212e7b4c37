package io.github.handovarr.runner.cli;

import io.github.handovarr.monitoring.StatusReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(name = "status", description = "Show what needs attention, strikes, holds and open handoffs.")
final class StatusCommand implements Runnable {
    @ParentCommand
    private Main main;

    @Mixin
    private JsonOption json;

    @Override
    public void run() {
        if (json.wanted) {
            StatusReport.json(main.ledger(), main.out());
        } else {
            StatusReport.text(main.ledger(), Main.clock(), main.terminal());
        }
    }
}
