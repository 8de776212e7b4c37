package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.policy.Policy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One configured client as this pass sees it. */
final class Client {
    private static final int MASS = 3;

    final Service service;
    final boolean available;
    final List<Torrent> torrents;
    final Transfer transfer;
    /** What the guards remember of it; they replace it as they look. */
    Baseline baseline;

    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Torrent> byHash;
    private final int broken;
    private final boolean moving;

    Client(Service service, Reading<Listing> listing, Set<String> otherNames, Baseline baseline) {
        this.service = service;
        this.available = listing.value().isPresent();
        this.torrents = listing.value().map(Listing::torrents).orElse(List.of());
        this.transfer = listing.value().map(Listing::transfer).orElse(Transfer.IDLE);
        this.baseline = baseline;
        Stream.concat(Stream.of(service.name()), otherNames.stream())
                .forEach(name -> names.add(name.isEmpty() ? service.type().label() : name));
        this.byHash = new HashMap<>(torrents.size() * 4 / 3 + 1);
        int brokenSoFar = 0;
        boolean movingSoFar = transfer.downloadSpeed() > 0 || transfer.uploadSpeed() > 0;
        for (Torrent torrent : torrents) {
            for (String hash : torrent.id().hashes()) {
                // A torrent's current id wins over another's old one, whatever the order of the listing.
                if (byHash.putIfAbsent(hash, torrent) != null
                        && hash.equals(torrent.id().hash())) {
                    byHash.put(hash, torrent);
                }
            }
            if (torrent.state() == TorrentState.MISSING_FILES || torrent.state() == TorrentState.ERROR) {
                brokenSoFar++;
            }
            movingSoFar |= torrent.downloadSpeed() > 0 || torrent.uploadSpeed() > 0;
        }
        this.broken = brokenSoFar;
        this.moving = movingSoFar;
    }

    /** Returns whether so many of a client's torrents are affected that one cause is likelier than many. */
    static boolean isMass(int affected, int all) {
        return affected >= MASS && affected * 2L > all;
    }

    Optional<Listed> find(List<String> hashes) {
        for (String hash : hashes) {
            Torrent torrent = byHash.get(hash);
            if (torrent != null) {
                return Optional.of(new Listed(this, torrent));
            }
        }
        return Optional.empty();
    }

    boolean isNamed(String name) {
        return names.contains(name);
    }

    boolean isIgnored(Policy policy) {
        return names.stream().anyMatch(policy::ignores);
    }

    boolean isMostlyBroken() {
        return isMass(broken, torrents.size());
    }

    boolean isMoving() {
        return moving;
    }
}
