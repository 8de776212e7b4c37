package io.github.handovarr.runner.cli;

import io.github.handovarr.Handovarr;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.monitoring.DownloadPicker;
import io.github.handovarr.monitoring.WhyReport;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "why", description = "Explain a download: what each job says, and what comes next. Changes nothing.")
final class WhyCommand extends Subcommand implements Callable<Integer> {

    @Mixin
    private DownloadText text;

    @Override
    public Integer call() {
        String words = text.words();
        Handovarr planner = new Services(main.config(), main.stateDir())
                .planner(main.ledger())
                .build();
        Optional<KnownDownload> download = DownloadPicker.includingHistory(words, planner, main.terminal());
        download.ifPresent(it -> WhyReport.text(it, planner.why(it), planner.ledger(), Main.clock(), main.terminal()));
        return download.isPresent() ? Main.OK : Main.UNUSABLE;
    }
}
