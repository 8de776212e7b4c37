package io.github.handovarr.arr;

import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/**
 * A client for Sonarr, Radarr, Lidarr, Readarr and Whisparr 2 and 3. It is safe to share between threads.
 *
 * <pre>{@code
 * var sonarr = ArrClient.builder(ServiceType.SONARR, "http://localhost:8989", apiKey).build();
 * sonarr.queue(false).forEach(row -> System.out.println(row.title()));
 * }</pre>
 *
 * <p>Its first call asks which app answers, and every call but {@link #status()} fails if that is another type.
 */
public final class ArrClient implements ArrPort {
    private final Service service;
    private final Session session;
    private final Commands commands;

    private ArrClient(Builder builder) {
        Http http = new Http(builder.baseUrl);
        service = new Service(builder.type, builder.name, http.url());
        session = new Session(builder.type, http, Http.checkKey(builder.apiKey), builder.httpClient, builder.timeout);
        commands = new Commands(session);
    }

    /** Starts a client for this URL, whose {@code user:password@}, if any, is sent as Basic and never shown. */
    public static Builder builder(ServiceType type, String baseUrl, String apiKey) {
        return new Builder(type, baseUrl, apiKey);
    }

    @Override
    public Service service() {
        return service;
    }

    /** Reads what the app says about itself, whichever type it is. */
    public SystemStatus status() throws ServiceException {
        return session.status();
    }

    /** Reads its download clients, also the disabled ones. */
    public List<DownloadClient> downloadClients() throws ServiceException {
        return session.get("downloadclient", DownloadClient::read);
    }

    /** Reads its indexers, also the disabled ones. */
    public List<Indexer> indexers() throws ServiceException {
        return session.get("indexer", Indexer::read);
    }

    /** Reads the paths of its root folders, as the *arr sees them. */
    public List<String> rootFolders() throws ServiceException {
        return session.get("rootfolder", json -> json.list(Set.of("path"), row -> row.require("path", String.class)));
    }

    /** Reads every series, movie, artist or author. */
    public List<Parent> parents() throws ServiceException {
        return session.get(
                session.app().parent,
                json -> json.list(Set.of("id", "path"), row -> new Parent(row.id(), row.text("path"))));
    }

    /** Has the *arr refresh one series, movie, artist or author, and scan its folder. It does not wait for that. */
    public void refreshParent(long parentId) throws ServiceException {
        commands.refreshParent(parentId);
    }

    @Override
    public List<QueueRow> queue(boolean withMonitored) throws ServiceException {
        return QueueReader.read(session, withMonitored);
    }

    @Override
    public List<HistoryRow> history(String downloadId) throws ServiceException {
        if (downloadId.isBlank()) {
            throw new ServiceException(Kind.REJECTED, "not sent: without a downloadId, all history would be read");
        }
        return HistoryReader.history(session, downloadId);
    }

    @Override
    public List<HistoryRow> itemHistory(long itemId) throws ServiceException {
        return HistoryReader.itemHistory(session, itemId);
    }

    @Override
    public List<BlocklistEntry> blocklist(long parentId) throws ServiceException {
        return HistoryReader.blocklist(session, parentId);
    }

    @Override
    public Redownload redownload() throws ServiceException {
        String automatic = "autoRedownloadFailed";
        String interactive = "autoRedownloadFailedFromInteractiveSearch";
        Fields config = session.get("config/downloadclient", json -> json.object(Set.of(automatic, interactive)));
        // An app from before the second setting treats all grabs alike.
        return new Redownload(
                config.require(automatic, Boolean.class),
                config.find(interactive, Boolean.class).orElse(true));
    }

    @Override
    public List<Item> items(List<Long> itemIds) throws ServiceException {
        return new ItemReader(session).items(itemIds);
    }

    @Override
    public List<Item> wanted(Wanted list) throws ServiceException {
        return new ItemReader(session).wanted(list);
    }

    @Override
    public void refreshQueue() throws ServiceException {
        commands.refreshQueue();
    }

    @Override
    public void removeRow(long rowId, boolean blocklist) throws ServiceException {
        session.write(api -> api.deleteRow(rowId, true, blocklist));
    }

    @Override
    public void ignoreRow(long rowId) throws ServiceException {
        session.write(api -> api.deleteRow(rowId, false, false));
    }

    @Override
    public void markFailed(long historyId) throws ServiceException {
        session.write(api -> api.markFailed(historyId));
    }

    @Override
    public void search(List<Long> itemIds) throws ServiceException {
        commands.search(itemIds);
    }

    /** Builds an {@link ArrClient}. */
    public static final class Builder {
        private final ServiceType type;
        private final String baseUrl;
        private final String apiKey;
        private String name = "";
        private Duration timeout = Duration.ofSeconds(30);
        private @Nullable OkHttpClient httpClient;

        private Builder(ServiceType type, String baseUrl, String apiKey) {
            this.type = type;
            this.baseUrl = baseUrl;
            this.apiKey = apiKey;
        }

        /** Sets the name by which the ledger and the user know it. */
        public Builder name(String name) {
            this.name = name;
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
         * Builds it, and makes no request.
         *
         * @throws IllegalArgumentException if the type is not an *arr, or the URL, the key or the timeout is unusable
         */
        public ArrClient build() {
            return new ArrClient(this);
        }
    }
}
