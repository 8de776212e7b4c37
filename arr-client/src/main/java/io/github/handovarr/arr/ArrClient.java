package io.github.handovarr.arr;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.http.ConnectionOptions;
import io.github.handovarr.http.Http;
import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.ItemPage;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.ReleaseSearch;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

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
    /** Each row also becomes a part of the ledger, and so costs far more than what is kept of the reply. */
    private static final int MOST_ROWS = 50_000;

    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private final Service service;
    private final Session session;
    private final ArrApi api;

    private ArrClient(Builder builder) {
        Http http = new Http(builder.baseUrl);
        service = http.service(builder.type, builder);
        session = new Session(builder.type, http, Http.checkKey(builder.apiKey), builder);
        api = session.api;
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
        return session.read(api.downloadClients()).stream()
                .map(Provider::downloadClient)
                .toList();
    }

    @Override
    public String category(String downloadClient) throws ServiceException {
        return session.read(api.downloadClients()).stream()
                .filter(provider -> provider.name().equals(downloadClient))
                .findFirst()
                .flatMap(Provider::category)
                .orElseThrow(() -> new ServiceException(
                        ServiceException.Kind.NOT_FOUND,
                        "it has no download client of that name with a category setting"));
    }

    /** Reads its indexers, also the disabled ones. */
    public List<Indexer> indexers() throws ServiceException {
        return session.read(api.indexers()).stream().map(Provider::indexer).toList();
    }

    /** Reads the paths of its root folders, as the *arr sees them. */
    public List<String> rootFolders() throws ServiceException {
        return session.read(api.rootFolders()).stream()
                .map(ArrApi.RootFolder::path)
                .toList();
    }

    /** Reads every series, movie, artist or author. */
    public List<Parent> parents() throws ServiceException {
        return session.read(api.parents(session.app().parent()));
    }

    /** Has the *arr refresh one series, movie, artist or author, and scan its folder. It does not wait for that. */
    public void refreshParent(long parentId) throws ServiceException {
        if (parentId <= 0) {
            throw new ServiceException(Kind.REJECTED, "not sent: without an id, the whole library would be refreshed");
        }
        App app = session.app();
        post(
                app.refreshCommand(),
                app.refreshField(),
                app.refreshField().endsWith("Ids") ? List.of(parentId) : parentId);
    }

    @Override
    public List<QueueRow> queue(boolean withMonitored) throws ServiceException {
        App app = session.app();
        Map<String, Boolean> flags = new TreeMap<>(Map.of(app.unknownItemsFlag(), true));
        if (withMonitored) {
            flags.put(app.embedItemFlag(), true);
        }
        Map<String, String> shared = new HashMap<>();
        List<QueueRow> rows = new ArrayList<>();
        Page.stream(session.read(api.queue(flags)), (entry, bytes) -> {
            if (rows.size() == MOST_ROWS) {
                throw new ServiceException(
                        Kind.BAD_ANSWER, "the reply is over a limit: the queue has more than 50,000 rows");
            }
            rows.add(entry.row(app, text -> shared.computeIfAbsent(text, same -> same)));
            return bytes;
        });
        return rows;
    }

    @Override
    public List<HistoryRow> history(String downloadId) throws ServiceException {
        if (downloadId.isBlank()) {
            throw new ServiceException(Kind.REJECTED, "not sent: without a downloadId, all history would be read");
        }
        return history(Map.of("downloadId", downloadId), row -> row.downloadId().equals(downloadId));
    }

    @Override
    public List<HistoryRow> itemHistory(long itemId) throws ServiceException {
        App app = session.app();
        return history(
                Map.of(app.item() + (app.itemsHaveParents() ? "Id" : "Ids"), itemId), row -> row.itemId() == itemId);
    }

    @Override
    public Optional<List<HistoryRow>> newestImports(int count) throws ServiceException {
        return Optional.of(session.read(api.newestHistory(count, session.app().importEvents())).first(count).stream()
                .map(HistoryRecord::row)
                .toList());
    }

    @Override
    public List<HistoryRow> historySince(Instant date) throws ServiceException {
        return session.read(api.historySince(date.truncatedTo(ChronoUnit.SECONDS))).stream()
                .map(HistoryRecord::row)
                .toList();
    }

    /** The rows are filtered here as well, since an app ignores a filter that it lacks. */
    private List<HistoryRow> history(Map<String, Object> filter, Predicate<HistoryRecord> test)
            throws ServiceException {
        return session.read(api.history(filter)).whole().stream()
                .filter(test)
                .map(HistoryRecord::row)
                .toList();
    }

    @Override
    public List<BlocklistEntry> blocklist(long parentId) throws ServiceException {
        App app = session.app();
        Map<String, Long> filter = app.filtersBlocklist() ? Map.of(app.parent() + "Ids", parentId) : Map.of();
        return session.read(api.blocklist(filter)).whole().stream()
                .filter(entry -> entry.parentId() == parentId)
                .map(entry -> new BlocklistEntry(entry.sourceTitle(), entry.date()))
                .toList();
    }

    @Override
    public Redownload redownload() throws ServiceException {
        ArrApi.DownloadSettings settings = session.read(api.downloadSettings());
        return new Redownload(
                settings.autoRedownloadFailed(),
                settings.autoRedownloadFailedFromInteractiveSearch().orElse(true));
    }

    @Override
    public List<Item> items(List<Long> itemIds) throws ServiceException {
        return new ItemReader(session).items(itemIds);
    }

    @Override
    public List<Item> itemStates(List<Long> itemIds) throws ServiceException {
        return new ItemReader(session).states(itemIds);
    }

    /** It waits for up to ten minutes for each search, whatever the timeout is. */
    @Override
    public ReleaseSearch releases(String downloadId, List<Long> itemIds) throws ServiceException {
        if (downloadId.isBlank()) {
            throw new ServiceException(Kind.REJECTED, "not sent: without a downloadId, all history would be read");
        }
        return new ReleaseFinder(session).find(downloadId, itemIds);
    }

    @Override
    public List<Item> wanted(Wanted list) throws ServiceException {
        return new ItemReader(session).wanted(list);
    }

    @Override
    public ItemPage wantedPage(Wanted list, int page, int size) throws ServiceException {
        return new ItemReader(session).wantedPage(list, page, size);
    }

    @Override
    public void refreshQueue() throws ServiceException {
        ArrApi.Progress command = session.read(api.start(named("RefreshMonitoredDownloads")));
        long id = command.id();
        long start = System.nanoTime();
        long pause = FIRST_PAUSE_MILLIS;
        try {
            while (command.status().matches("(?i)queued|started") && System.nanoTime() - start < PATIENCE.toNanos()) {
                Thread.sleep(pause);
                pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
                command = session.read(api.progress(id));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ServiceException ignored) {
            // The command was accepted, and the next read of the queue shows what came of it.
        }
    }

    @Override
    public void removeRow(long rowId, boolean blocklist) throws ServiceException {
        session.write(api.deleteRow(rowId, true, blocklist, false));
    }

    @Override
    public void removeRowWithoutSearch(long rowId) throws ServiceException {
        session.write(api.deleteRow(rowId, true, true, true));
    }

    @Override
    public void ignoreRow(long rowId) throws ServiceException {
        session.write(api.deleteRow(rowId, false, false, false));
    }

    @Override
    public void markFailed(long historyId) throws ServiceException {
        session.write(api.markFailed(historyId));
    }

    @Override
    public void search(List<Long> itemIds) throws ServiceException {
        if (itemIds.isEmpty()) {
            throw new ServiceException(Kind.REJECTED, "not sent: there is no item to search for");
        }
        App app = session.app();
        try {
            post(
                    app.searchCommand(),
                    app.item() + "Ids",
                    itemIds.stream().distinct().toList());
        } catch (ServiceException e) {
            // An error, such as that of a busy database, nearly always means no search, and a second one does no harm.
            throw e.kind() == Kind.BAD_ANSWER ? new ServiceException(Kind.REJECTED, String.valueOf(e.getMessage())) : e;
        }
    }

    private void post(String name, String field, Object ids) throws ServiceException {
        session.write(api.post(named(name).putPOJO(field, ids)));
    }

    private static ObjectNode named(String name) {
        return JsonNodeFactory.instance.objectNode().put("name", name);
    }

    /** Builds an {@link ArrClient}. */
    public static final class Builder extends ConnectionOptions<Builder> {
        private final ServiceType type;
        private final String baseUrl;
        private final String apiKey;

        private Builder(ServiceType type, String baseUrl, String apiKey) {
            this.type = type;
            this.baseUrl = baseUrl;
            this.apiKey = apiKey;
        }

        @Override
        protected Builder self() {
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
