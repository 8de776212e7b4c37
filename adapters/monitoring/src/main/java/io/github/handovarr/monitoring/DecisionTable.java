package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The table of downloads that {@code plan} and {@code status} share. */
final class DecisionTable {
    private final Table table = new Table("TITLE", "JOB", "STRIKE", "PRIVACY", "SERVICE");

    /** Adds one download, with each decision about it in order. The last one stands, and {@code overdue} is about its handoff. */
    void add(List<Decision> decisions, boolean overdue, Function<Decision, String> wording) {
        Decision last = decisions.get(decisions.size() - 1);
        Decision struck = Collections.max(decisions, Comparator.comparingInt(Decision::strikes));
        Table.Row row = table.row()
                .cell(last.title())
                .cell(last.job().key())
                .cell(Words.strikes(struck))
                .cell(Words.privacy(last.privacy()))
                .cell(Words.service(last.download().service()));
        if (overdue && decisions.stream().noneMatch(decision -> decision.reason() == Reason.OVERDUE)) {
            row.note(Style.BAD, Reason.OVERDUE.text());
        }
        decisions.forEach(decision -> row.note(Style.of(decision.reason()), wording.apply(decision)));
        // The strikes column says what follows a strike, and the outcome what follows a write.
        if (last.reason().kind() != Reason.Kind.STRIKE && last.reason().kind() != Reason.Kind.WRITE) {
            row.note(Style.QUIET, Words.next(Words.standing(last.reason(), overdue)));
        }
        if (decisions.stream().anyMatch(DecisionTable::isAhead)) {
            row.note(Style.QUIET, Words.outcome(last));
        }
        row.note(
                Style.QUIET,
                Words.overrides(decisions.stream()
                        .flatMap(decision -> decision.overrides().stream())
                        .distinct()
                        .toList()));
    }

    /** Returns whether a download's tagging or removal is still to come. */
    static boolean isAhead(Decision decision) {
        return decision.state().isEmpty()
                || decision.reason() == Reason.TAGGING
                || decision.reason() == Reason.REMOVING;
    }

    Table table() {
        return table;
    }
}
