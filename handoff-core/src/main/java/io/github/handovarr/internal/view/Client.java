package io.github.handovarr.internal.view;

import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.policy.Policy;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One configured client, as this pass sees it. */
public final class Client {
    public final Service service;
    public final boolean available;
    public final List<Torrent> torrents;
    public final Transfer transfer;
    public final Optional<Duration> uptime;
    public final Set<Ability> abilities;

    /** Whether any data is being sent or received. */
    public final boolean moving;

    /** How many of its torrents are free to download, and so share a speed limit. */
    public final int active;

    /** How many of those receive data. */
    public final int receiving;

    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Torrent> byHash = new HashMap<>();

    /** The other ids of hybrids. */
    private final Map<String, Torrent> byAlias = new HashMap<>();

    Client(Service service, Reading<Listing> listing, Set<String> otherNames, Set<Ability> abilities) {
        this.abilities = abilities;
        this.uptime = listing.value().flatMap(Listing::uptime);
        this.service = service;
        this.available = listing.value().isPresent();
        this.torrents = listing.value().map(Listing::torrents).orElse(List.of());
        this.transfer = listing.value().map(Listing::transfer).orElse(Transfer.IDLE);
        Stream.concat(Stream.of(service.name()), otherNames.stream())
                .forEach(name -> names.add(name.isEmpty() ? service.type().label() : name));
        int free = 0;
        int fed = 0;
        boolean anyMoves = transfer.downloadSpeed() > 0 || transfer.uploadSpeed() > 0;
        for (Torrent torrent : torrents) {
            byHash.putIfAbsent(torrent.id().hash(), torrent);
            free += torrent.state().isFreeToDownload() ? 1 : 0;
            fed += torrent.downloadSpeed() > 0 ? 1 : 0;
            List<String> hashes = torrent.id().hashes();
            for (int at = 1; at < hashes.size(); at++) {
                byAlias.putIfAbsent(hashes.get(at), torrent);
            }
            anyMoves |= torrent.downloadSpeed() > 0 || torrent.uploadSpeed() > 0;
        }
        this.moving = anyMoves;
        this.active = free;
        this.receiving = fed;
    }

    /** Finds a torrent by any of these ids. */
    public Optional<Listed> find(List<String> hashes) {
        for (String hash : hashes) {
            // A torrent's current id wins over another's old one.
            Torrent torrent = byHash.getOrDefault(hash, byAlias.get(hash));
            if (torrent != null) {
                return Optional.of(new Listed(this, torrent));
            }
        }
        return Optional.empty();
    }

    /** Returns whether it lists a torrent with exactly these ids. */
    public boolean lists(TorrentId id) {
        Torrent listed = byHash.get(id.hash());
        return listed != null && listed.id().equals(id);
    }

    public Stream<String> names() {
        return names.stream();
    }

    public boolean isNamed(String name) {
        return names.contains(name);
    }

    public boolean isIgnored(Policy policy) {
        return names.stream().anyMatch(policy::ignores);
    }

    /** A torrent that a client lists now. */
    public record Listed(Client client, Torrent torrent) {
        /** An order that the listings' own cannot change. */
        public static final Comparator<Listed> ORDER =
                Comparator.comparing(Listed::hash).thenComparing(Listed::service);

        public TorrentRef ref() {
            return new TorrentRef(client.service, torrent.id());
        }

        /** Only a torrent that runs shows truly that it has nothing. One that is paused or being checked may have it all. */
        public boolean mayHaveData() {
            return !torrent.contentPath().isEmpty()
                    && (torrent.completedBytes() > 0 || !torrent.state().isFreeToDownload());
        }

        public Service service() {
            return client.service;
        }

        public String hash() {
            return torrent.id().hash();
        }
    }
}
