package io.github.handovarr;

import io.github.handovarr.internal.view.FileKinds;
import io.github.handovarr.ledger.FileFact;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ServiceException;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds new torrents whose files look bad, so that a fake need not download until the next cycle. The reconciler judges them. */
final class Arrivals {
    /** An *arr queues its grab within seconds, or else at its refresh each minute. These looks make a pass for it. */
    private static final List<Integer> LOOKS = List.of(0, 1, 2, 4, 7, 12);

    /** Those may run out while an *arr is down. These looks of the outage make one pass for all torrents that wait. */
    private static final List<Integer> LOOKS_IN_AN_OUTAGE = List.of(6, 12, 18, 24, 36, 48, 60);

    private static final int LAST_LOOK = Collections.max(LOOKS);
    private static final int WAITS_FOR_ARR = LAST_LOOK + 1;
    private static final int NO_MORE = Integer.MAX_VALUE;

    private final Policy policy;
    private final Ports ports;
    private final Map<Service, Known> clients = new HashMap<>();
    private int looksInOutage;

    /**
     * What is known of one client.
     *
     * @param floor torrents that were added before this have been through a cycle
     * @param nextFloor when the newest torrent of the last cycle was added, which its *arr may not have queued then
     * @param looks for each torrent whose files were read, how many looks ago that was
     */
    private record Known(Instant floor, Instant nextFloor, Map<TorrentId, Integer> looks) {}

    Arrivals(Policy policy, Ports ports) {
        this.policy = policy;
        this.ports = ports;
    }

    /** Only a job that acts at its first strike may act between cycles. */
    private Optional<JobPolicy> job() {
        return policy.job(Job.REMOVE_BAD_FILES)
                .filter(job -> job.maxStrikes() == 0 && job.actionMode() != ActionMode.SKIP);
    }

    void remember(Snapshot snapshot) {
        if (!snapshot.full() || job().isEmpty()) {
            return;
        }
        snapshot.listings().forEach((client, reading) -> {
            // A date in the future comes from a wrong clock, and would make every new torrent look old.
            Instant newest = reading.value().map(Listing::torrents).orElse(List.of()).stream()
                    .map(torrent -> torrent.id().addedOn())
                    .filter(addedOn -> !addedOn.isAfter(snapshot.now()))
                    .max(Comparator.naturalOrder())
                    .orElse(Instant.EPOCH);
            Known old = clients.computeIfAbsent(client, first -> new Known(newest, newest, new ConcurrentHashMap<>()));
            if (reading.value().isPresent()) {
                old.looks().keySet().removeIf(id -> id.addedOn().isBefore(old.nextFloor()));
                clients.put(client, new Known(old.nextFloor(), newest, old.looks()));
            }
        });
    }

    /** Returns the torrents that are worth a pass now. */
    Set<TorrentRef> suspects(Ledger ledger, Cycle cycle) {
        countOutage(ledger);
        Set<TorrentRef> suspects = ConcurrentHashMap.newKeySet();
        Map<Service, Known> asked = new LinkedHashMap<>(clients);
        asked.keySet().removeAll(cycle.busy());
        cycle.sideBySide(asked.keySet(), client -> {
            Known known = Objects.requireNonNull(asked.get(client));
            try {
                for (Torrent torrent : ports.call(client, ports.client(client)::newest)) {
                    if (torrent.hasMetadata()
                            && !torrent.id().addedOn().isBefore(known.floor())
                            && isDue(ledger, client, known, torrent)) {
                        suspects.add(new TorrentRef(client, torrent.id()));
                    }
                }
            } catch (ServiceException e) {
                // The next look asks again, and the next cycle reports a client that is down.
            }
        });
        return suspects;
    }

    /** An *arr that is back may not have filled its queue yet, so the torrents that waited for it get their looks anew. */
    private void countOutage(Ledger ledger) {
        boolean arrIsDown = ledger.outages().keySet().stream()
                .anyMatch(service -> service.type().isArr());
        if (!arrIsDown && looksInOutage > 0) {
            clients.values().forEach(known -> known.looks().replaceAll((id, looks) -> looks == NO_MORE ? NO_MORE : 0));
        }
        looksInOutage = arrIsDown ? looksInOutage + 1 : 0;
    }

    private boolean isDue(Ledger ledger, Service client, Known known, Torrent torrent) throws ServiceException {
        Integer looks = known.looks().get(torrent.id());

        int next;
        if (looks == null) {
            next = !wasJudged(ledger, torrent)
                            && looksBad(
                                    torrent,
                                    ports.call(
                                            client,
                                            () -> ports.client(client)
                                                    .files(torrent.id().hash())))
                    ? 0
                    : NO_MORE;
        } else if (looks == NO_MORE || wasJudged(ledger, torrent)) {
            next = NO_MORE;
        } else if (looks < LAST_LOOK) {
            next = looks + 1;
        } else {
            next = looksInOutage > 0 ? WAITS_FOR_ARR : NO_MORE;
        }
        known.looks().put(torrent.id(), next);
        return LOOKS.contains(next) || (next == WAITS_FOR_ARR && LOOKS_IN_AN_OUTAGE.contains(looksInOutage));
    }

    private static boolean wasJudged(Ledger ledger, Torrent torrent) {
        return ledger.watches().values().stream()
                .anyMatch(watch -> watch.files().contains(FileFact.LISTED)
                        && watch.torrent()
                                .filter(ref -> ref.id().sameAs(torrent.id()))
                                .isPresent());
    }

    private boolean looksBad(Torrent torrent, List<TorrentFile> files) {
        FileKinds kinds = new FileKinds(files, List.of(torrent.name()));
        boolean archives = job().orElseThrow().keepArchives();
        return files.stream()
                        .map(kinds::of)
                        .noneMatch(kind -> kind == FileKinds.Kind.MEDIA || (archives && kind == FileKinds.Kind.ARCHIVE))
                || !FileKinds.blockedBy(policy, files).isEmpty();
    }
}
