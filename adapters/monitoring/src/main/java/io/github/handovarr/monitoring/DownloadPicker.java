package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport.ServiceStatus;
import io.github.handovarr.Handovarr;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Ledger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the download that a person means. A wrong guess deletes the wrong one, or leaves the right one unprotected. */
public final class DownloadPicker {
    /** Words such as E05 or 1917 turn up in some hash by chance. */
    private static final int SHORTEST_HASH = 6;

    private static final int MOST_CANDIDATES = 50;

    private DownloadPicker() {}

    /** Returns the one download that the text surely names, or else prints why there is none. */
    public static Optional<KnownDownload> of(String text, Handovarr planner, Terminal terminal) {
        return among(List.of(), text, planner, terminal);
    }

    /** The same, also among the downloads that only the history knows. */
    public static Optional<KnownDownload> includingHistory(String text, Handovarr planner, Terminal terminal) {
        Ledger ledger = planner.ledger();
        Stream<KnownDownload> past = Stream.concat(
                ledger.handoffs().values().stream()
                        .map(it -> new KnownDownload(it.download(), it.torrent(), it.title())),
                ledger.requests().stream().map(it -> new KnownDownload(it.download(), it.torrent(), it.title())));
        return among(past.toList(), text, planner, terminal);
    }

    private static Optional<KnownDownload> among(
            List<KnownDownload> past, String text, Handovarr planner, Terminal terminal) {
        // Only a plan tells who answers. It comes first, since an *arr that is waking up fails its first request.
        List<ServiceStatus> services = planner.plan().services();
        List<KnownDownload> downloads = new ArrayList<>(planner.downloads());
        Set<String> hashes = new HashSet<>();
        downloads.forEach(it -> hashes.add(it.hash()));
        past.stream().filter(it -> hashes.add(it.hash())).forEach(downloads::add);
        SearchQuery query = new SearchQuery(text);
        List<KnownDownload> found = matching(downloads, query);
        if (found.size() != 1) {
            printCandidates(found, downloads, text, services, terminal);
            return Optional.empty();
        }
        KnownDownload match = found.get(0);
        Optional<String> refusal = whyUnsure(text.strip(), query, match, services);
        if (refusal.isPresent()) {
            terminal.line("Nothing was done: " + refusal.get() + ". If you mean this one, name it by its hash:");
            terminal.line(match.hash() + "  " + match.title());
            return Optional.empty();
        }
        return Optional.of(match);
    }

    /** Of several that have the words, those that have them as typed are meant: a whole title must name its download. */
    private static List<KnownDownload> matching(List<KnownDownload> downloads, SearchQuery query) {
        List<KnownDownload> found = downloads.stream()
                .filter(it -> query.finds(it.title(), it.download(), it.torrent()))
                .toList();
        List<KnownDownload> asTyped = found.stream()
                .filter(it -> query.isPhraseOf(it.title()) || query.isInHash(it.download(), it.torrent()))
                .toList();
        return asTyped.size() == 1 ? asTyped : found;
    }

    private static Optional<String> whyUnsure(
            String text, SearchQuery query, KnownDownload match, List<ServiceStatus> services) {
        if (text.equalsIgnoreCase(match.hash())) {
            return Optional.empty();
        } else if (!query.isInTitle(match.title())) {
            return text.length() >= SHORTEST_HASH
                    ? Optional.empty()
                    : Optional.of("no title has \"" + text + "\", and a hash may have it by chance");
        } else if (!query.isPhraseOf(match.title()) && !query.isWholeWordsOf(match.title())) {
            return Optional.of("the one title that fits \"" + text + "\" has its words only in part, or apart");
        }
        return services.stream()
                .filter(status -> status.service().type().isArr() && !status.available())
                .findFirst()
                .map(status -> status.service().label() + " did not answer, and may have the download that you mean");
    }

    /** Prints the downloads to choose from, and the services whose downloads may be missing among them. */
    private static void printCandidates(
            List<KnownDownload> found,
            List<KnownDownload> downloads,
            String text,
            List<ServiceStatus> services,
            Terminal terminal) {
        List<KnownDownload> candidates = found.isEmpty() ? downloads : found;
        terminal.line("Nothing was done: " + (found.isEmpty() ? "no download has" : found.size() + " downloads have")
                + " \"" + text + "\" in the title or hash."
                + (candidates.isEmpty() ? "" : " Name one of these, by its hash or by words that only it has:"));
        candidates.stream()
                .sorted(Comparator.comparing(KnownDownload::title))
                .limit(MOST_CANDIDATES)
                .forEach(match -> terminal.labelled(
                        Style.QUIET,
                        DisplayText.clean(match.hash()) + "  ",
                        match.title() + " ("
                                + new ServiceNames(services).of(match.download().service()) + ")"));
        if (candidates.size() > MOST_CANDIDATES) {
            terminal.line("and " + (candidates.size() - MOST_CANDIDATES) + " more");
        }
        services.stream()
                .filter(status -> !status.available())
                .forEach(status -> terminal.line(status.service().label() + " did not answer, so its downloads may be"
                        + " missing here: " + status.problem().orElse("")));
    }
}
