package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins queue rows, torrents and handoffs into downloads, in an order that the snapshot's own cannot change. */
final class Downloads {
    private static final Comparator<Handoff> OLDEST_FIRST =
            Comparator.comparing(Handoff::since).thenComparingLong(Handoff::id);

    private final Pass pass;
    private final List<Download> all = new ArrayList<>();
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<String, List<Download>> queuedByHash = new HashMap<>();
    private final Map<String, List<Draft>> draftsByHash = new HashMap<>();

    Downloads(Pass pass) {
        this.pass = pass;
        Map<DownloadId, List<QueueRow>> unclaimed = group(pass.snapshot);
        pass.handoffs.values().stream()
                .filter(handoff -> handoff.state().isOpen() || handoff.lingering())
                .sorted(OLDEST_FIRST)
                .toList()
                .forEach(handoff -> join(handoff, unclaimed));
        new TreeMap<>(unclaimed).forEach((id, rows) -> add(new Download(pass, id, rows, locate(id, rows))));
    }

    /** Returns the downloads that are queued or have a handoff. */
    List<Download> all() {
        return all;
    }

    /** Returns the handoffs that are open or linger, oldest first. */
    List<Draft> drafts() {
        return drafts;
    }

    /** Returns every *arr's queued download of the same torrent, this one included. */
    List<Download> queuing(Download download) {
        List<Download> same = new ArrayList<>(1);
        for (String hash : download.hashes()) {
            for (Download other : queuedByHash.getOrDefault(hash, List.of())) {
                if (mayBeSame(download, other.listed().map(Listed::ref))) {
                    same.add(other);
                }
            }
        }
        return same;
    }

    /** Returns the watches of the *arr that queued this torrent lately, but do not show it now. */
    List<Watch> lastQueuedBy(Download download) {
        Set<Service> showing =
                queuing(download).stream().map(other -> other.id().service()).collect(Collectors.toSet());
        return pass.arrs().stream()
                .filter(arr -> !showing.contains(arr))
                .flatMap(arr -> download.hashes().stream().map(hash -> queueId(arr, hash)))
                .flatMap(id -> Stream.ofNullable(pass.watches.get(id)))
                .filter(watch -> mayBeSame(download, watch.torrent()))
                .toList();
    }

    /** Returns the open or lingering handoffs of this download's torrent, whoever they are for. */
    List<Draft> draftsOf(Download download) {
        List<Draft> found = everDraftsOf(download);
        found.removeIf(draft -> !draft.get().state().isOpen() && !draft.get().lingering());
        return found;
    }

    /** Returns those, and the ones that have ended in this pass. */
    List<Draft> everDraftsOf(Download download) {
        List<Draft> found = new ArrayList<>(1);
        for (String hash : download.hashes()) {
            for (Draft draft : draftsByHash.getOrDefault(hash, List.of())) {
                if (!found.contains(draft) && mayBeSame(download, draft.get().torrent())) {
                    found.add(draft);
                }
            }
        }
        return found;
    }

    /** Enters a handoff. */
    Draft add(Handoff handoff, Download download) {
        Draft draft = new Draft(pass, handoff, download);
        download.claim(draft);
        drafts.add(draft);
        Set<String> hashes = new HashSet<>(download.hashes());
        handoff.torrent().ifPresent(ref -> hashes.addAll(ref.id().hashes()));
        hashes.forEach(hash ->
                draftsByHash.computeIfAbsent(hash, key -> new ArrayList<>(1)).add(draft));
        return draft;
    }

    private void add(Download download) {
        all.add(download);
        if (!download.rows().isEmpty()) {
            queuedByHash
                    .computeIfAbsent(download.id().id().toLowerCase(Locale.ROOT), key -> new ArrayList<>(1))
                    .add(download);
        }
    }

    private static boolean mayBeSame(Download download, Optional<TorrentRef> other) {
        return other.isEmpty()
                || download.torrent()
                        .map(torrent -> torrent.id().sameAs(other.get().id()))
                        .orElse(true);
    }

    private static DownloadId queueId(Service arr, String hash) {
        return new DownloadId(arr, hash.toUpperCase(Locale.ROOT));
    }

    private static Map<DownloadId, List<QueueRow>> group(Snapshot snapshot) {
        Map<DownloadId, List<QueueRow>> groups = new HashMap<>();
        snapshot.queues().forEach((arr, queue) -> {
            for (QueueRow row : queue.value().orElse(List.of())) {
                if (row.status() != QueueRow.Status.PENDING) {
                    row.downloadId()
                            .filter(id -> !id.isEmpty())
                            .ifPresent(id -> groups.computeIfAbsent(new DownloadId(arr, id), key -> new ArrayList<>(1))
                                    .add(row));
                }
            }
        });
        groups.values().forEach(rows -> rows.sort(Comparator.comparingLong(QueueRow::id)));
        return groups;
    }

    private Clients.Location locate(DownloadId id, List<QueueRow> rows) {
        if (rows.isEmpty() || rows.get(0).usenet()) {
            return Clients.Location.NOWHERE;
        }
        Optional<TorrentRef> lastSeen =
                Optional.ofNullable(pass.watches.get(id)).flatMap(Watch::torrent);
        return pass.clients.locate(id.id().toLowerCase(Locale.ROOT), rows.get(0).downloadClient(), lastSeen);
    }

    /** Gives a handoff its rows, under whichever of the torrent's ids the queue uses now. */
    private void join(Handoff handoff, Map<DownloadId, List<QueueRow>> unclaimed) {
        DownloadId id = handoff.download();
        Optional<Clients.Location> owned = handoff.torrent().map(ref -> follow(handoff, ref));
        List<QueueRow> rows = unclaimed.remove(id);
        if (rows == null && owned.isPresent()) {
            TorrentId torrent = owned.get()
                    .listed()
                    .map(Listed::ref)
                    .or(handoff::torrent)
                    .orElseThrow()
                    .id();
            for (String hash : torrent.hashes()) {
                DownloadId other = queueId(id.service(), hash);
                if (rows == null && unclaimed.containsKey(other)) {
                    rows = unclaimed.remove(other);
                    pass.watches.remove(id);
                    id = other;
                }
            }
        }
        rows = rows == null ? List.of() : rows;
        Download download = new Download(pass, id, rows, owned.isPresent() ? owned.get() : locate(id, rows));
        add(download);
        add(handoff, download);
    }

    /** Finds a handoff's torrent, or one that has taken its place. Only its own client can say that it is gone. */
    private Clients.Location follow(Handoff handoff, TorrentRef ref) {
        List<Listed> copies = pass.clients.find(ref.id().hashes());
        for (Listed copy : copies) {
            if (copy.client().service.equals(ref.client())) {
                return Clients.Location.of(copy);
            }
        }
        Optional<Hold> outage = pass.outage(ref.client());
        Optional<Listed> listed = copies.stream()
                // The tag shows that this is the very torrent, in a server that is now configured otherwise.
                .filter(copy -> copy.torrent().id().sameAs(ref.id())
                        && !pass.isConfigured(ref.client())
                        && !Collections.disjoint(copy.torrent().tags(), handoff.tags()))
                .findFirst()
                .or(() -> copies.stream()
                        .filter(copy -> outage.isEmpty()
                                && copy.torrent().id().addedOn().isAfter(handoff.since()))
                        .filter(copy -> !copy.torrent().id().sameAs(ref.id()))
                        .findFirst());
        return new Clients.Location(listed, listed.isPresent() ? Optional.empty() : outage);
    }
}
