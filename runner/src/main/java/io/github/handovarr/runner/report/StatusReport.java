package io.github.handovarr.runner.report;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import java.io.Writer;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/** The output of {@code status}: open handoffs, holds and strikes, from the ledger alone. */
public final class StatusReport {
    private StatusReport() {}

    /** Prints the status for people, with times in the clock's zone. */
    public static void text(Ledger ledger, Clock clock, Terminal terminal) {
        Instant now = clock.instant();
        Flagged flagged = Flagged.of(ledger);
        Table handoffs = handoffs(ledger.openHandoffs(), now);
        terminal.section("Open handoffs", handoffs);
        terminal.section("Holds", decisions(flagged.holds()));
        terminal.section("Strikes", decisions(flagged.strikes()));
        terminal.section("Kept", decisions(flagged.kept()));
        Table outages = new Table("", "");
        ledger.outages()
                .forEach((service, problem) ->
                        outages.row().cell(service.label()).cell(Style.BAD, problem));
        terminal.section("Services that failed", outages);

        terminal.gap();
        if (ledger.cycleAt().isEmpty()) {
            terminal.line(
                    "No cycle is recorded in this state folder. The run command records them, unless test_run is on.");
            return;
        }
        if (handoffs.size() == 0 && flagged.isEmpty()) {
            terminal.line("Nothing is waiting: no strikes, no holds and no open handoffs.");
        }
        Instant cycle = ledger.cycleAt().get();
        terminal.line(
                0,
                Style.QUIET,
                "Last cycle: " + Words.time(cycle, clock.getZone()) + ", " + Words.age(cycle, now) + " ago.");
    }

    /** Writes the status as JSON. */
    public static void json(Ledger ledger, Writer out) {
        Json.write(out, json -> fields(json, ledger));
    }

    static Json fields(Json json, Ledger ledger) {
        Flagged flagged = Flagged.of(ledger);
        return json.time("last_cycle", ledger.cycleAt().orElse(null))
                .array("handoffs", ledger.openHandoffs(), Fields::handoff)
                .array("holds", flagged.holds(), Fields::decision)
                .array("strikes", flagged.strikes(), Fields::decision)
                .array("kept", flagged.kept(), Fields::decision)
                .array(
                        "outages",
                        List.copyOf(ledger.outages().entrySet()),
                        (fields, outage) ->
                                fields.put("service", outage.getKey().label()).put("problem", outage.getValue()));
    }

    private static Table handoffs(List<Handoff> open, Instant now) {
        Table table = new Table("TITLE", "JOB", "STATE", "AGE", "PRIVACY", "GROUP");
        for (Handoff handoff : open) {
            Reason reason = Words.standing(handoff);
            table.row()
                    .cell(handoff.title())
                    .cell(handoff.job().key())
                    .cell(handoff.state().key())
                    .cell(handoff.overdue() ? Style.BAD : Style.PLAIN, Words.age(handoff.since(), now))
                    .cell(Words.privacy(handoff.privacy()))
                    .cell(handoff.cleanerGroup().orElse(""))
                    .note(Style.BAD, handoff.overdue() && reason != Reason.OVERDUE ? "overdue" : "")
                    .note(Style.of(reason), reason.text(handoff.detail()))
                    .note(Style.QUIET, Words.next(reason));
        }
        return table;
    }

    private static Table decisions(List<Decision> decisions) {
        DecisionTable table = new DecisionTable();
        decisions.forEach(decision -> table.add(List.of(decision), false, Decision::text));
        return table.table();
    }
}
