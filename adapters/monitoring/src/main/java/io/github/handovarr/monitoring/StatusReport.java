package io.github.handovarr.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.MissingItem;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Service;
import java.io.Writer;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The output of {@code status}: the attention list, items without a file, open handoffs, holds and strikes, from the ledger alone. */
public final class StatusReport {
    private StatusReport() {}

    /** Prints the status for people, with times in the clock's zone. */
    public static void text(Ledger ledger, Clock clock, Terminal terminal) {
        Instant now = clock.instant();
        FlaggedDownloads flagged = FlaggedDownloads.beside(ledger.attention(), ledger);
        Table attention = attention(ledger, now);
        Table unreplaced = unreplaced(ledger, now);
        Table handoffs = handoffs(ledger, now);
        Table requests = requests(HistorySearch.openRequests(ledger), now);
        terminal.section("Needs attention", attention);
        terminal.section(UnreplacedItem.HEADING, unreplaced);
        terminal.section("Your requests", requests);
        terminal.section("Open handoffs", handoffs);
        terminal.section("Seeding on", seedingOn(ledger, now));
        terminal.section("Holds", decisions(flagged.holds(), ledger, now));
        terminal.section("Strikes", decisions(flagged.strikes(), ledger, now));
        terminal.section("Kept", decisions(flagged.kept(), ledger, now));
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
        if (attention.size() + unreplaced.size() + requests.size() == 0
                && ledger.openHandoffs().isEmpty()
                && flagged.isEmpty()) {
            terminal.line("Nothing is waiting: no strikes, no holds and no open handoffs.");
        }
        long bytes = ReleaseDetails.bytesWaiting(ledger.openHandoffs());
        if (bytes > 0) {
            terminal.line("Disk space that deleting the handed-off downloads will free: " + ReleaseDetails.bytes(bytes)
                    + ".");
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
                .put("bytes_waiting", ReleaseDetails.bytesWaiting(ledger.openHandoffs()))
                .putPOJO("unreplaced", UnreplacedItem.allOf(ledger).stream().map(JsonFields::unreplaced))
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

    private static Table attention(Ledger ledger, Instant now) {
        Table table = new Table("CAUSE", "STUCK", "AGE");
        for (AttentionGroup cause : AttentionGroup.of(ledger.attention())) {
            table.row()
                    .cell(Style.WARNING, cause.first().text())
                    .cell(cause.count())
                    .cell(Phrases.age(cause.first().since(), now))
                    .note(Style.PLAIN, cause.first().advice())
                    .note(
                            Style.PLAIN,
                            PatienceNote.of(cause, ledger, now)
                                    .map(note -> note.text(now))
                                    .orElse(""))
                    .note(Style.QUIET, cause.titles());
        }
        return table;
    }

    private static Table unreplaced(Ledger ledger, Instant now) {
        Table table = new Table("TITLE", "AGE", "SERVICE");
        ServiceNames names = new ServiceNames(ledger);
        for (UnreplacedItem item : UnreplacedItem.allOf(ledger)) {
            MissingItem missing = item.missing();
            table.row(
                            missing.title(),
                            Phrases.age(missing.since(), now),
                            names.of(missing.item().arr()))
                    .note(Style.WARNING, item.why())
                    .note(Style.QUIET, Phrases.labelled("next", item.next()));
        }
        return table;
    }

    private static Table seedingOn(Ledger ledger, Instant now) {
        Table table = new Table("TITLE", "SIZE", "AGE", "GROUP", "SERVICE");
        ServiceNames names = new ServiceNames(ledger);
        for (Handoff handoff :
                ledger.openHandoffs().stream().filter(Handoff::seedsOn).toList()) {
            table.row(handoff.title(), ReleaseDetails.size(handoff), Phrases.age(handoff.since(), now))
                    .cell(handoff.cleaner().group().orElse(""))
                    .cell(names.ifSeveral(handoff.download().service()))
                    .note(Style.PLAIN, Phrases.now(handoff))
                    .note(Style.PLAIN, Phrases.timeLeft(handoff, now))
                    .note(Style.PLAIN, Phrases.replacement(handoff, ledger));
        }
        return table;
    }

    private static Table handoffs(Ledger ledger, Instant now) {
        Table table = new Table("TITLE", "JOB", "STATE", "AGE", "PRIVACY", "GROUP", "SIZE", "SERVICE");
        ServiceNames names = new ServiceNames(ledger);
        for (Handoff handoff :
                ledger.openHandoffs().stream().filter(it -> !it.seedsOn()).toList()) {
            Reason reason = Phrases.standing(handoff);
            table.row(handoff.title(), handoff.job().key(), Phrases.state(handoff))
                    .cell(handoff.phase().overdue() ? Style.BAD : Style.PLAIN, Phrases.age(handoff.since(), now))
                    .cell(Phrases.privacy(handoff.privacy()))
                    .cell(handoff.cleaner().group().orElse(""))
                    .cell(ReleaseDetails.size(handoff))
                    .cell(names.ifSeveral(handoff.download().service()))
                    .note(Style.BAD, handoff.phase().overdue() && reason != Reason.OVERDUE ? "overdue" : "")
                    .note(Style.of(reason), Phrases.now(handoff))
                    .note(Style.PLAIN, Phrases.timeLeft(handoff, now))
                    .note(Style.PLAIN, Phrases.replacement(handoff, ledger))
                    .note(Style.QUIET, Phrases.labelled("next", Phrases.outlook(handoff)))
                    .note(Style.QUIET, Phrases.sooner(handoff, "run 'handovarr replace'"))
                    .note(Style.QUIET, Phrases.overrides(handoff.overrides()));
        }
        return table;
    }

    private static Table decisions(List<Decision> decisions, Ledger ledger, Instant now) {
        return DecisionTable.of(
                decisions.stream().map(List::of).toList(),
                decision -> false,
                Decision::text,
                Optional.empty(),
                new ServiceNames(ledger),
                now);
    }
}
