package io.github.handovarr.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import java.io.Writer;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The output of {@code history}: what was done to each download, when and why, oldest first. */
public final class HistoryReport {
    private HistoryReport() {}

    /** Prints the handoffs and requests whose title or any hash has {@code filter} in it; all, if it is empty. */
    public static void text(Ledger ledger, String filter, Clock clock, Terminal terminal) {
        History history = History.matching(ledger, filter);
        if (ledger.handoffs().isEmpty() && ledger.requests().isEmpty()) {
            terminal.line("No history: nothing has been handed off or removed in the last 90 days.");
        } else if (history.size() == 0) {
            terminal.line("No title or hash has \"" + filter + "\" in it, among "
                    + Words.count(ledger.handoffs().size(), "handoff") + ". Leave the text out to see them all.");
        }
        Deque<Request> requests = new ArrayDeque<>(history.requests());
        for (Handoff handoff : history.handoffs()) {
            while (!requests.isEmpty() && !requests.getFirst().at().isAfter(handoff.since())) {
                print(requests.removeFirst(), clock, terminal);
            }
            print(handoff, clock, terminal);
        }
        requests.forEach(request -> print(request, clock, terminal));
    }

    /** Writes the same handoffs and requests as JSON. */
    public static void json(Ledger ledger, String filter, Writer out) {
        History history = History.matching(ledger, filter);
        Stream<ObjectNode> handoffs = history.handoffs().stream()
                .map(handoff -> Fields.handoff(handoff)
                        .putPOJO("events", handoff.events().stream().map(Fields::event)));
        Stream<ObjectNode> requests = history.requests().stream().map(Fields::request);
        Json.write(out, Json.object().putPOJO("handoffs", handoffs).putPOJO("requests", requests));
    }

    private static void print(Handoff handoff, Clock clock, Terminal terminal) {
        String service = handoff.download().service().label();
        heading(
                terminal,
                handoff.title(),
                handoff.state().key(),
                service,
                Words.privacy(handoff.privacy()),
                handoff.hash());
        terminal.note(Style.PLAIN, "why: " + Words.cause(handoff));
        terminal.note(Style.PLAIN, Words.overrides(handoff.overrides()));
        print(Story.steps(handoff), clock, terminal);
        terminal.note(Style.WARNING, handoff.replacement().isEmpty() ? Words.replacement(handoff) : "");
        if (Words.waits(handoff)) {
            terminal.note(Style.of(Words.standing(handoff)), "now: " + Words.now(handoff));
            terminal.note(Style.PLAIN, Words.timeLeft(handoff, clock.instant()));
        }
    }

    private static void print(Request request, Clock clock, Terminal terminal) {
        String service = request.download().service().label();
        heading(terminal, request.title(), "your request", service, Words.id(request.download()));
        print(List.of(new Story.Step(request.at(), Style.PLAIN, Words.asked(request))), clock, terminal);
        terminal.note(Style.of(request.reason()), Words.answer(request));
        terminal.note(Style.QUIET, History.isOpen(request) ? Words.next(request.reason()) : "");
    }

    private static void print(List<Story.Step> steps, Clock clock, Terminal terminal) {
        Table table = new Table("", "");
        for (Story.Step step : steps) {
            table.row().cell(Style.QUIET, Words.time(step.at(), clock)).cell(step.style(), step.text());
        }
        terminal.print(table);
    }

    private static void heading(Terminal terminal, String title, String... facts) {
        terminal.gap();
        terminal.line(0, Style.HEADING, title);
        terminal.note(
                Style.QUIET, Stream.of(facts).filter(fact -> !fact.isEmpty()).collect(Collectors.joining(", ")));
    }
}
