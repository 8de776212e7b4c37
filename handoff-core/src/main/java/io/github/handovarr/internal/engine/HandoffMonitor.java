package io.github.handovarr.internal.engine;

import io.github.handovarr.internal.view.RecentProgress;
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
import io.github.handovarr.reconcile.Plan;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Tells a look whether a handoff is due, or its torrent has changed since the last pass. It never proves a torrent gone.
 *
 * @param inPass what the last pass saw, for each client that answered it
 * @param inLook what the last look saw. It stands in for a listing that keeps failing
 * @param failedListings how many listings of each client have failed in a row since the cycle began
 * @param wakeAt when a handoff can next go further by itself
 */
record HandoffMonitor(
        Map<Service, Set<Sign>> inPass,
        Map<Service, Set<Sign>> inLook,
        Map<Service, Integer> failedListings,
        Optional<Instant> wakeAt) {
    static final HandoffMonitor START = new HandoffMonitor(Map.of(), Map.of(), Map.of(), Optional.empty());

    /** A listing may fail once by chance. One that always fails must not be asked for in every look. */
    private static final int MOST_FAILED_LISTINGS = 2;

    /** What about a handoff's torrent is worth a pass when it changes. */
    record Sign(
            TorrentId id,
            Set<String> tags,
            boolean complete,
            boolean hasMetadata,
            boolean missingFiles,
            boolean picksUp) {}

    HandoffMonitor after(EngineSettings setup, Plan plan, Snapshot snapshot) {
        Map<Service, Set<Sign>> seen = new HashMap<>(inLook);
        Map<Service, Integer> failed = new HashMap<>(failedListings);
        watched(setup, plan.ledger()).forEach((client, hashes) -> {
            Optional<Listing> listing =
                    Optional.ofNullable(snapshot.listings().get(client)).flatMap(Reading::value);
            if (listing.isPresent()) {
                failed.remove(client);
                seen.put(
                        client,
                        signs(setup.policy(), plan.ledger(), listing.get().torrents(), hashes));
            } else if (!snapshot.busy().contains(client)
                    && failed.merge(client, 1, Integer::sum) < MOST_FAILED_LISTINGS) {
                seen.remove(client);
            }
        });
        return new HandoffMonitor(seen, inLook, failed, plan.wakeAt());
    }

    /** A cycle reads everything anyway, and a client that fails then is worth a pass as soon as it answers. */
    HandoffMonitor inNewCycle() {
        return new HandoffMonitor(inPass, Map.of(), Map.of(), wakeAt);
    }

    /** There is work from then on, until the next pass has been made. */
    HandoffMonitor dueAt(Instant time) {
        return new HandoffMonitor(inPass, inLook, failedListings, Optional.of(time));
    }

    boolean isDue(Instant now) {
        return wakeAt.filter(at -> !at.isAfter(now)).isPresent();
    }

    static List<ServiceCall> calls(EngineSettings setup, Ledger ledger) {
        return watched(setup, ledger).entrySet().stream()
                .<ServiceCall>map(client -> new ServiceCall.ReadWatched(
                        client.getKey(), client.getValue().keySet()))
                .toList();
    }

    HandoffMonitor saw(EngineSettings setup, Ledger ledger, Service client, List<Torrent> torrents) {
        Map<Service, Set<Sign>> seen = new HashMap<>(inLook);
        seen.put(
                client,
                signs(setup.policy(), ledger, torrents, watched(setup, ledger).getOrDefault(client, Map.of())));
        return new HandoffMonitor(inPass, seen, failedListings, wakeAt);
    }

    boolean hasChanged(Service client) {
        return !Objects.equals(inLook.get(client), inPass.get(client));
    }

    private static Map<Service, Map<String, Handoff>> watched(EngineSettings setup, Ledger ledger) {
        Map<Service, Map<String, Handoff>> watched = new TreeMap<>();
        for (Handoff handoff : ledger.openHandoffs()) {
            handoff.torrent()
                    .filter(ref -> setup.services().contains(ref.client()))
                    .ifPresent(ref -> watched.computeIfAbsent(ref.client(), key -> new HashMap<>())
                            .put(ref.id().hash(), handoff));
        }
        return watched;
    }

    private static Set<Sign> signs(Policy policy, Ledger ledger, List<Torrent> torrents, Map<String, Handoff> watched) {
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
                        picksUp(policy, ledger, handoff, torrent)));
            }
        }
        return signs;
    }

    /** Returns whether a torrent that was handed off as stalled or slow has picked up, so that a pass would withdraw it. */
    private static boolean picksUp(Policy policy, Ledger ledger, Handoff handoff, Torrent torrent) {
        boolean progressed = Optional.ofNullable(ledger.watches().get(handoff.download()))
                .flatMap(Watch::progress)
                .filter(last -> torrent.completedBytes() - last.bytes() >= RecentProgress.REAL_PROGRESS)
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
