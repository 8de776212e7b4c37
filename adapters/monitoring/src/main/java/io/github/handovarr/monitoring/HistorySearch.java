package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import java.util.Comparator;
import java.util.List;

/**
 * The handoffs and the requests that a {@link SearchQuery} finds. A handoff is also found by what replaced it.
 *
 * @param handoffs oldest first
 * @param requests oldest first
 */
record HistorySearch(List<Handoff> handoffs, List<Request> requests) {

    static HistorySearch matching(Ledger ledger, String text) {
        SearchQuery query = new SearchQuery(text);
        return new HistorySearch(
                ledger.handoffs().values().stream()
                        .filter(it -> query.finds(it.title(), it.download(), it.torrent())
                                || it.followUp()
                                        .replacement()
                                        .filter(next ->
                                                query.isInId(next.downloadId()) || query.isInTitle(next.title()))
                                        .isPresent())
                        .sorted(Comparator.comparing(Handoff::since).thenComparingLong(Handoff::id))
                        .toList(),
                ledger.requests().stream()
                        .filter(it -> query.finds(it.title(), it.download(), it.torrent()))
                        .toList());
    }

    /** Returns a ledger's requests that have no answer yet. */
    static List<Request> openRequests(Ledger ledger) {
        return ledger.requests().stream().filter(HistorySearch::isOpen).toList();
    }

    static boolean isOpen(Request request) {
        return request.ended().isEmpty() && !request.granted();
    }

    int size() {
        return handoffs.size() + requests.size();
    }
}
