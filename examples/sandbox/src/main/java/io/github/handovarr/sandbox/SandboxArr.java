package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Supplier;

/**
 * A stand-in Sonarr, Radarr, Lidarr, Readarr or Whisparr. Its queue is a snapshot: a change in a client shows only
 * after {@link #refresh} or the {@code RefreshMonitoredDownloads} command. A complete download waits in {@code
 * importPending} until the test imports it, or fails its import.
 */
public final class SandboxArr extends Server {
    private final ArrState arr;
    private final ArrApi api;

    private SandboxArr(App app) {
        arr = new ArrState(app);
        api = new ArrApi(arr);
    }

    /** Starts with an empty library, following these clients as {@code qBittorrent}, {@code qBittorrent 2} and so on. */
    public static SandboxArr start(App app, DownloadClient... qbits) {
        var server = new SandboxArr(app);
        for (int i = 0; i < qbits.length; i++) {
            server.follow(i == 0 ? "qBittorrent" : "qBittorrent " + (i + 1), qbits[i]);
        }
        server.listen();
        return server;
    }

    /** Which app it plays. */
    public App app() {
        return arr.app;
    }

    /** The address to configure, with the URL base if one is set. */
    @Override
    public String url() {
        return super.url() + arr.settings.urlBase;
    }

    /** The key to configure. */
    public String apiKey() {
        return arr.settings.apiKey;
    }

    /** Its settings and quirks. */
    public ArrSettings settings() {
        return arr.settings;
    }

    /** Follows one more qBittorrent, or a real Transmission or Deluge. */
    public ClientEntry follow(String name, DownloadClient client) {
        return addClient(name, client instanceof RealDaemon daemon ? daemon.implementation() : "QBittorrent", client);
    }

    /**
     * Follows a usenet client, which {@link Release#client} then names. Its downloads take qBittorrent's state names,
     * and {@code failed}.
     */
    public ClientEntry followUsenet(String name) {
        return addClient(name, "Sabnzbd", new OtherClient(true));
    }

    /** Follows a torrent client that is not qBittorrent. Its downloads take the same states as usenet's. */
    public ClientEntry followTransmission(String name) {
        return addClient(name, "Transmission", new OtherClient(false));
    }

    /** Follows a Deluge, which differs from Transmission only in saying that no time is left when it cannot tell. */
    public ClientEntry followDeluge(String name) {
        return addClient(name, "Deluge", new OtherClient(false));
    }

    /** Follows an rTorrent, for which Handovarr has no client. */
    public ClientEntry followRtorrent(String name) {
        return addClient(name, "RTorrent", new OtherClient(false));
    }

    /** The settings of its first download client. */
    public ClientEntry client() {
        return client("");
    }

    /** The settings of this download client. */
    public ClientEntry client(String name) {
        return arr.get(() -> arr.client(name));
    }

    /** Adds a series, artist or author with this many missing items, or a movie. */
    public Parent addParent(String title, int items) {
        return arr.get(() -> arr.library.add(title, items));
    }

    /** Adds one missing item, with a parent of its own. */
    public Item addItem(String title) {
        return addParent(title, 1).items.get(0);
    }

    /** Deletes a parent with its history and blocklist. Its downloads become unknown items at the next refresh. */
    public void deleteParent(Parent parent) {
        arr.change(() -> {
            arr.library.delete(parent);
            arr.history.forget(row -> row.parentId() == parent.id());
            arr.history.blocklist.removeIf(entry -> entry.parentId() == parent.id());
        });
    }

    /** Grabs a public, stalled torrent. */
    public Download grab(String title) {
        return grab(Release.of(title));
    }

    /**
     * Adds the release to its client, records the grab and shows its queue rows. It is for the given items, or else
     * for those of an earlier grab of this title, or else for new ones under a new parent. If the client has the
     * torrent already, as when two *arr share one, it stays as it is.
     */
    public Download grab(Release release, Item... items) {
        return items.length == 0
                ? grabAll(List.of(release)).get(0)
                : show(() -> arr.grab(List.of(release), any -> List.of(items))).get(0);
    }

    /** Grabs many releases at once, which is much quicker with the real qBittorrent. */
    public List<Download> grabAll(List<Release> releases) {
        return show(() -> arr.grab(releases, arr.library::itemsFor));
    }

    /** Adds a torrent to the *arr's category by hand. It has no grab and no parent: an unknown item. */
    public Download addUnknown(Release release) {
        return show(() -> arr.add(List.of(release), any -> List.of())).get(0);
    }

    /** Adds a torrent to the *arr's category by hand, under a name that it matches. It has items, but no grab. */
    public Download addByHand(Release release) {
        return show(() -> arr.add(List.of(release), arr.library::itemsFor)).get(0);
    }

    /** Adds a pending release, whose status is {@code delay} or {@code downloadClientUnavailable}. */
    public QueueRow addPending(String title, String status) {
        return arr.get(() -> arr.queue.addPending(title, status, addItem(title)).view());
    }

    /** Reads the clients afresh, as the real app does every minute or so. */
    public void refresh() {
        arr.change(arr.queue::refresh);
    }

    /** Restarts it: the queue is empty until the next refresh, and queued commands are lost. */
    public void restart() {
        arr.change(() -> {
            arr.queue.restart();
            arr.commands.restart();
            arr.started = arr.settings.now();
        });
    }

    /** Runs the commands that {@link ArrSettings#holdCommands} has kept waiting. */
    public void runCommands() {
        arr.change(arr.commands::runWaiting);
    }

    /** The queue snapshot, unknown items included. */
    public List<QueueRow> queue() {
        return arr.get(
                () -> arr.queue.rows().stream().map(DownloadQueue.Row::view).toList());
    }

    /** All of history, oldest first. */
    public List<HistoryRow> history() {
        return arr.get(() -> List.copyOf(arr.history.rows.values()));
    }

    /** The history rows of one event, such as {@code downloadFailed}, oldest first. */
    public List<HistoryRow> history(String event) {
        return history().stream().filter(row -> row.event().equals(event)).toList();
    }

    /** The blocklist, oldest first. */
    public List<BlocklistEntry> blocklist() {
        return arr.get(() -> List.copyOf(arr.history.blocklist));
    }

    /** The searches that have run, posted or automatic, oldest first. */
    public List<Search> searches() {
        return arr.get(() -> List.copyOf(arr.commands.searches));
    }

    /** The bodies of the commands that were posted, oldest first. */
    public List<JsonNode> commands() {
        return arr.get(arr.commands::posted);
    }

    /** Calls its API as a client would, such as {@code call("GET", "queue?pageSize=50", "")}. The call is logged. */
    public Http.Answer call(String method, String endpoint, String jsonBody) {
        return Http.send(
                method,
                url() + app().prefix() + "/" + endpoint,
                jsonBody,
                "X-Api-Key",
                apiKey(),
                "Content-Type",
                "application/json");
    }

    @Override
    Reply handle(Request request) {
        return api.handle(request);
    }

    private ClientEntry addClient(String name, String implementation, DownloadClient client) {
        return arr.get(() -> {
            var entry =
                    new ClientEntry(arr.clients.size() + 1, name, implementation, client, arr.app.defaultCategory());
            arr.clients.add(entry);
            return entry;
        });
    }

    private List<Download> show(Supplier<List<Download>> adding) {
        return arr.get(() -> {
            var downloads = adding.get();
            downloads.forEach(download -> arr.queue.track(download.client, download.added));
            return downloads;
        });
    }
}
