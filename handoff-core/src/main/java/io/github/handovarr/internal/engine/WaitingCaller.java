package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import java.util.Optional;

/**
 * A call to the engine that has yet to return.
 *
 * @param id what tells it from the others
 * @param awaits what it waits for
 * @param request what it asks to have kept or replaced
 * @param findings what the passes have found since it began, if any was made
 */
record WaitingCaller(long id, Awaits awaits, Optional<Request> request, Optional<ReportDraft> findings) {
    enum Awaits {
        /** A cycle that has yet to begin. */
        NEXT_CYCLE,
        /** The cycle under way, and the slow reads that it asks for. */
        CYCLE,
        /** The passes that a look or a request leads to. */
        ROUND,
        /** The end of {@code run()}. */
        STOP
    }

    WaitingCaller inCycle() {
        return awaits == Awaits.NEXT_CYCLE ? new WaitingCaller(id, Awaits.CYCLE, request, findings) : this;
    }

    boolean takesPart() {
        return awaits == Awaits.CYCLE || awaits == Awaits.ROUND;
    }

    WaitingCaller plus(ReportDraft more) {
        return takesPart()
                ? new WaitingCaller(
                        id,
                        awaits,
                        request,
                        Optional.of(findings.map(old -> old.plus(more)).orElse(more)))
                : this;
    }

    boolean isGranted(Ledger ledger) {
        return request.isPresent()
                && ledger.requests().stream()
                        .anyMatch(saved -> saved.id().equals(request.get().id()) && saved.granted());
    }
}
