package io.github.handovarr.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Service;
import java.io.Writer;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The output of {@code status}: the attention list, open handoffs, holds and strikes, from the ledger alone. */
public final class StatusReport {
    private StatusReport() {}

    /** Prints the status for people, with times in the clock's zone. */
    public static void text(Ledger ledger, Clock clock, Terminal terminal) {
        Instant now = clock.instant();
        FlaggedDownloads flagged = FlaggedDownloads.beside(ledger.attention(), ledger);
        Table attention = attention(AttentionGroup.of(ledger.attention()), now);
        Table handoffs = handoffs(ledger, now);
        Table requests = requests(HistorySearch.openRequests(ledger), now);
        terminal.section("Needs attention", attention);
        terminal.section("Your requests", requests);
        terminal.section("Open handoffs", handoffs);
        terminal.section("Holds", decisions(flagged.holds()));
        terminal.section("Strikes", decisions(flagged.strikes()));
        terminal.section("Kept", decisions(flagged.kept()));
        Table outages = new Table("", "");
        ledger.outages().forEach((service, problem) -> {
            Table.Row row = outages.row(service.label()).cell(Style.BAD, problem);
            downSince(ledger, service)
                    .map(since -> "down since " + Phrases.time(since, clock) + ", for " + Phrases.age(since, now))
                    .ifPresent(note -> row.note(Style.QUIET, note));
        });
        terminal.section("Services that failed", outages);

        terminal.gap();
        if (ledger.cycleAt().isEmpty()) {
            terminal.line(
                    "No cycle is recorded in this state folder. The run command records them, unless test_run is on.");
            return;
        }
        if (attention.size() == 0 && handoffs.size() == 0 && requests.size() == 0 && flagged.isEmpty()) {
            terminal.line("Nothing is waiting: no strikes, no holds and no open handoffs.");
        }
        Instant cycle = ledger.cycleAt().get();
        terminal.line(
                0, Style.QUIET, "Last cycle: " + Phrases.time(cycle, clock) + ", " + Phrases.age(cycle, now) + " ago.");
    }

    /** Writes the status as JSON. */
    public static void json(Ledger ledger, Writer out) {
        Json.write(out, fields(ledger));
    }

    static ObjectNode fields(Ledger ledger) {
        FlaggedDownloads flagged = FlaggedDownloads.of(ledger);
        Stream<ObjectNode> outages = ledger.outages().entrySet().stream()
                .map(outage -> Json.object()
                        .put("service", outage.getKey().label())
                        .put("problem", outage.getValue())
                        .putPOJO("since", downSince(ledger, outage.getKey()).map(JsonFields::time)));
        return Json.object()
                .putPOJO("last_cycle", ledger.cycleAt().map(JsonFields::time))
                .putPOJO("attention", ledger.attention().stream().map(JsonFields::attention))
                .putPOJO("handoffs", ledger.openHandoffs().stream().map(JsonFields::handoff))
                .putPOJO("holds", flagged.holds().stream().map(JsonFields::decision))
                .putPOJO("strikes", flagged.strikes().stream().map(JsonFields::decision))
                .putPOJO("kept", flagged.kept().stream().map(JsonFields::decision))
                .putPOJO("outages", outages)
                .putPOJO("requests", HistorySearch.openRequests(ledger).stream().map(JsonFields::request));
    }

    static Optional<Instant> downSince(Ledger ledger, Service service) {
        return ledger.downSince().stream()
                .filter(down -> down.service().equals(service))
                .map(Ledger.Down::since)
                .findFirst();
    }

    private static Table requests(List<Request> open, Instant now) {
        Table table = new Table("TITLE", "REQUEST", "AGE");
        open.forEach(request -> table.row(request.title(), Phrases.key(request.kind()), Phrases.age(request.at(), now))
                .note(Style.of(request.reason()), request.text())
                .note(Style.QUIET, Phrases.next(request.reason())));
        return table;
    }

    private static Table attention(List<AttentionGroup> causes, Instant now) {
        Table table = new Table("CAUSE", "STUCK", "AGE");
        for (AttentionGroup cause : causes) {
            table.row()
                    .cell(Style.WARNING, cause.first().text())
                    .cell(cause.count())
                    .cell(Phrases.age(cause.first().since(), now))
                    .note(Style.PLAIN, cause.first().advice())
                    .note(Style.QUIET, cause.titles());
        }
        return table;
    }

    private static Table handoffs(Ledger ledger, Instant now) {
        Table table = new Table("TITLE", "JOB", "STATE", "AGE", "PRIVACY", "GROUP");
        for (Handoff handoff : ledger.openHandoffs()) {
            Reason reason = Phrases.standing(handoff);
            table.row(handoff.title(), handoff.job().key(), Phrases.state(handoff))
                    .cell(handoff.phase().overdue() ? Style.BAD : Style.PLAIN, Phrases.age(handoff.since(), now))
                    .cell(Phrases.privacy(handoff.privacy()))
                    .cell(handoff.cleaner().group().orElse(""))
                    .note(Style.BAD, handoff.phase().overdue() && reason != Reason.OVERDUE ? "overdue" : "")
                    .note(Style.of(reason), Phrases.now(handoff))
                    .note(Style.PLAIN, Phrases.timeLeft(handoff, now))
                    .note(Style.PLAIN, Phrases.replacement(handoff, ledger))
                    .note(Style.QUIET, Phrases.next(reason))
                    .note(Style.QUIET, Phrases.overrides(handoff.overrides()));
        }
        return table;
    }

    private static Table decisions(List<Decision> decisions) {
        return DecisionTable.of(decisions.stream().map(List::of).toList(), decision -> false, Decision::text);
    }
}
