package io.github.handovarr.internal.engine;

import io.github.handovarr.internal.view.FileKind;
import io.github.handovarr.internal.view.FileKinds;
import io.github.handovarr.ledger.FileFact;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds new torrents whose files look bad, so that a fake need not download until the next cycle. The reconciler judges them.
 *
 * @param clients what is known of each client
 * @param suspects the torrents that are worth a pass, until one has judged them
 * @param looksInOutage for how many looks an *arr has been down
 */
record FakeDetector(Map<Service, Known> clients, Set<TorrentRef> suspects, int looksInOutage) {
    static final FakeDetector START = new FakeDetector(Map.of(), Set.of(), 0);

    /** An *arr queues its grab within seconds, or else at its refresh each minute. These looks make a pass for it. */
    private static final List<Integer> LOOKS = List.of(0, 1, 2, 4, 7, 12);

    /** Those may run out while an *arr is down. These looks of the outage make one pass for all torrents that wait. */
    private static final List<Integer> LOOKS_IN_AN_OUTAGE = List.of(6, 12, 18, 24, 36, 48, 60);

    private static final int LAST_LOOK = Collections.max(LOOKS);
    private static final int WAITS_FOR_ARR = LAST_LOOK + 1;
    private static final int NO_MORE = Integer.MAX_VALUE;

    /**
     * What is known of one client.
     *
     * @param floor torrents that were added before this have been through a cycle
     * @param nextFloor when the newest torrent of the last cycle was added, which its *arr may not have queued then
     * @param looks for each torrent whose files were read, how many looks ago that was
     */
    record Known(Instant floor, Instant nextFloor, Map<TorrentId, Integer> looks) {}

    /** Only a job that acts at its first strike may act between cycles. */
    private static Optional<JobPolicy> job(Policy policy) {
        return policy.job(Job.REMOVE_BAD_FILES)
                .filter(job -> job.maxStrikes() == 0 && job.actionMode() != ActionMode.SKIP);
    }

    FakeDetector after(Policy policy, Snapshot snapshot) {
        Map<Service, Known> next = new TreeMap<>(clients);
        if (snapshot.full() && job(policy).isPresent()) {
            snapshot.listings().forEach((client, reading) -> {
                // A date in the future comes from a wrong clock, and would make every new torrent look old.
                Instant newest = reading.value().map(Listing::torrents).orElse(List.of()).stream()
                        .map(torrent -> torrent.id().addedOn())
                        .filter(addedOn -> !addedOn.isAfter(snapshot.now()))
                        .max(Comparator.naturalOrder())
                        .orElse(Instant.EPOCH);
                Known old = next.computeIfAbsent(client, first -> new Known(newest, newest, Map.of()));
                if (reading.value().isPresent()) {
                    Map<TorrentId, Integer> looks = new HashMap<>(old.looks());
                    looks.keySet().removeIf(id -> id.addedOn().isBefore(old.nextFloor()));
                    next.put(client, new Known(old.nextFloor(), newest, looks));
                }
            });
        }
        return new FakeDetector(next, Set.of(), looksInOutage);
    }

    /** An *arr that is back may not have filled its queue yet, so the torrents that waited for it get their looks anew. */
    FakeDetector inNewLook(Ledger ledger) {
        boolean arrIsDown = ledger.outages().keySet().stream()
                .anyMatch(service -> service.type().isArr());
        Map<Service, Known> next = new TreeMap<>(clients);
        if (!arrIsDown && looksInOutage > 0) {
            next.replaceAll((client, known) -> {
                Map<TorrentId, Integer> anew = new HashMap<>(known.looks());
                anew.replaceAll((id, looks) -> looks == NO_MORE ? NO_MORE : 0);
                return new Known(known.floor(), known.nextFloor(), anew);
            });
        }
        return new FakeDetector(next, suspects, arrIsDown ? looksInOutage + 1 : 0);
    }

    List<ServiceCall> calls(Ledger ledger) {
        List<ServiceCall> calls = new ArrayList<>();
        clients.forEach((client, known) -> calls.add(new ServiceCall.ReadNewest(
                client, known.floor(), id -> known.looks().containsKey(id) || wasJudged(ledger, id))));
        return calls;
    }

    FakeDetector saw(Policy policy, Ledger ledger, Service client, Answer.Newest answer) {
        Known known = Objects.requireNonNull(clients.get(client));
        Map<TorrentId, Integer> all = new HashMap<>(known.looks());
        Set<TorrentRef> due = new HashSet<>(suspects);
        for (Torrent torrent : answer.torrents()) {
            Integer looks = all.get(torrent.id());
            List<TorrentFile> files = answer.files().get(torrent.id());
            int next;
            if (looks == null) {
                next = files != null && looksBad(policy, torrent, files) ? 0 : NO_MORE;
            } else if (looks == NO_MORE || wasJudged(ledger, torrent.id())) {
                next = NO_MORE;
            } else if (looks < LAST_LOOK) {
                next = looks + 1;
            } else {
                next = looksInOutage > 0 ? WAITS_FOR_ARR : NO_MORE;
            }
            all.put(torrent.id(), next);
            if (LOOKS.contains(next) || (next == WAITS_FOR_ARR && LOOKS_IN_AN_OUTAGE.contains(looksInOutage))) {
                due.add(new TorrentRef(client, torrent.id()));
            }
        }
        Map<Service, Known> next = new TreeMap<>(clients);
        next.put(client, new Known(known.floor(), known.nextFloor(), all));
        return new FakeDetector(next, due, looksInOutage);
    }

    private static boolean wasJudged(Ledger ledger, TorrentId id) {
        return ledger.watches().values().stream()
                .anyMatch(watch -> watch.files().contains(FileFact.LISTED)
                        && watch.torrent().filter(ref -> ref.id().sameAs(id)).isPresent());
    }

    private static boolean looksBad(Policy policy, Torrent torrent, List<TorrentFile> files) {
        // Which *arr wants it is not known yet, and Sonarr takes the fewest kinds of file.
        FileKinds kinds = new FileKinds(files, List.of(torrent.name()), ServiceType.SONARR);
        boolean archives = job(policy).orElseThrow().keepArchives();
        return (!kinds.mayBeOfUnknownKind()
                        && files.stream()
                                .map(kinds::of)
                                .noneMatch(kind -> kind == FileKind.MEDIA || (archives && kind == FileKind.ARCHIVE)))
                || !FileKinds.blockedBy(policy, files).isEmpty();
    }
}
