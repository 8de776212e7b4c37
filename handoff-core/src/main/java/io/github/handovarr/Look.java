package io.github.handovarr;

import io.github.handovarr.internal.view.Pace;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.reconcile.Plan;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The cheap look between cycles. It only says whether a pass is worth making; it never proves a torrent gone. */
final class Look {
    /** What about a handoff's torrent is worth a pass when it changes. */
    private record Sign(
            TorrentId id,
            Set<String> tags,
            boolean complete,
            boolean hasMetadata,
            boolean missingFiles,
            boolean picksUp) {}

    /** A listing may fail once by chance. One that always fails must not be asked for in every look. */
    private static final int MOST_FAILED_LISTINGS = 2;

    private final Policy policy;

    private final Ports ports;
    /** For each client that answered the last pass. */
    private Map<Service, Set<Sign>> lastSeen = Map.of();

    /** How many listings of each client have failed in a row since the cycle began. */
    private final Map<Service, Integer> failedListings = new HashMap<>();

    /** What the last look saw. It stands in for a listing that keeps failing. */
    private final Map<Service, Set<Sign>> justSeen = new ConcurrentHashMap<>();

    private Optional<Instant> wakeAt = Optional.empty();

    /** Whether the last pass left a busy service out, and so could not tell when its handoffs are due. */
    private boolean partial;

    Look(Policy policy, Ports ports) {
        this.policy = policy;
        this.ports = ports;
    }

    void remember(Plan plan, Snapshot snapshot) {
        Map<Service, Set<Sign>> seen = new HashMap<>(justSeen);
        watched(plan.ledger()).forEach((client, hashes) -> {
            Optional<Listing> listing =
                    Optional.ofNullable(snapshot.listings().get(client)).flatMap(Reading::value);
            if (listing.isPresent()) {
                failedListings.remove(client);
                seen.put(client, signs(plan.ledger(), listing.get().torrents(), hashes));
            } else if (!snapshot.busy().contains(client)
                    && failedListings.merge(client, 1, Integer::sum) < MOST_FAILED_LISTINGS) {
                seen.remove(client);
            }
        });
        lastSeen = seen;
        wakeAt = plan.wakeAt();
        partial = !snapshot.busy().isEmpty();
    }

    /** A cycle reads everything anyway, and a client that fails then is worth a pass as soon as it answers. */
    void forget() {
        justSeen.clear();
        failedListings.clear();
    }

    Optional<Instant> wakeAt() {
        return wakeAt;
    }

    /** There is work until the next pass has been made. */
    void wakeNow(Instant now) {
        wakeAt = Optional.of(now);
    }

    boolean findsWork(Ledger ledger, Instant now, Cycle cycle) {
        if ((partial && cycle.busy().isEmpty())
                || wakeAt.filter(at -> !at.isAfter(now)).isPresent()) {
            return true;
        }
        Map<Service, Map<String, Handoff>> watched = watched(ledger);
        watched.keySet().removeAll(cycle.busy());
        Set<Service> changed = ConcurrentHashMap.newKeySet();
        cycle.sideBySide(watched.keySet(), client -> {
            Map<String, Handoff> hashes = watched.getOrDefault(client, Map.of());
            try {
                Set<Sign> signs = signs(
                        ledger, ports.call(client, () -> ports.client(client).torrents(hashes.keySet())), hashes);
                justSeen.put(client, signs);
                if (!signs.equals(lastSeen.get(client))) {
                    changed.add(client);
                }
            } catch (ServiceException e) {
                // A client that is down has nothing new to show. The next cycle reports it.
            }
        });
        return !changed.isEmpty();
    }

    private Map<Service, Map<String, Handoff>> watched(Ledger ledger) {
        Map<Service, Map<String, Handoff>> watched = new TreeMap<>();
        for (Handoff handoff : ledger.openHandoffs()) {
            handoff.torrent()
                    .filter(ref -> ports.clients.containsKey(ref.client()))
                    .ifPresent(ref -> watched.computeIfAbsent(ref.client(), key -> new HashMap<>())
                            .put(ref.id().hash(), handoff));
        }
        return watched;
    }

    private Set<Sign> signs(Ledger ledger, List<Torrent> torrents, Map<String, Handoff> watched) {
        Set<Sign> signs = new HashSet<>();
        for (Torrent torrent : torrents) {
            Handoff handoff = watched.get(torrent.id().hash());
            if (handoff != null) {
                signs.add(new Sign(
                        torrent.id(),
                        Set.copyOf(torrent.tags()),
                        torrent.complete(),
                        torrent.hasMetadata(),
                        torrent.state() == TorrentState.MISSING_FILES,
                        picksUp(ledger, handoff, torrent)));
            }
        }
        return signs;
    }

    /** Returns whether a torrent that was handed off as stalled or slow has picked up, so that a pass would withdraw it. */
    private boolean picksUp(Ledger ledger, Handoff handoff, Torrent torrent) {
        boolean progressed = Optional.ofNullable(ledger.watches().get(handoff.download()))
                .flatMap(Watch::progress)
                .filter(last -> torrent.completedBytes() - last.bytes() >= Pace.REAL_PROGRESS)
                .isPresent();
        boolean fastEnough = handoff.job() == Job.REMOVE_STALLED
                || policy.job(handoff.job())
                        .map(job -> policy.forDownload(job, handoff.overrides()))
                        .filter(job -> job.job() == Job.REMOVE_SLOW
                                && job.isFastEnough(torrent.downloadSpeed(), torrent.bytesLeft()))
                        .isPresent();
        return handoff.state().isOpen() && progressed && fastEnough;
    }
}
