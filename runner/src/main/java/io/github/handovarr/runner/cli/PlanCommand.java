package io.github.handovarr.runner.cli;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.monitoring.Log;
import io.github.handovarr.monitoring.PlanReport;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "plan", description = "Show each flagged download, and what will happen to it. Changes nothing.")
final class PlanCommand extends ReportCommand implements Callable<Integer> {

    @Override
    public Integer call() {
        Config config = main.config();
        config.notices().forEach(Log::notice);
        Ledger ledger = SqliteLedgerStore.read(main.stateDir());
        CycleReport plan =
                new Services(config, main.stateDir()).planner(ledger).build().plan();
        if (json) {
            PlanReport.json(plan, ledger, main.out());
        } else {
            PlanReport.text(plan, config.policy(), ledger, main.terminal());
        }
        return plan.ok() ? Main.OK : Main.PROBLEM;
    }
}
