package io.github.handovarr.qbit;

import io.github.handovarr.http.Arguments;
import io.github.handovarr.http.ConnectionOptions;
import io.github.handovarr.http.DhtStatus;
import io.github.handovarr.http.Http;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A client for qBittorrent 4.5 and later. It logs in when it has to, and is safe to share between threads.
 *
 * <pre>{@code
 * var qbit = QbitClient.builder("http://localhost:8080").login("admin", password).build();
 * qbit.listing().torrents().forEach(torrent -> System.out.println(torrent.name()));
 * }</pre>
 *
 * <p>qBittorrent bans an address after five failed logins. So credentials that were refused are tried again after a
 * minute, once more after an hour, and from then on only once for each restart of qBittorrent that this client sees.
 */
public final class QbitClient implements ClientPort {
    /** More would not fit the 8 KiB that proxies allow a request line. */
    private static final int HASHES_IN_A_URL = 100;

    private final Service service;
    private final Session session;
    private final QbitApi api;

    private final DhtStatus dht;

    private QbitClient(Builder builder) {
        Http http = new Http(builder.baseUrl);
        service = http.service(ServiceType.QBITTORRENT, builder);
        session = new Session(service, http, builder);
        api = session.api;
        dht = new DhtStatus(
                builder.clock, () -> session.read(session.api.preferences()).dht());
    }

    /** Starts a client for this URL, whose {@code user:password@}, if any, is sent as Basic and never shown. */
    public static Builder builder(String baseUrl) {
        return new Builder(baseUrl);
    }

    @Override
    public Service service() {
        return service;
    }

    /** Returns the version as qBittorrent writes it, such as {@code v5.1.4}. It is read once for each session. */
    public String version() throws ServiceException {
        return session.version();
    }

    /** Reads the share limit settings. */
    public Preferences preferences() throws ServiceException {
        return session.read(api.preferences()).preferences();
    }

    /**
     * Reads the share limit action of each category that has one of its own, as it can from 5.2 on. The action also
     * holds for the category's subcategories and torrents, unless they have their own.
     */
    public Map<String, Preferences.ShareLimitAction> categoryActions() throws ServiceException {
        Map<String, Preferences.ShareLimitAction> actions = new TreeMap<>();
        session.read(api.categories())
                .forEach((name, category) -> category.action().ifPresent(action -> actions.put(name, action)));
        return actions;
    }

    @Override
    public Listing listing() throws ServiceException {
        // If the first reply reveals a restart, the second request checks the version before the list is used.
        List<Torrent> torrents = TorrentReader.read(session.read(api.allTorrents()));
        QbitApi.Line line = session.read(api.transfer());
        return new Listing(dht.addTo(torrents, line.dhtNodes()), line.transfer());
    }

    @Override
    public List<Torrent> torrents(Set<String> hashes) throws ServiceException {
        Set<String> wanted = new TreeSet<>(Arguments.hexadecimal(hashes));
        String filter = String.join("|", wanted);
        var reply = session.read(wanted.size() <= HASHES_IN_A_URL ? api.fewTorrents(filter) : api.manyTorrents(filter));
        return TorrentReader.read(reply).stream()
                .filter(torrent -> wanted.contains(torrent.id().hash()))
                .toList();
    }

    @Override
    public List<Torrent> newest() throws ServiceException {
        return TorrentReader.read(session.read(api.newestTorrents()));
    }

    @Override
    public TrackerReply trackerReply(String hash) throws ServiceException {
        return TrackerReply.best(session.read(api.trackers(checked(hash))).stream()
                .filter(TrackerStatus::isTracker)
                .map(TrackerStatus::reply));
    }

    @Override
    public boolean isPrivate(String hash) throws ServiceException {
        String id = checked(hash);
        QbitApi.Properties properties = session.read(api.properties(id));
        if (properties.totalSize().orElse(1) <= 0) {
            throw new ServiceException(Kind.BAD_ANSWER, "its privacy is unknown until its metadata arrives");
        }
        if (properties.isPrivate().isPresent()) {
            return properties.isPrivate().get();
        }

        // 4.5.0 has no is_private, but gives its DHT entry a message exactly when the torrent is private.
        for (TrackerStatus tracker : session.read(api.trackers(id))) {
            if (tracker.url().equals("** [DHT] **")) {
                return !tracker.msg().isEmpty();
            }
        }
        throw new ServiceException(
                Kind.BAD_ANSWER, "it does not say which torrents are private: upgrade to qBittorrent 4.5.1 or later");
    }

    @Override
    public List<TorrentFile> files(String hash) throws ServiceException {
        return session.read(api.files(checked(hash))).stream()
                .map(QbitApi.FileEntry::file)
                .toList();
    }

    @Override
    public void addTags(String hash, List<String> tags) throws ServiceException {
        session.write(api.addTags(checked(hash), String.join(",", Arguments.tags(tags))));
    }

    @Override
    public void removeTags(String hash, List<String> tags) throws ServiceException {
        session.write(api.removeTags(checked(hash), String.join(",", Arguments.tags(tags))));
    }

    @Override
    public void setShareLimits(String hash, ShareLimits limits) throws ServiceException {
        String action = TorrentEntry.nameOf(limits.action());
        session.write(api.setShareLimits(
                checked(hash),
                limits.ratio(),
                limits.seedingMinutes(),
                limits.inactiveMinutes(),
                action,
                TorrentEntry.nameOf(limits.mode())));
        session.write(api.setUploadLimit(hash, limits.uploadLimit()));
    }

    @Override
    public void deselectFiles(String hash, List<Integer> indexes) throws ServiceException {
        String ids = Arguments.indexes(indexes).stream().map(String::valueOf).collect(Collectors.joining("|"));
        session.write(api.setPriority(checked(hash), ids, 0));
    }

    /** A resume finds files that are back, with no recheck. While they are away it changes nothing. */
    @Override
    public void lookForFiles(String hash) throws ServiceException {
        String id = checked(hash);
        session.write(version().startsWith("v4.") ? api.resume(id) : api.start(id));
    }

    @Override
    public void sendToBack(String hash) throws ServiceException {
        session.write(api.sendToBack(checked(hash)));
    }

    @Override
    public void delete(String hash) throws ServiceException {
        session.write(api.delete(checked(hash), true));
    }

    /** qBittorrent takes {@code all} for every torrent, and {@code |} as a separator. */
    private static String checked(String hash) throws ServiceException {
        return Arguments.hexadecimal(List.of(hash)).get(0);
    }

    /** Builds a {@link QbitClient}. With neither a login nor a key, it relies on qBittorrent's bypass. */
    public static final class Builder extends ConnectionOptions<Builder> {
        private final String baseUrl;
        String username = "";
        String password = "";
        String apiKey = "";

        @Nullable
        Path refusalFolder;

        InstantSource clock = InstantSource.system();

        private Builder(String baseUrl) {
            this.baseUrl = baseUrl;
        }

        @Override
        protected Builder self() {
            return this;
        }

        /** Sets the Web UI's login. */
        public Builder login(String username, String password) {
            this.username = username;
            this.password = password;
            return this;
        }

        /**
         * Sets the API key of qBittorrent 5.2 and later. It wins over the login and over the URL's credentials.
         *
         * @throws IllegalArgumentException if it is empty or cannot be sent in a header
         */
        public Builder apiKey(String apiKey) {
            this.apiKey = Http.checkKey(apiKey);
            return this;
        }

        /**
         * Remembers refused credentials in a file in this folder, so that many short processes cannot get the address
         * banned. The file is for its owner alone, holds only a salted, slow hash, and is deleted when a login works.
         * If it cannot be written, the client remembers for as long as it lives.
         */
        public Builder rememberRefusalsIn(Path folder) {
            this.refusalFolder = folder;
            return this;
        }

        Builder clock(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        /**
         * Builds it, and makes no request.
         *
         * @throws IllegalArgumentException if the URL or the timeout is unusable
         */
        public QbitClient build() {
            return new QbitClient(this);
        }
    }
}
