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

    /** Prints the handoffs and requests that {@code filter} finds, by words of a title or by a hash; all, if it is empty. */
    public static void text(Ledger ledger, String filter, Clock clock, Terminal terminal) {
        HistorySearch history = HistorySearch.matching(ledger, filter);
        if (ledger.handoffs().isEmpty() && ledger.requests().isEmpty()) {
            terminal.line("No history: nothing has been handed off or removed in the last 90 days.");
        } else if (history.size() == 0) {
            terminal.line("No title or hash has \"" + filter + "\" in it, among "
                    + Phrases.count(ledger.handoffs().size(), "handoff") + ". Leave the text out to see them all.");
        }
        Deque<Request> requests = new ArrayDeque<>(history.requests());
        for (Handoff handoff : history.handoffs()) {
            while (!requests.isEmpty() && !requests.getFirst().at().isAfter(handoff.since())) {
                print(requests.removeFirst(), clock, terminal);
            }
            print(handoff, ledger, clock, terminal);
        }
        requests.forEach(request -> print(request, clock, terminal));
        BadReleaseCounts bad = BadReleaseCounts.among(history.handoffs());
        terminal.section("Indexers of bad releases", table("INDEXER", bad.indexers()));
        terminal.section("Groups of bad releases", table("RELEASE GROUP", bad.groups()));
    }

    private static Table table(String header, List<BadReleaseCounts.Count> counts) {
        Table table = new Table(header, "BAD RELEASES");
        counts.forEach(it -> table.row(it.name(), Integer.toString(it.count())));
        return table;
    }

    /** Writes the same handoffs and requests as JSON. */
    public static void json(Ledger ledger, String filter, Writer out) {
        HistorySearch history = HistorySearch.matching(ledger, filter);
        Stream<ObjectNode> handoffs = history.handoffs().stream()
                .map(handoff -> JsonFields.handoff(handoff)
                        .putPOJO("events", handoff.events().stream().map(JsonFields::event)));
        Stream<ObjectNode> requests = history.requests().stream().map(JsonFields::request);
        Json.write(
                out,
                Json.object()
                        .putPOJO("handoffs", handoffs)
                        .putPOJO("requests", requests)
                        .set("bad_releases", JsonFields.badReleases(BadReleaseCounts.among(history.handoffs()))));
    }

    private static void print(Handoff handoff, Ledger ledger, Clock clock, Terminal terminal) {
        String service = handoff.download().service().label();
        heading(
                terminal,
                handoff.title(),
                handoff.phase().state().key(),
                service,
                Phrases.privacy(handoff.privacy()),
                ReleaseDetails.size(handoff),
                handoff.hash());
        terminal.note(Style.QUIET, ReleaseDetails.source(handoff));
        terminal.note(Style.PLAIN, "why: " + Phrases.cause(handoff));
        terminal.note(Style.PLAIN, Phrases.overrides(handoff.overrides()));
        print(DownloadStory.steps(handoff, ledger), clock, terminal);
        terminal.note(
                Style.WARNING, handoff.followUp().replacement().isEmpty() ? Phrases.replacement(handoff, ledger) : "");
        terminal.note(Style.WARNING, Phrases.staysBlocklisted(handoff));
        if (Phrases.waits(handoff)) {
            terminal.note(Style.of(Phrases.standing(handoff)), "now: " + Phrases.now(handoff));
            terminal.note(Style.PLAIN, Phrases.timeLeft(handoff, clock.instant()));
        }
    }

    private static void print(Request request, Clock clock, Terminal terminal) {
        String service = request.download().service().label();
        heading(terminal, request.title(), "your request", service, Phrases.id(request.download()));
        print(List.of(new DownloadStory.Step(request.at(), Style.PLAIN, Phrases.asked(request))), clock, terminal);
        terminal.note(Style.of(request.reason()), Phrases.answer(request));
        terminal.note(Style.QUIET, HistorySearch.isOpen(request) ? Phrases.next(request.reason()) : "");
    }

    private static void print(List<DownloadStory.Step> steps, Clock clock, Terminal terminal) {
        Table table = new Table("", "");
        for (DownloadStory.Step step : steps) {
            table.row().cell(Style.QUIET, Phrases.time(step.at(), clock)).cell(step.style(), step.text());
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
