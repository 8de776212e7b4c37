package io.github.handovarr.deluge;

import io.github.handovarr.http.Arguments;
import io.github.handovarr.port.ServiceException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The body of a request. Deluge can take an empty list for every torrent, so a write names exactly one. */
record Rpc(int id, String method, List<Object> params) {
    static final Rpc CONNECTED = of("web.connected");
    static final Rpc DHT_IS_ON = of("core.get_config_value", "dht");
    static final Rpc HOSTS = of("web.get_hosts");
    static final Rpc VERSION = of("daemon.get_version");
    static final Rpc ALL_TORRENTS = of("core.get_torrents_status", Map.of(), TorrentEntry.KEYS);

    /** Deluge cannot sort or limit, and a new torrent is among these until it has finished. */
    static final Rpc DOWNLOADING = of("core.get_torrents_status", Map.of("state", "Downloading"), TorrentEntry.KEYS);

    /** It asks for no torrents, since the web server would answer from its cache. */
    static final Rpc OVERVIEW = of("web.update_ui", List.of("hash"), Map.of("id", List.of()));

    static Rpc login(String password) {
        return of("auth.login", password);
    }

    static Rpc connect(Object hostId) {
        return of("web.connect", hostId);
    }

    static Rpc torrents(Collection<String> hashes) throws ServiceException {
        return of("core.get_torrents_status", Map.of("id", Arguments.hashes(hashes)), TorrentEntry.KEYS);
    }

    /** Unlike a list, this has the daemon look at the torrent afresh. */
    static Rpc details(String hash) throws ServiceException {
        return of("core.get_torrent_status", Arguments.hash(hash), DelugeApi.Details.KEYS);
    }

    static Rpc prioritize(String hash, List<Integer> priorities) throws ServiceException {
        return of("core.set_torrent_options", List.of(Arguments.hash(hash)), Map.of("file_priorities", priorities));
    }

    static Rpc sendToBack(String hash) throws ServiceException {
        return of("core.queue_bottom", List.of(Arguments.hash(hash)));
    }

    static Rpc remove(String hash) throws ServiceException {
        return of("core.remove_torrent", Arguments.hash(hash), true);
    }

    private static Rpc of(String method, Object... params) {
        return new Rpc(1, method, List.of(params));
    }
}
