package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Policy;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The table of downloads that {@code plan} and {@code status} share. */
final class DecisionTable {
    private DecisionTable() {}

    /** Takes each download's decisions in order, of which the last one stands. {@code overdue} is about its handoff. */
    static Table of(
            List<List<Decision>> downloads,
            Predicate<Decision> overdue,
            Function<Decision, String> wording,
            Optional<Policy> policy,
            ServiceNames names,
            Instant now) {
        Table table = new Table("TITLE", "JOB", "STRIKE", "PRIVACY", "SERVICE");
        downloads.forEach(
                decisions -> add(table, decisions, overdue.test(decisions.get(0)), wording, policy, names, now));
        return table;
    }

    private static void add(
            Table table,
            List<Decision> decisions,
            boolean overdue,
            Function<Decision, String> wording,
            Optional<Policy> policy,
            ServiceNames names,
            Instant now) {
        Decision last = decisions.get(decisions.size() - 1);
        Decision struck = Collections.max(decisions, Comparator.comparingInt(Decision::strikes));
        String service = names.of(last.download().service());
        Table.Row row = table.row(
                last.title(), last.job().key(), Phrases.strikes(struck), Phrases.privacy(last.privacy()), service);
        if (overdue && decisions.stream().noneMatch(decision -> decision.reason() == Reason.OVERDUE)) {
            row.note(Style.BAD, Reason.OVERDUE.text());
        }
        decisions.forEach(decision -> row.note(Style.of(decision.reason()), wording.apply(decision)));
        PatienceNote.of(last, now).ifPresent(note -> row.note(Style.PLAIN, note.text(now)));
        // A strike needs no "next", since the STRIKE column shows it; nor does a write, since "in the end" does.
        if (last.reason().kind() != Reason.Kind.STRIKE && last.reason().kind() != Reason.Kind.WRITE) {
            row.note(Style.QUIET, Phrases.next(Phrases.standing(last.reason(), overdue)));
        }
        String action = Phrases.action(last, policy);
        if (!action.isEmpty() && decisions.stream().anyMatch(DecisionTable::isAhead)) {
            row.note(Style.QUIET, "in the end: " + action);
        }
        List<String> overrides = decisions.stream()
                .flatMap(it -> it.overrides().stream())
                .distinct()
                .toList();
        row.note(Style.QUIET, Phrases.overrides(overrides));
    }

    /** Returns whether a download's tagging or removal is still to come. */
    static boolean isAhead(Decision decision) {
        return decision.state().isEmpty()
                || decision.reason() == Reason.TAGGING
                || decision.reason() == Reason.REMOVING;
    }
}
