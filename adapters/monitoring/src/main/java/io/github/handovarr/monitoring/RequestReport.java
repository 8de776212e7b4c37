package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import java.util.Comparator;
import java.util.Optional;

/** The output of {@code keep} and {@code replace}: what came of the request. */
public final class RequestReport {

    private RequestReport() {}

    /** Returns the request as the ledger has it, or as it was made if it has not been taken up yet. */
    public static Request standing(Request asked, Ledger ledger) {
        return ledger.requests().stream()
                .filter(taken -> taken.id().equals(asked.id()))
                .findFirst()
                .orElse(asked);
    }

    /** Returns whether its outcome is still to come, because it is not taken up or a write for it is on its way. */
    public static boolean underWay(Request request, Ledger ledger) {
        return request.reason() == Reason.REQUEST_WAITS
                || request.reason().kind() == Reason.Kind.WRITE
                || handoff(request, ledger)
                        .filter(handoff -> handoff.reason().kind() == Reason.Kind.WRITE)
                        .isPresent();
    }

    /** Prints where the request stands, and its download's handoff if that has gone on since. */
    public static void outcome(Request request, Ledger ledger, Terminal terminal) {
        Optional<Handoff> handoff = handoff(request, ledger);
        terminal.line(0, Style.HEADING, request.title());
        terminal.note(Style.of(request.reason()), request.text());
        terminal.note(Style.QUIET, request.granted() ? "" : Phrases.next(request.reason()));
        handoff.ifPresent(it -> terminal.note(Style.of(Phrases.standing(it)), "now: " + Phrases.now(it)));
        handoff.ifPresent(it -> terminal.note(Style.WARNING, Phrases.staysBlocklisted(it)));
        if (HistorySearch.isOpen(request)) {
            terminal.line(
                    "The request is saved, and still waiting. run goes on with it, and history shows the outcome.");
        } else if (handoff.filter(it -> it.phase().state().isOpen()).isPresent()) {
            terminal.line("run does the rest, and history shows the outcome.");
        }
    }

    private static Optional<Handoff> handoff(Request request, Ledger ledger) {
        return ledger.handoffs().values().stream()
                .filter(handoff -> request.granted() && handoff.download().equals(request.download()))
                .filter(handoff -> Phrases.isReplacedEarly(handoff)
                        || handoff.phase()
                                .endedAt()
                                .filter(request.at()::isAfter)
                                .isEmpty())
                .max(Comparator.comparingLong(Handoff::id));
    }
}
