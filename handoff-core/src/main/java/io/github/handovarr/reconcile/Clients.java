package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentRef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All configured clients, and where a download's torrent is among them. */
final class Clients {
    private final Map<Service, Client> byService = new LinkedHashMap<>();
    private final Map<String, Reading<Privacy>> trackerPrivacies = new HashMap<>();
    private @Nullable CrossSeeds crossSeeds;
    private @Nullable Map<String, List<Listed>> byTracker;

    /** Where a torrent is. With neither a torrent nor a doubt, it is in a client that is not configured. */
    record Location(Optional<Listed> listed, Optional<Hold> doubt) {
        static final Location NOWHERE = new Location(Optional.empty(), Optional.empty());

        static Location of(Listed listed) {
            return new Location(Optional.of(listed), Optional.empty());
        }

        static Location doubt(Reason reason, String detail) {
            return new Location(Optional.empty(), Hold.of(reason, detail));
        }
    }

    Clients(Snapshot snapshot, Ledger ledger) {
        new TreeMap<>(snapshot.listings())
                .forEach((service, listing) -> byService.put(
                        service,
                        new Client(
                                service,
                                listing,
                                snapshot.clientNames().getOrDefault(service, Set.of()),
                                ledger.services().getOrDefault(service, Baseline.NONE))));
    }

    Collection<Client> all() {
        return byService.values();
    }

    Optional<Client> get(Service service) {
        return Optional.ofNullable(byService.get(service));
    }

    List<Listed> find(List<String> hashes) {
        List<Listed> found = new ArrayList<>(1);
        all().forEach(client -> client.find(hashes).ifPresent(found::add));
        return found;
    }

    /** Finds a queued torrent by its hash. The client's name only breaks a tie, or says who else may own it. */
    Location locate(String hash, String clientName, Optional<TorrentRef> lastSeen) {
        List<Listed> found = find(List.of(hash));
        List<Listed> named = found.stream()
                .filter(listed -> listed.client().isNamed(clientName))
                .toList();
        if (named.size() == 1) {
            return Location.of(named.get(0));
        }
        Optional<Client> owner = lastSeen.flatMap(ref -> get(ref.client()));
        for (Client client : all()) {
            boolean mayOwn = found.isEmpty() || client.isNamed(clientName) || owner.equals(Optional.of(client));
            if (!client.available && mayOwn) {
                return Location.doubt(Reason.CLIENT_UNAVAILABLE, client.service.label());
            }
        }
        if (found.size() > 1) {
            return Location.doubt(
                    Reason.CLIENT_TIE,
                    found.stream()
                            .map(listed -> listed.client().service.label())
                            .collect(Collectors.joining(", ")));
        }
        // The row outlives its torrent by a minute. Another client's copy must not take the blame meanwhile.
        boolean stale = found.isEmpty()
                ? owner.isPresent() || all().stream().anyMatch(client -> client.isNamed(clientName))
                : owner.filter(client -> client.isNamed(clientName)).isPresent();
        if (stale) {
            return Location.doubt(Reason.NOT_LISTED, clientName);
        }
        return found.isEmpty() ? Location.NOWHERE : Location.of(found.get(0));
    }

    CrossSeeds crossSeeds() {
        if (crossSeeds == null) {
            crossSeeds = new CrossSeeds(all());
        }
        return crossSeeds;
    }

    /** Judges a tracker once in a pass, however many magnets announce to it. */
    Reading<Privacy> trackerPrivacy(String trackerHost, Function<List<Listed>, Reading<Privacy>> judge) {
        return trackerPrivacies.computeIfAbsent(trackerHost, host -> judge.apply(possiblyPrivateOn(host)));
    }

    /** Returns the torrents with metadata that announce to this host, and are not known to be public. */
    private List<Listed> possiblyPrivateOn(String trackerHost) {
        if (byTracker == null) {
            byTracker = new HashMap<>();
            for (Client client : all()) {
                for (Torrent torrent : client.torrents) {
                    if (torrent.hasMetadata() && torrent.privacy() != Privacy.PUBLIC) {
                        for (String host : torrent.trackerHosts()) {
                            byTracker
                                    .computeIfAbsent(host, key -> new ArrayList<>())
                                    .add(new Listed(client, torrent));
                        }
                    }
                }
            }
        }
        return byTracker.getOrDefault(trackerHost, List.of());
    }
}
