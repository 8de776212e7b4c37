package io.github.handovarr.monitoring;

import io.github.handovarr.Match;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.TorrentRef;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The handoffs and the requests whose title or any hash has a text in it, in any letter case; all, if it is empty.
 *
 * @param handoffs oldest first
 * @param requests oldest first
 */
record HistorySearch(List<Handoff> handoffs, List<Request> requests) {
    static HistorySearch matching(Ledger ledger, String text) {
        String wanted = fold(text.strip());
        return new HistorySearch(
                ledger.handoffs().values().stream()
                        .filter(it -> has(wanted, it.title(), it.download(), it.torrent()))
                        .sorted(Comparator.comparing(Handoff::since).thenComparingLong(Handoff::id))
                        .toList(),
                ledger.requests().stream()
                        .filter(it -> has(wanted, it.title(), it.download(), it.torrent()))
                        .toList());
    }

    /** Returns a ledger's requests that have no answer yet. */
    static List<Request> openRequests(Ledger ledger) {
        return ledger.requests().stream().filter(HistorySearch::isOpen).toList();
    }

    static boolean isOpen(Request request) {
        return request.ended().isEmpty() && !request.granted();
    }

    static List<Match> matching(List<Match> downloads, String text) {
        String wanted = fold(text.strip());
        return downloads.stream()
                .filter(it -> has(wanted, it.title(), it.download(), it.torrent()))
                .toList();
    }

    int size() {
        return handoffs.size() + requests.size();
    }

    private static boolean has(String wanted, String title, DownloadId download, Optional<TorrentRef> torrent) {
        Stream<String> hashes =
                torrent.stream().map(TorrentRef::id).flatMap(id -> Stream.of(id.hash(), id.v1(), id.v2()));
        return wanted.isEmpty()
                || Stream.concat(Stream.of(title, download.id()), hashes)
                        .anyMatch(name -> fold(name).contains(wanted));
    }

    /** Cleans as well, so that a title copied from our own output finds itself; and a release's dots are spaces. */
    private static String fold(String text) {
        return Normalizer.normalize(Text.clean(text).replace('.', ' '), Normalizer.Form.NFC)
                .toUpperCase(Locale.ROOT);
    }
}
