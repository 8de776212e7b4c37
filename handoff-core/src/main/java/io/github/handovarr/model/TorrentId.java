package io.github.handovarr.model;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What identifies a torrent. The same hash with another {@code addedOn} is another torrent.
 *
 * @param hash the id that the client uses now. A hybrid's changes when its metadata arrives
 * @param v1 the v1 info hash, or empty
 * @param v2 the full v2 info hash, or empty
 * @param addedOn when the client added it
 */
public record TorrentId(String hash, String v1, String v2, Instant addedOn) {
    private static final int ID_LENGTH = 40;

    /** Puts the hashes in lower case. */
    public TorrentId {
        hash = hash.toLowerCase(Locale.ROOT);
        // Nearly always equal, and one string less for each of many thousand torrents.
        v1 = v1.equalsIgnoreCase(hash) ? hash : v1.toLowerCase(Locale.ROOT);
        v2 = v2.toLowerCase(Locale.ROOT);
    }

    /** Returns the id of a torrent that has only a v1 hash. */
    public static TorrentId of(String hash, Instant addedOn) {
        return new TorrentId(hash, hash, "", addedOn);
    }

    /** Returns every id under which a client or a queue may list it, the current one first. */
    public List<String> hashes() {
        if (v2.isEmpty() && (v1.isEmpty() || v1.equals(hash))) {
            return List.of(hash);
        }
        return Stream.of(hash, v1, v2.substring(0, Math.min(v2.length(), ID_LENGTH)))
                .filter(id -> !id.isEmpty())
                .distinct()
                .toList();
    }

    /** Returns whether both are the same torrent, added at the same time, under any of its ids. */
    public boolean sameAs(TorrentId other) {
        return addedOn.equals(other.addedOn)
                && (hash.equals(other.hash) || !Collections.disjoint(hashes(), other.hashes()));
    }
}
