package io.github.handovarr.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.policy.Policy;
import java.io.Writer;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The output of {@code plan}: what a cycle would do now. */
public final class PlanReport {
    private enum Section {
        FLAGGED,
        HELD,
        HANDOFFS,
        KEPT,
        SEARCHES;

        static Section of(List<Decision> decisions) {
            Decision last = decisions.get(decisions.size() - 1);
            if (last.reason().isHold()) {
                return HELD;
            }
            if (last.job().isSearch()) {
                return SEARCHES;
            }
            if (last.reason().kind() == Reason.Kind.SKIP || last.reason().kind() == Reason.Kind.CLEAR) {
                return KEPT;
            }
            return decisions.stream().anyMatch(DecisionTable::isAhead) ? FLAGGED : HANDOFFS;
        }
    }

    private PlanReport() {}

    /** Prints a plan for people. Its ledger says which handoffs were overdue before it. */
    public static void text(CycleReport plan, Policy policy, Ledger ledger, Terminal terminal) {
        Predicate<Decision> overdue = overdue(plan, ledger);
        Map<DownloadId, List<Decision>> byDownload = plan.decisions().stream()
                .sorted(Comparator.comparing(decision -> !overdue.test(decision)))
                .collect(Collectors.groupingBy(Decision::download, LinkedHashMap::new, Collectors.toList()));
        Map<Section, List<List<Decision>>> sections = byDownload.values().stream()
                .collect(Collectors.groupingBy(Section::of, TreeMap::new, Collectors.toList()));
        sections.forEach((section, downloads) -> terminal.section(
                Phrases.sentence(Phrases.key(section)),
                DecisionTable.of(
                        downloads,
                        overdue,
                        Phrases::would,
                        Optional.of(policy),
                        new ServiceNames(plan.services()),
                        plan.at())));

        Table failed = new Table("", "");
        for (CycleReport.ServiceStatus status : plan.services()) {
            status.problem()
                    .ifPresent(problem -> failed.row(status.service().label()).cell(Style.BAD, problem));
        }
        terminal.section("Services that failed", failed);

        terminal.gap();
        if (sections.isEmpty()) {
            terminal.line(
                    failed.size() == 0
                            ? nothingToDo(ledger)
                            : "Nothing is flagged in what could be read. Run the check command to find out what is wrong.");
        } else {
            String note =
                    "This is a plan: nothing was changed. A download gets one strike in a cycle, and the last one acts.";
            terminal.line(0, Style.QUIET, note);
        }
    }

    /** A handoff that was replaced early has no decision in a plan while it only waits. */
    private static String nothingToDo(Ledger ledger) {
        long waiting =
                ledger.handoffs().values().stream().filter(Phrases::waits).count();
        return waiting == 0
                ? "Nothing to do: every service answered, no job flags a download, and no handoff is open."
                : "Nothing to do now: every service answered, and no job flags a download. The status command shows "
                        + Phrases.count(waiting, "handoff") + " still waiting.";
    }

    /** Writes a plan as JSON. */
    public static void json(CycleReport plan, Ledger ledger, Writer out) {
        Predicate<Decision> overdue = overdue(plan, ledger);
        Stream<ObjectNode> decisions = plan.decisions().stream()
                .map(decision -> JsonFields.decision(decision)
                        .put("changed", decision.changed())
                        .put("overdue", overdue.test(decision)));
        ObjectNode json = Json.object()
                .put("at", JsonFields.time(plan.at()))
                .put("ok", plan.ok())
                .putPOJO("services", plan.services().stream().map(JsonFields::service));
        Json.write(out, json.putPOJO("decisions", decisions));
    }

    /** Goes by hash, since a plan may know a service under a newer name than its ledger does. */
    private static Predicate<Decision> overdue(CycleReport plan, Ledger ledger) {
        Set<String> hashes = new HashSet<>();
        ledger.openHandoffs().stream()
                .filter(handoff -> handoff.phase().overdue())
                .forEach(handoff -> hashes.add(Phrases.id(handoff.download())));
        plan.decisions().stream()
                .filter(decision -> decision.reason() == Reason.OVERDUE)
                .forEach(decision -> hashes.add(decision.hash()));
        return decision -> hashes.contains(decision.hash());
    }
}
