package io.github.handovarr.sandbox;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The downloads of a client that lives in memory. A torrent's fields are guarded by its store's lock. */
final class TorrentStore {
    final QbitVersion version;
    final Set<String> allTags = new TreeSet<>();
    volatile InstantSource clock = InstantSource.system();
    volatile double maxRatio = -1;
    volatile long maxSeedingMinutes = -1;
    volatile long maxInactiveMinutes = -1;
    private final Map<String, SandboxTorrent> byId = new LinkedHashMap<>();
    private final Map<String, SandboxTorrent> away = new LinkedHashMap<>();
    private final Map<String, Long> formerAddedOn = new HashMap<>();

    TorrentStore(QbitVersion version) {
        this.version = version;
    }

    synchronized List<Torrent> add(List<Release> releases, String category, Function<Release, String> ids) {
        var added = new ArrayList<Torrent>();
        for (var release : releases) {
            String id = ids.apply(release);
            // Tests run faster than added_on ticks, yet a torrent added anew must differ from its former self.
            long addedOn = Math.max(clock.instant().getEpochSecond(), formerAddedOn.getOrDefault(id, 0L) + 1);
            var torrent = new SandboxTorrent(this, release, id, category, addedOn);
            added.add(byId.computeIfAbsent(torrent.hash(), hash -> torrent).view());
        }
        return added;
    }

    synchronized List<SandboxTorrent> all() {
        return List.copyOf(byId.values());
    }

    synchronized List<Torrent> views() {
        return byId.values().stream().map(SandboxTorrent::view).toList();
    }

    /** By its current id only, as the API finds it. */
    synchronized Optional<SandboxTorrent> byId(String id) {
        return Optional.ofNullable(byId.get(id.toLowerCase(Locale.ROOT)));
    }

    /** By its id or v1 hash, as a test finds it. */
    synchronized Optional<SandboxTorrent> find(String hash) {
        return byId(hash)
                .or(() -> byId.values().stream()
                        .filter(torrent -> torrent.v1.equalsIgnoreCase(hash)
                                || torrent.hash().equals(hash))
                        .findFirst());
    }

    SandboxTorrent get(String hash) {
        return find(hash).orElseThrow(() -> new IllegalStateException("No torrent " + hash));
    }

    synchronized void setCategory(String hash, String category) {
        find(hash).ifPresent(torrent -> torrent.category(category));
    }

    synchronized void delete(String hash) {
        find(hash).ifPresent(this::delete);
    }

    synchronized void delete(SandboxTorrent torrent) {
        byId.remove(torrent.hash());
        formerAddedOn.put(torrent.v1, torrent.addedOn);
    }

    synchronized void rekey(String formerId, SandboxTorrent torrent) {
        byId.remove(formerId);
        byId.put(torrent.hash(), torrent);
    }

    synchronized void hide(Collection<SandboxTorrent> torrents) {
        torrents.forEach(torrent -> away.put(torrent.hash(), torrent));
        byId.keySet().removeAll(away.keySet());
    }

    synchronized void restore() {
        away.forEach(byId::putIfAbsent);
        away.clear();
    }
}
