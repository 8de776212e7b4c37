package io.github.handovarr.monitoring;

import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.TorrentRef;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which cards each of the page's lists has. A card is made only if it is then shown. */
record PageSections(CardFactory cards, ProblemSummary problems) {

    /** A whole list. */
    record Section(String id, String heading, List<Supplier<Card>> cards) {}

    private record Dated(Instant at, Supplier<Card> card) {}

    /** Returns the overview's lists of what is going on now. */
    List<Section> current(boolean oneCardPerCause) {
        FlaggedDownloads flagged = FlaggedDownloads.beside(problems.stuck, ledger());
        List<AttentionGroup> groups =
                oneCardPerCause ? AttentionGroup.of(problems.stuck) : singly(problems.stuck.stream());
        Set<Long> overdue = problems.overdue.stream().map(Handoff::id).collect(Collectors.toSet());
        List<Handoff> waiting = ledger().openHandoffs().stream()
                .filter(handoff -> !overdue.contains(handoff.id()) && !handoff.seedsOn())
                .toList();
        List<Handoff> seeding =
                ledger().openHandoffs().stream().filter(Handoff::seedsOn).toList();
        String strikes = cards.snapshot().testRun() ? "Flagged, and what would happen" : "Flagged";
        return List.of(
                section(
                        "attention",
                        "Needs attention",
                        List.of(
                                lazily(problems.systemCards, card -> card),
                                lazily(groups, cards::attention),
                                lazily(problems.overdue, cards::handoff))),
                section("unreplaced", UnreplacedItem.HEADING, UnreplacedItem.allOf(ledger()), cards::unreplaced),
                section("requests", "Your requests", HistorySearch.openRequests(ledger()), cards::request),
                section("handoffs", "Waiting", waiting, cards::handoff),
                section("strikes", strikes, flagged.strikes(), cards::decision),
                section("planned", "What else would happen", plannedWrites(), cards::planned),
                section("holds", "Held back", flagged.holds(), cards::decision),
                section("seeding", "Seeding on", seeding, cards::handoff),
                section("kept", "Left alone", flagged.kept(), cards::decision));
    }

    Section ended() {
        return newestFirst(
                "What happened",
                new HistorySearch(
                        ledger().handoffs().values().stream()
                                .filter(handoff -> !Phrases.waits(handoff))
                                .toList(),
                        ledger().requests().stream()
                                .filter(request -> !HistorySearch.isOpen(request))
                                .toList()));
    }

    /** Returns what a search finds in the queues and in the history; or the whole history, if the text is blank. */
    List<Section> found(String text) {
        Section history =
                newestFirst(text.isBlank() ? "Newest first" : "In the history", HistorySearch.matching(ledger(), text));
        if (text.isBlank()) {
            return List.of(history);
        }
        SearchQuery query = new SearchQuery(text);
        return List.of(section("queued", "In a queue", inQueues(query::finds)), history);
    }

    /** Returns every card about one download. */
    Section about(DownloadStory story) {
        Predicate<DownloadId> meant = download -> download.id().equalsIgnoreCase(story.id());
        List<Handoff> handoffs = story.handoffs().stream()
                .sorted(Comparator.comparingLong(Handoff::id).reversed())
                .toList();
        return section(
                "now",
                "Where it stands",
                Stream.of(
                                List.of(lazily(story.lastRequest().stream().toList(), cards::request)),
                                inQueues((title, download, torrent) -> meant.test(download)),
                                List.of(lazily(
                                        plannedWrites().stream()
                                                .filter(it -> meant.test(it.download()))
                                                .toList(),
                                        cards::planned)),
                                List.of(lazily(handoffs, cards::handoffWithSource)))
                        .flatMap(List::stream)
                        .toList());
    }

    private interface Filter {
        boolean takes(String title, DownloadId download, Optional<TorrentRef> torrent);
    }

    /** Returns the cards of those that are stuck, those that are flagged, and those that are merely queued. */
    private List<List<Supplier<Card>>> inQueues(Filter filter) {
        Stream<Attention> stuck =
                problems.stuck.stream().filter(it -> filter.takes(it.title(), it.download(), torrent(it.download())));
        List<Decision> flagged = FlaggedDownloads.beside(problems.stuck, ledger()).all().stream()
                .filter(it -> filter.takes(it.title(), it.download(), torrent(it.download())))
                .toList();
        Set<String> known = new HashSet<>();
        problems.stuck.forEach(entry -> known.add(entry.hash()));
        ledger().flagged().forEach(decision -> known.add(decision.hash()));
        ledger().openHandoffs().forEach(handoff -> known.add(Phrases.id(handoff.download())));

        Map<DownloadId, List<Handoff>> handoffs =
                ledger().handoffs().values().stream().collect(Collectors.groupingBy(Handoff::download));
        List<KnownDownload> queued = cards.snapshot().queued().stream()
                .filter(it -> !known.contains(Phrases.id(it.download())))
                .filter(it -> filter.takes(it.title(), it.download(), it.torrent()))
                // The card of its own handoff says more, and the queues may have been read before that removed it.
                .filter(it -> handoffs.getOrDefault(it.download(), List.of()).stream()
                        .noneMatch(handoff -> handoff.torrent().equals(it.torrent())))
                .toList();
        return List.of(
                lazily(singly(stuck), cards::attention),
                lazily(flagged, cards::decision),
                lazily(queued, cards::queued));
    }

    /** Returns a test run's writes, without those that the card of a handoff or of a flagged download tells of. */
    private List<Decision> plannedWrites() {
        Set<DownloadId> open =
                ledger().openHandoffs().stream().map(Handoff::download).collect(Collectors.toSet());
        Set<DownloadId> flagged =
                ledger().flagged().stream().map(Decision::download).collect(Collectors.toSet());
        return cards.snapshot().planned().stream()
                .filter(it -> it.reason().kind() == Reason.Kind.WRITE && !open.contains(it.download()))
                .filter(it -> !flagged.contains(it.download()))
                .toList();
    }

    private Section newestFirst(String heading, HistorySearch history) {
        List<Supplier<Card>> newest = Stream.concat(
                        history.handoffs().stream()
                                .map(it -> new Dated(it.phase().endedAt().orElse(it.since()), () -> cards.handoff(it))),
                        history.requests().stream().map(it -> new Dated(it.at(), () -> cards.request(it))))
                .sorted(Comparator.comparing(Dated::at).reversed())
                .map(Dated::card)
                .toList();
        return new Section("history", heading, newest);
    }

    private Ledger ledger() {
        return cards.snapshot().ledger();
    }

    private Optional<TorrentRef> torrent(DownloadId download) {
        return Optional.ofNullable(ledger().watches().get(download)).flatMap(Watch::torrent);
    }

    private static List<AttentionGroup> singly(Stream<Attention> entries) {
        return entries.map(entry -> new AttentionGroup(List.of(entry))).toList();
    }

    private static <T> Section section(String id, String heading, List<T> entries, Function<T, Card> card) {
        return new Section(id, heading, lazily(entries, card));
    }

    private static Section section(String id, String heading, List<List<Supplier<Card>>> parts) {
        return new Section(id, heading, parts.stream().flatMap(List::stream).toList());
    }

    private static <T> List<Supplier<Card>> lazily(List<T> entries, Function<T, Card> card) {
        return entries.stream()
                .<Supplier<Card>>map(entry -> () -> card.apply(entry))
                .toList();
    }
}
