package io.github.handovarr.transmission;

import io.github.handovarr.http.Arguments;
import io.github.handovarr.port.ServiceException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The body of a request. Transmission takes one without {@code ids} for every torrent, so a write names exactly one. */
record Rpc(String method, Map<String, Object> arguments) {
    static final Rpc SETTINGS = new Rpc("session-get", Map.of());
    static final Rpc STATISTICS = new Rpc("session-stats", Map.of());
    static final Rpc ALL_TORRENTS = new Rpc("torrent-get", Map.of("fields", TorrentEntry.FIELDS));

    /** Transmission cannot sort or limit. This has what changed in the last minute, and so what was added in it. */
    static final Rpc RECENT_TORRENTS =
            new Rpc("torrent-get", Map.of("ids", "recently-active", "fields", TorrentEntry.FIELDS));

    static Rpc get(Collection<String> hashes, List<String> fields) throws ServiceException {
        return new Rpc("torrent-get", Map.of("ids", Arguments.hashes(hashes), "fields", fields));
    }

    static Rpc set(String hash, String key, List<?> value) throws ServiceException {
        return write("torrent-set", hash, key, value);
    }

    static Rpc start(String hash) throws ServiceException {
        return onOne("torrent-start", hash);
    }

    static Rpc sendToBack(String hash) throws ServiceException {
        return onOne("queue-move-bottom", hash);
    }

    private static Rpc onOne(String method, String hash) throws ServiceException {
        return new Rpc(method, Map.of("ids", List.of(Arguments.hash(hash))));
    }

    static Rpc remove(String hash) throws ServiceException {
        return write("torrent-remove", hash, "delete-local-data", true);
    }

    private static Rpc write(String method, String hash, String key, Object value) throws ServiceException {
        return new Rpc(method, Map.of("ids", List.of(Arguments.hash(hash)), key, value));
    }
}
