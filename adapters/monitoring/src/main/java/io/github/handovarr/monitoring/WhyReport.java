package io.github.handovarr.monitoring;

import io.github.handovarr.Explanation;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Ledger;
import java.time.Clock;
import java.util.Locale;
import java.util.Optional;

/** The output of {@code why}: what each job says of one download, what comes next, and what has happened to it. */
public final class WhyReport {

    private WhyReport() {}

    /** Prints it. A download that only the history knows has no explanation. */
    public static void text(
            KnownDownload download, Optional<Explanation> explanation, Ledger ledger, Clock clock, Terminal terminal) {
        terminal.line(0, Style.HEADING, download.title());
        terminal.note(Style.QUIET, download.download().service().label() + ", " + download.hash());
        if (explanation.isEmpty()) {
            terminal.note(Style.PLAIN, "It is in no queue that could be read, so no job looks at it.");
        }
        explanation.ifPresent(it -> print(new ExplanationText(it, at -> Phrases.time(at, clock)), terminal));
        String id = Phrases.id(download.download());
        if (HistorySearch.matching(ledger, id).size() > 0) {
            terminal.gap();
            terminal.line(0, Style.HEADING, "History");
            HistoryReport.text(ledger, id, clock, terminal);
        }
    }

    private static void print(ExplanationText text, Terminal terminal) {
        for (ExplanationText.Block block : text.blocks()) {
            terminal.gap();
            terminal.line(0, block.style() == Style.PLAIN ? Style.HEADING : block.style(), block.heading());
            block.lines()
                    .forEach(line -> terminal.labelled(
                            Style.QUIET, "  %-8s".formatted(line.term().toLowerCase(Locale.ROOT)), line.text()));
        }
    }
}
