package io.github.handovarr.internal.upkeep;

import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.MissingItem;
import io.github.handovarr.ledger.bookkeeping.Bookmark;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.TorrentRef;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/** Follows the ledger's services through a rename or a move: by name, else by URL, else as the only one of a type. */
public final class ServiceMatcher {
    private final Set<Service> known;
    private final Set<Service> configured;
    private final Map<Service, Service> moves = new HashMap<>();

    private ServiceMatcher(Set<Service> known, Set<Service> configured) {
        this.known = new TreeSet<>(known);
        this.configured = new TreeSet<>(configured);
        this.known.removeAll(configured);
        this.configured.removeAll(known);
    }

    public static Ledger apply(Ledger ledger, Snapshot snapshot) {
        Set<Service> all = new HashSet<>(snapshot.listings().keySet());
        all.addAll(snapshot.queues().keySet());
        ServiceMatcher recognition = new ServiceMatcher(ledger.services().keySet(), all);
        recognition.pair((old, now) -> !old.name().isEmpty() && old.name().equalsIgnoreCase(now.name()));
        recognition.pair((old, now) -> old.url().equalsIgnoreCase(now.url()));
        recognition.pair((old, now) ->
                all.stream().filter(other -> other.type() == now.type()).count() == 1);
        return recognition.moves.isEmpty() ? ledger : recognition.rewrite(ledger);
    }

    /** Pairs those that fit each other and nothing else. A guess could send a follow-up to the wrong server. */
    private void pair(BiPredicate<Service, Service> rule) {
        BiPredicate<Service, Service> fits = rule.and((old, now) -> old.type() == now.type());
        for (Service now : configured) {
            List<Service> olds =
                    known.stream().filter(old -> fits.test(old, now)).toList();
            if (olds.size() == 1
                    && configured.stream().noneMatch(other -> !other.equals(now) && fits.test(olds.get(0), other))) {
                moves.put(olds.get(0), now);
            }
        }
        known.removeAll(moves.keySet());
        configured.removeAll(moves.values());
    }

    private Ledger rewrite(Ledger ledger) {
        Ledger.Builder next = Ledger.builder()
                .from(ledger)
                .services(Map.of())
                .outages(Map.of())
                .searches(Map.of())
                .watches(Map.of())
                .handoffs(Map.of());
        ledger.services().forEach((service, baseline) -> next.putServices(service(service), baseline));
        ledger.outages().forEach((service, why) -> next.putOutages(service(service), why));
        next.downSince(ledger.downSince().stream()
                .map(old -> new Ledger.Down(service(old.service()), old.since()))
                .toList());
        ledger.searches().forEach((item, at) -> next.putSearches(new ItemId(service(item.arr()), item.id()), at));
        ledger.watches()
                .forEach((id, watch) -> next.putWatches(
                        download(id),
                        watch.withDownload(download(id))
                                .withTorrent(watch.torrent().map(this::torrent))
                                .withAttention(
                                        watch.attention().map(old -> old.with(download(id), old.since(), old.listed())))
                                .withDecision(watch.decision().map(decision -> decision.withDownload(download(id))))));
        ledger.handoffs()
                .forEach((id, handoff) -> next.putHandoffs(
                        id,
                        handoff.withDownload(download(handoff.download()))
                                .withTorrent(handoff.torrent().map(this::torrent))));
        next.missingItems(ledger.missingItems().stream()
                .map(old -> new MissingItem(
                        new ItemId(service(old.item().arr()), old.item().id()),
                        old.title(),
                        old.handoff(),
                        old.since(),
                        old.confirmedAt()))
                .toList());
        next.bookmarks(ledger.bookmarks().stream()
                .map(old -> new Bookmark(service(old.arr()), old.list(), old.page(), old.since(), old.failures()))
                .toList());
        next.requests(ledger.requests().stream()
                .map(request -> request.withDownload(download(request.download()))
                        .withTorrent(request.torrent().map(this::torrent)))
                .toList());
        return next.build();
    }

    private Service service(Service old) {
        return moves.getOrDefault(old, old);
    }

    private DownloadId download(DownloadId old) {
        return new DownloadId(service(old.service()), old.id());
    }

    private TorrentRef torrent(TorrentRef old) {
        return new TorrentRef(service(old.client()), old.id());
    }
}
