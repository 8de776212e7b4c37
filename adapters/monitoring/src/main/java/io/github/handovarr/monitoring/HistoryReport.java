package io.github.handovarr.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import java.io.Writer;
import java.text.Normalizer;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The output of {@code history}: what was done to each download, when and why, oldest first. */
public final class HistoryReport {
    private HistoryReport() {}

    /** Prints the handoffs whose title or any hash has {@code filter} in it, in any letter case; all, if it is empty. */
    public static void text(Ledger ledger, String filter, Clock clock, Terminal terminal) {
        List<Handoff> handoffs = matching(ledger, filter);
        if (ledger.handoffs().isEmpty()) {
            terminal.line("No history: nothing has been handed off or removed in the last 90 days.");
        } else if (handoffs.isEmpty()) {
            terminal.line("No title or hash has \"" + filter + "\" in it, among "
                    + Words.count(ledger.handoffs().size(), "handoff") + ". Leave the text out to see them all.");
        }
        for (Handoff handoff : handoffs) {
            terminal.gap();
            terminal.line(0, Style.HEADING, handoff.title());
            terminal.line(2, Style.QUIET, facts(handoff));
            terminal.line(2, Style.PLAIN, "why: " + Words.cause(handoff));
            Table events = new Table("", "");
            for (Event event : handoff.events()) {
                events.row()
                        .cell(Style.QUIET, Words.time(event.at(), clock.getZone()))
                        .cell(Style.of(event.reason()), event.reason().text(event.detail()));
            }
            terminal.print(events);
            if (handoff.state().isOpen() || handoff.replacedEarly()) {
                terminal.line(2, Style.of(Words.standing(handoff)), "now: " + Words.now(handoff));
            }
        }
    }

    /** Writes the same handoffs as JSON. */
    public static void json(Ledger ledger, String filter, Writer out) {
        Stream<ObjectNode> handoffs = matching(ledger, filter).stream()
                .map(handoff -> Fields.handoff(handoff)
                        .putPOJO("events", handoff.events().stream().map(Fields::event)));
        Json.write(out, Json.object().putPOJO("handoffs", handoffs));
    }

    private static String facts(Handoff handoff) {
        return Stream.of(
                        handoff.state().key(),
                        handoff.download().service().label(),
                        Words.privacy(handoff.privacy()),
                        handoff.hash())
                .filter(fact -> !fact.isEmpty())
                .collect(Collectors.joining(", "));
    }

    private static List<Handoff> matching(Ledger ledger, String filter) {
        String wanted = fold(filter.strip());
        return ledger.handoffs().values().stream()
                .filter(handoff -> names(handoff).anyMatch(name -> fold(name).contains(wanted)))
                .sorted(Comparator.comparing(Handoff::since).thenComparingLong(Handoff::id))
                .toList();
    }

    private static Stream<String> names(Handoff handoff) {
        return Stream.concat(
                Stream.of(handoff.title(), handoff.download().id()),
                handoff.torrent().stream()
                        .flatMap(ref -> Stream.of(
                                ref.id().hash(), ref.id().v1(), ref.id().v2())));
    }

    /** Cleans as well, so that a title copied from our own output finds itself; and a release's dots are spaces. */
    private static String fold(String text) {
        return Normalizer.normalize(Text.clean(text).replace('.', ' '), Normalizer.Form.NFC)
                .toUpperCase(Locale.ROOT);
    }
}
