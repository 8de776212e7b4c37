package io.github.handovarr.transmission;

import io.github.handovarr.http.AnnounceUrls;
import io.github.handovarr.http.Arguments;
import io.github.handovarr.http.ConnectionOptions;
import io.github.handovarr.http.Http;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.transmission.TransmissionApi.FileList;
import io.github.handovarr.transmission.TransmissionApi.Listed;
import io.github.handovarr.transmission.TransmissionApi.Reply;
import io.github.handovarr.transmission.TransmissionApi.Settings;
import io.github.handovarr.transmission.TransmissionApi.Statistics;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import retrofit2.Call;

/**
 * A client for Transmission 3 and 4, whose labels are its tags. It is safe to share between threads.
 *
 * <pre>{@code
 * var transmission = TransmissionClient.builder("http://localhost:9091").login("admin", password).build();
 * transmission.listing().torrents().forEach(torrent -> System.out.println(torrent.name()));
 * }</pre>
 *
 * <p>Transmission 3 locks everyone out after 100 failed logins. So credentials that were refused are tried again after
 * a minute, once more after an hour, and then no more.
 */
public final class TransmissionClient implements ClientPort {
    private static final int FIRST_RPC_WITH_LABELS = 16;

    /** Transmission answers before it loads its torrents. That usually takes less than a second. */
    private static final Duration STARTING = Duration.ofSeconds(30);

    /** About what a torrent takes beside its texts. */
    private static final int TORRENT_BYTES = 600;

    private final Service service;
    private final Session session;
    private final TransmissionApi api;
    private volatile @Nullable Settings lastSettings;

    private TransmissionClient(Builder builder) {
        service = new Http(builder.baseUrl).service(ServiceType.TRANSMISSION, builder);
        session = new Session(service, builder);
        api = session.api;
    }

    /**
     * Starts a client for this URL. Without a path, it is taken to be {@code /transmission}. Its {@code user:password@},
     * if any, stands in for the login and is never shown.
     */
    public static Builder builder(String baseUrl) {
        return new Builder(baseUrl);
    }

    @Override
    public Service service() {
        return service;
    }

    @Override
    public Set<Ability> abilities() {
        return EnumSet.of(Ability.TAG, Ability.DESELECT_FILES, Ability.LOOK_FOR_FILES);
    }

    /** Reads the version, such as {@code 4.0.6}. */
    public String version() throws ServiceException {
        return settings().version().split(" ", 2)[0];
    }

    @Override
    public Listing listing() throws ServiceException {
        Settings settings = settings();
        List<Torrent> torrents = list(Rpc.ALL_TORRENTS, settings);
        // These come after the list, so that they reveal a start at any time before it.
        Statistics statistics = read(api.statistics(Rpc.STATISTICS));
        long seconds = statistics.sinceStart().secondsActive();
        // It counts the ticks of its clock, which can be a second too many. That would date a start too early.
        Duration uptime = Duration.ofSeconds(Math.max(0, seconds - 1));
        boolean young = seconds < STARTING.toSeconds();
        boolean behind = torrents.size() < statistics.torrentCount();
        // Later on, a list that is merely behind lacks a torrent that was added a moment ago.
        if (torrents.isEmpty() ? young || behind : young && behind) {
            throw new ServiceException(
                    Kind.BAD_ANSWER, "it may still be loading its torrents: try again in half a minute");
        }
        return new Listing(
                torrents,
                new Transfer(true, statistics.downloadSpeed(), statistics.uploadSpeed(), settings.downloadLimit()),
                Optional.of(uptime));
    }

    @Override
    public List<Torrent> torrents(Set<String> hashes) throws ServiceException {
        return list(Rpc.get(hashes, TorrentEntry.FIELDS));
    }

    @Override
    public List<Torrent> newest() throws ServiceException {
        return list(Rpc.RECENT_TORRENTS);
    }

    private List<Torrent> list(Rpc request) throws ServiceException {
        Settings known = lastSettings;
        return list(request, known == null ? settings() : known);
    }

    @Override
    public List<TorrentFile> files(String hash) throws ServiceException {
        return only(read(api.files(Rpc.get(List.of(hash), FileList.FIELDS))).torrents())
                .torrentFiles();
    }

    @Override
    public void addTags(String hash, List<String> tags) throws ServiceException {
        List<String> added = Arguments.tags(tags);
        relabel(hash, labels -> labels.addAll(added));
    }

    @Override
    public void removeTags(String hash, List<String> tags) throws ServiceException {
        List<String> removed = Arguments.tags(tags);
        relabel(hash, labels -> labels.removeAll(removed));
    }

    @Override
    public void deselectFiles(String hash, List<Integer> indexes) throws ServiceException {
        write(Rpc.set(hash, "files-unwanted", Arguments.indexes(indexes, files(hash))));
    }

    /** A start finds files that are back. While they are away it changes nothing. */
    @Override
    public void lookForFiles(String hash) throws ServiceException {
        write(Rpc.start(hash));
    }

    @Override
    public void sendToBack(String hash) throws ServiceException {
        write(Rpc.sendToBack(hash));
    }

    @Override
    public void delete(String hash) throws ServiceException {
        write(Rpc.remove(hash));
    }

    /** Transmission can only replace all of a torrent's labels, so they are read just before. */
    private synchronized void relabel(String hash, Predicate<Set<String>> change) throws ServiceException {
        Set<String> labels = new LinkedHashSet<>(only(torrents(Set.of(hash))).tags());
        if (change.test(labels)) {
            write(Rpc.set(hash, "labels", List.copyOf(labels)));
        }
    }

    private Settings settings() throws ServiceException {
        Settings settings = read(api.settings(Rpc.SETTINGS));
        if (settings.rpcVersion() < FIRST_RPC_WITH_LABELS) {
            throw new ServiceException(Kind.UNREACHABLE, "it is too old to have labels: upgrade to 3.00 or later");
        }
        lastSettings = settings;
        return settings;
    }

    private List<Torrent> list(Rpc request, Settings settings) throws ServiceException {
        var urls = new AnnounceUrls();
        List<Torrent> torrents = new ArrayList<>();
        Listed reply = session.send(api.torrents(request)).read(Listed.class, (entry, bytes) -> {
            torrents.add(entry.torrent(settings, urls));
            // Most of an entry is its trackers, of which only the hosts are kept.
            return TORRENT_BYTES + bytes / (1 + entry.trackerStats().size());
        });
        check(reply.result());
        return torrents;
    }

    private <T> T read(Call<Reply<T>> call) throws ServiceException {
        Reply<T> reply = session.send(call);
        check(reply.result());
        return reply.arguments();
    }

    private void write(Rpc request) throws ServiceException {
        check(session.send(api.write(request)).result());
    }

    private static void check(String result) throws ServiceException {
        if (!result.equals("success")) {
            throw new ServiceException(Kind.BAD_ANSWER, "it answered with an error: see its log");
        }
    }

    private static <T> T only(List<T> found) throws ServiceException {
        if (found.isEmpty()) {
            throw new ServiceException(Kind.NOT_FOUND, "it does not have this torrent");
        }
        return found.get(0);
    }

    /** Builds a {@link TransmissionClient}. */
    public static final class Builder extends ConnectionOptions<Builder> {
        final String baseUrl;
        String username = "";
        String password = "";
        InstantSource clock = InstantSource.system();

        @Nullable
        Path refusalFolder;

        private Builder(String baseUrl) {
            this.baseUrl = baseUrl;
        }

        @Override
        protected Builder self() {
            return this;
        }

        /** Sets the login, if Transmission asks for one. */
        public Builder login(String username, String password) {
            this.username = username;
            this.password = password;
            return this;
        }

        /**
         * Remembers refused credentials, as a salted hash, in a file in this folder, so that many short processes cannot
         * lock Transmission.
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
        public TransmissionClient build() {
            return new TransmissionClient(this);
        }
    }
}
