package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.Census;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.policy.Policy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One configured client as this pass sees it. */
final class Client {
    private static final int MASS = 3;

    final Service service;
    final boolean available;
    final List<Torrent> torrents;
    final Transfer transfer;
    /** Its torrents under their current ids, and under the other ids that hybrids have. */
    final Census current;

    final Census aliases;

    /** What the guards remember of it; they replace it as they look. */
    Baseline baseline;

    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Torrent> byHash;
    private @Nullable Map<String, Tally> byFolder;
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
        boolean movingSoFar = transfer.downloadSpeed() > 0 || transfer.uploadSpeed() > 0;
        long[] currentIds = new long[torrents.size()];
        int count = 0;
        LongStream.Builder otherIds = LongStream.builder();
        for (Torrent torrent : torrents) {
            TorrentId id = torrent.id();
            // A torrent's current id wins over another's old one, whatever the order of the listing.
            byHash.put(id.hash(), torrent);
            currentIds[count++] = Census.fingerprint(id.hash(), id.addedOn());
            List<String> hashes = id.hashes();
            for (int other = 1; other < hashes.size(); other++) {
                byHash.putIfAbsent(hashes.get(other), torrent);
                otherIds.add(Census.fingerprint(hashes.get(other), id.addedOn()));
            }

            movingSoFar |= torrent.downloadSpeed() > 0 || torrent.uploadSpeed() > 0;
        }
        this.current = Census.of(LongStream.of(currentIds));
        this.aliases = Census.of(otherIds.build());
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

    /** Returns whether it lists a torrent with exactly these ids. */
    boolean lists(TorrentId id) {
        Torrent torrent = byHash.get(id.hash());
        return torrent != null && torrent.id().equals(id);
    }

    boolean isNamed(String name) {
        return names.contains(name);
    }

    boolean isIgnored(Policy policy) {
        return names.stream().anyMatch(policy::ignores);
    }

    /** Returns the hold that is due if most torrents are broken in this one's folder, or in any folder above it. */
    Optional<Hold> lostDisk(Torrent subject) {
        if (byFolder == null) {
            Map<String, Tally> bySavePath = new HashMap<>();
            for (Torrent torrent : torrents) {
                boolean broken = torrent.state() == TorrentState.MISSING_FILES || torrent.state() == TorrentState.ERROR;
                bySavePath.merge(torrent.savePath(), new Tally(broken ? 1 : 0, 1), Tally::plus);
            }
            Map<String, Tally> tallies = new HashMap<>();
            bySavePath.forEach(
                    (path, tally) -> foldersOf(path).forEach(folder -> tallies.merge(folder, tally, Tally::plus)));
            byFolder = tallies;
        }
        for (String folder : foldersOf(subject.savePath())) {
            Tally tally = Objects.requireNonNull(byFolder.get(folder));
            if (isMass(tally.broken(), tally.all())) {
                return Hold.of(Reason.MASS_MISSING_FILES, service.label());
            }
        }
        return Optional.empty();
    }

    /** Returns the path and each folder above it. The empty path stands for the whole client. */
    private static Set<String> foldersOf(String path) {
        Set<String> folders = new HashSet<>(Set.of(""));
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            folders.add(path.substring(0, end));
        }
        return folders;
    }

    private record Tally(int broken, int all) {
        Tally plus(Tally other) {
            return new Tally(broken + other.broken, all + other.all);
        }
    }

    boolean isMoving() {
        return moving;
    }
}
