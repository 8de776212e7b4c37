package io.github.handovarr.qbit;

import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.OkHttpClient;
import okhttp3.ResponseBody;
import org.jspecify.annotations.Nullable;
import retrofit2.Call;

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

    private static final Pattern HASH = Pattern.compile("\\p{XDigit}+");

    private final Service service;
    private final Session session;

    private QbitClient(Builder builder) {
        Http http = new Http(builder.baseUrl);
        service = new Service(ServiceType.QBITTORRENT, builder.name, http.url());
        session = new Session(
                http, builder.httpClient, builder.timeout, builder.secrets, builder.clock, builder.refusalFolder);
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
        return read(QbitApi::preferences, Preferences::read);
    }

    @Override
    public Listing listing() throws ServiceException {
        // In this order, a restart that the first reply reveals has its version checked before the listing is used.
        List<Torrent> torrents = read(QbitApi::allTorrents, TorrentReader::read);
        Fields line = read(
                QbitApi::transfer,
                json -> json.object(Set.of("connection_status", "dl_info_speed", "up_info_speed", "dl_rate_limit")));
        return new Listing(
                torrents,
                new Transfer(
                        !line.require("connection_status", String.class).equals("disconnected"),
                        line.number("dl_info_speed", 0).longValue(),
                        line.number("up_info_speed", 0).longValue(),
                        Math.max(0, line.number("dl_rate_limit", 0).longValue())));
    }

    @Override
    public List<Torrent> torrents(Set<String> hashes) throws ServiceException {
        Set<String> wanted = new TreeSet<>();
        for (String hash : hashes) {
            wanted.add(checked(hash));
        }
        String filter = joined(wanted, "|");
        return read(
                        api -> wanted.size() <= HASHES_IN_A_URL ? api.fewTorrents(filter) : api.manyTorrents(filter),
                        TorrentReader::read)
                .stream()
                .filter(torrent -> wanted.contains(torrent.id().hash()))
                .toList();
    }

    @Override
    public boolean trackerAnswers(String hash) throws ServiceException {
        return trackers(checked(hash)).stream().anyMatch(TrackerStatus::answers);
    }

    private List<TrackerStatus> trackers(String hash) throws ServiceException {
        return read(
                api -> api.trackers(hash),
                json -> json.list(
                        Set.of("url", "status", "msg"),
                        row -> new TrackerStatus(
                                row.text("url"),
                                row.number("status", 0).intValue(),
                                row.require("msg", String.class))));
    }

    @Override
    public boolean isPrivate(String hash) throws ServiceException {
        String id = checked(hash);
        Fields properties = read(api -> api.properties(id), json -> json.object(Set.of("is_private", "total_size")));
        if (properties.number("total_size", 1).longValue() <= 0) {
            throw new ServiceException(Kind.BAD_ANSWER, "its privacy is unknown until its metadata arrives");
        }
        Optional<Boolean> isPrivate = properties.find("is_private", Boolean.class);
        return isPrivate.isPresent() ? isPrivate.get() : isPrivateByTrackers(id);
    }

    /** For 4.5.0. The DHT entry has a message, in whatever language, exactly when the torrent is private. */
    private boolean isPrivateByTrackers(String hash) throws ServiceException {
        for (TrackerStatus tracker : trackers(hash)) {
            if (tracker.url().equals("** [DHT] **")) {
                return !tracker.msg().isEmpty();
            }
        }
        throw new ServiceException(
                Kind.BAD_ANSWER, "it does not say which torrents are private: upgrade to qBittorrent 4.5.1 or later");
    }

    @Override
    public List<TorrentFile> files(String hash) throws ServiceException {
        String id = checked(hash);
        return read(
                api -> api.files(id),
                json -> json.list(Set.of("index", "name", "size", "priority", "progress"), QbitClient::file));
    }

    private static TorrentFile file(Fields file) throws ServiceException {
        return new TorrentFile(
                file.require("index", Number.class).intValue(),
                TorrentReader.path(file.require("name", String.class)),
                file.require("size", Number.class).longValue(),
                file.require("priority", Number.class).intValue() != 0,
                file.require("progress", Number.class).doubleValue() >= 1);
    }

    @Override
    public void addTags(String hash, List<String> tags) throws ServiceException {
        String id = checked(hash);
        String list = tagList(tags);
        write(api -> api.addTags(id, list));
    }

    @Override
    public void removeTags(String hash, List<String> tags) throws ServiceException {
        String id = checked(hash);
        String list = tagList(tags);
        write(api -> api.removeTags(id, list));
    }

    @Override
    public void setShareLimits(String hash, ShareLimits limits) throws ServiceException {
        String id = checked(hash);
        write(api -> api.setShareLimits(
                id,
                limits.ratio(),
                limits.seedingMinutes(),
                limits.inactiveMinutes(),
                TorrentReader.nameOf(limits.action()),
                "Default"));
    }

    @Override
    public void deselectFiles(String hash, List<Integer> indexes) throws ServiceException {
        String id = checked(hash);
        String list = joined(indexes, "|");
        write(api -> api.setPriority(id, list, 0));
    }

    @Override
    public void delete(String hash) throws ServiceException {
        String id = checked(hash);
        write(api -> api.delete(id, true));
    }

    private <T> T read(Function<QbitApi, Call<ResponseBody>> call, Json.Reader<Json, T> reader)
            throws ServiceException {
        return session.call(call, body -> Json.parse(body.byteStream(), reader));
    }

    private void write(Function<QbitApi, Call<ResponseBody>> call) throws ServiceException {
        session.call(call, ignored -> true);
    }

    /** To qBittorrent, {@code all} means every torrent and {@code |} starts another. */
    private static String checked(String hash) throws ServiceException {
        if (!HASH.matcher(hash).matches()) {
            throw new ServiceException(Kind.REJECTED, "not sent: a torrent's hash must be hexadecimal");
        }
        return hash.toLowerCase(Locale.ROOT);
    }

    private static String tagList(List<String> tags) throws ServiceException {
        if (tags.stream().anyMatch(tag -> tag.isBlank() || tag.contains(","))) {
            throw new ServiceException(Kind.REJECTED, "not sent: a tag can be neither blank nor hold a comma");
        }
        return joined(tags, ",");
    }

    /** To qBittorrent, no hashes means every torrent, and no tags every tag. */
    private static String joined(Collection<?> values, String separator) throws ServiceException {
        if (values.isEmpty()) {
            throw new ServiceException(Kind.REJECTED, "not sent: the list of torrents, tags or files is empty");
        }
        return values.stream().map(String::valueOf).collect(Collectors.joining(separator));
    }

    /** Builds a {@link QbitClient}. With neither a login nor a key, it relies on qBittorrent's bypass. */
    public static final class Builder {
        private final String baseUrl;
        private final Session.Secrets secrets = new Session.Secrets();
        private String name = "";
        private Duration timeout = Duration.ofSeconds(30);
        private @Nullable OkHttpClient httpClient;
        private @Nullable Path refusalFolder;
        private InstantSource clock = InstantSource.system();

        private Builder(String baseUrl) {
            this.baseUrl = baseUrl;
        }

        /** Sets the name by which the ledger and the user know it. */
        public Builder name(String name) {
            this.name = name;
            return this;
        }

        /** Sets the Web UI's login. */
        public Builder login(String username, String password) {
            secrets.username = username;
            secrets.password = password;
            return this;
        }

        /**
         * Sets the API key of qBittorrent 5.2 and later. It wins over the login and over the URL's credentials.
         *
         * @throws IllegalArgumentException if it is empty or cannot be sent in a header
         */
        public Builder apiKey(String apiKey) {
            secrets.apiKey = Http.checkKey(apiKey);
            return this;
        }

        /** Sets how long a request may take, from connecting to its reply's last byte. The default is 30 seconds. */
        public Builder timeout(Duration timeout) {
            this.timeout = timeout;
            return this;
        }

        /**
         * Sets the client whose TLS, proxy and interceptors to use. Its timeouts, redirects, retries, authenticator,
         * cookies and cache are not used.
         */
        public Builder httpClient(OkHttpClient httpClient) {
            this.httpClient = httpClient;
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
