package io.github.handovarr.deluge;

import io.github.handovarr.deluge.DelugeApi.Details;
import io.github.handovarr.deluge.DelugeApi.Listed;
import io.github.handovarr.deluge.DelugeApi.Overview;
import io.github.handovarr.http.AnnounceUrls;
import io.github.handovarr.http.Arguments;
import io.github.handovarr.http.ConnectionOptions;
import io.github.handovarr.http.DhtStatus;
import io.github.handovarr.http.Http;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A client for Deluge 2, through its web server. It logs in when it has to, and connects the web server to its daemon
 * if there is only one. It is safe to share between threads.
 *
 * <pre>{@code
 * var deluge = DelugeClient.builder("http://localhost:8112").password(password).build();
 * deluge.listing().torrents().forEach(torrent -> System.out.println(torrent.name()));
 * }</pre>
 *
 * <p>It has no tags. A torrent's one label is its category, and changing that would reset its limits.
 */
public final class DelugeClient implements ClientPort {
    /** About what a torrent takes beside its texts. */
    private static final int TORRENT_BYTES = 600;

    private final Service service;
    private final Session session;
    private final DelugeApi api;
    private final DhtStatus dht;

    /** The magnets that were seen to lack their metadata, the one that was looked at longest ago first. */
    private final Set<String> magnets = new LinkedHashSet<>();

    private int lastCount;

    private DelugeClient(Builder builder) {
        Http http = new Http(builder.baseUrl);
        service = http.service(ServiceType.DELUGE, builder);
        session = new Session(http, builder);
        api = session.api;
        dht = new DhtStatus(builder.clock, () -> session.read(session.api.ask(Rpc.DHT_IS_ON)));
    }

    /** Starts a client for the web server at this URL, whose {@code user:password@}, if any, is for a proxy. */
    public static Builder builder(String baseUrl) {
        return new Builder(baseUrl);
    }

    @Override
    public Service service() {
        return service;
    }

    /** Its tags are kept in the ledger, where neither a crash nor a category touches them. */
    @Override
    public Set<Ability> abilities() {
        return EnumSet.of(Ability.KEEP_TAGS_THROUGH_A_CRASH, Ability.TAG_APART_FROM_CATEGORY, Ability.DESELECT_FILES);
    }

    /** Reads the daemon's version, such as {@code 2.2.0}. */
    public synchronized String version() throws ServiceException {
        session.connect();
        return session.read(api.version(Rpc.VERSION));
    }

    @Override
    public synchronized Listing listing() throws ServiceException {
        Overview overview = session.read(api.overview(Rpc.OVERVIEW));
        if (!overview.connected()) {
            session.connect();
            overview = session.read(api.overview(Rpc.OVERVIEW));
        }
        List<Torrent> torrents = list(Rpc.ALL_TORRENTS);
        if (session.mayBeStarting() && (torrents.isEmpty() || torrents.size() < lastCount)) {
            throw new ServiceException(
                    Kind.BAD_ANSWER, "its daemon may still be loading its torrents: try again in a minute");
        }
        lastCount = torrents.size();

        var transfer = new Transfer(
                true,
                torrents.stream().mapToLong(Torrent::downloadSpeed).sum(),
                torrents.stream().mapToLong(Torrent::uploadSpeed).sum(),
                TorrentEntry.bytesPerSecond(overview.stats().maxDownload()));
        return new Listing(
                dht.addTo(withMagnetsChecked(torrents), overview.stats().dhtNodes()), transfer);
    }

    /**
     * A single torrent is read just before a write. If it is a magnet that has its metadata after all, this fails once,
     * so that nothing is done on the word of a stale listing.
     */
    @Override
    public synchronized List<Torrent> torrents(Set<String> hashes) throws ServiceException {
        Rpc request = Rpc.torrents(hashes);
        session.connect();
        List<Torrent> torrents = list(request);
        if (hashes.size() == 1) {
            for (Torrent torrent : torrents) {
                if (torrent.state() == TorrentState.FETCHING_METADATA
                        && !lacksMetadata(torrent.id().hash())) {
                    throw new ServiceException(
                            Kind.BAD_ANSWER,
                            "it listed a magnet as waiting that has its metadata: the next cycle sees it");
                }
            }
        }
        return torrents;
    }

    @Override
    public synchronized List<Torrent> newest() throws ServiceException {
        session.connect();
        return list(Rpc.DOWNLOADING);
    }

    @Override
    public synchronized List<TorrentFile> files(String hash) throws ServiceException {
        return details(hash).torrentFiles();
    }

    @Override
    public void addTags(String hash, List<String> tags) throws ServiceException {
        throw noTags();
    }

    @Override
    public void removeTags(String hash, List<String> tags) throws ServiceException {
        throw noTags();
    }

    @Override
    public synchronized void deselectFiles(String hash, List<Integer> indexes) throws ServiceException {
        Details details = details(hash);
        List<Integer> priorities = new ArrayList<>(details.filePriorities());
        Arguments.indexes(indexes, details.torrentFiles()).forEach(index -> priorities.set(index, 0));
        session.write(Rpc.prioritize(hash, priorities));
    }

    @Override
    public synchronized void sendToBack(String hash) throws ServiceException {
        Rpc request = Rpc.sendToBack(hash);
        session.connect();
        session.write(request);
    }

    @Override
    public synchronized void delete(String hash) throws ServiceException {
        Rpc request = Rpc.remove(hash);
        session.connect();
        session.write(request);
    }

    /**
     * When a hybrid magnet gets its metadata, Deluge goes on listing it as it was before. Only a request for that one
     * torrent reveals its size, which later lists then show. Each new magnet is asked about, or else one of the others.
     */
    private List<Torrent> withMagnetsChecked(List<Torrent> torrents) throws ServiceException {
        Set<String> listed = torrents.stream()
                .filter(torrent -> torrent.state() == TorrentState.FETCHING_METADATA)
                .map(torrent -> torrent.id().hash())
                .collect(Collectors.toSet());
        magnets.retainAll(listed);
        List<String> fresh =
                listed.stream().filter(hash -> !magnets.contains(hash)).toList();
        for (String hash : fresh.isEmpty() ? magnets.stream().limit(1).toList() : fresh) {
            magnets.remove(hash);
            if (lacksMetadata(hash)) {
                magnets.add(hash);
            }
        }
        listed.removeAll(magnets);
        return torrents.stream()
                .map(torrent -> listed.contains(torrent.id().hash()) ? torrent.withState(TorrentState.OTHER) : torrent)
                .toList();
    }

    private boolean lacksMetadata(String hash) throws ServiceException {
        return session.read(api.details(Rpc.details(hash))).totalWanted() == 0;
    }

    private List<Torrent> list(Rpc request) throws ServiceException {
        var urls = new AnnounceUrls();
        List<Torrent> torrents = new ArrayList<>();
        session.read(() -> session.body(api.torrents(request))
                .read(Listed.class, (entry, bytes) -> {
                    torrents.add(entry.torrent(urls));
                    // Most of an entry can be its trackers, of which only the hosts are kept.
                    return TORRENT_BYTES + bytes / (1 + entry.trackers().size());
                })
                .reply());
        return torrents;
    }

    private Details details(String hash) throws ServiceException {
        Rpc request = Rpc.details(hash);
        session.connect();
        Details details = session.read(api.details(request));
        if (details.hash().isEmpty()) {
            throw Session.unknownTorrent();
        }
        return details;
    }

    private static ServiceException noTags() {
        return new ServiceException(Kind.REJECTED, "not sent: Deluge has no tags");
    }

    /** Builds a {@link DelugeClient}. */
    public static final class Builder extends ConnectionOptions<Builder> {
        private final String baseUrl;
        String password = "";
        InstantSource clock = InstantSource.system();

        private Builder(String baseUrl) {
            this.baseUrl = baseUrl;
        }

        @Override
        protected Builder self() {
            return this;
        }

        /** Sets the web interface's password. */
        public Builder password(String password) {
            this.password = password;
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
        public DelugeClient build() {
            return new DelugeClient(this);
        }
    }
}
