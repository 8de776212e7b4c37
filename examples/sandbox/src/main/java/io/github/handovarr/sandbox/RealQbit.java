package io.github.handovarr.sandbox;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.opentest4j.TestAbortedException;

/** The real qbittorrent-nox from the PATH, on free loopback ports and a profile that is deleted on closing. */
public final class RealQbit implements Qbit {
    private static final int UPLOAD_BATCH = 500;

    private final QbitProcess process = new QbitProcess();
    private final QbitDriver driver = new QbitDriver(url(), USERNAME, PASSWORD);
    private final SandboxTracker tracker = SandboxTracker.start();
    private final List<Runnable> cleanUps = new CopyOnWriteArrayList<>();

    private RealQbit() {}

    /** Starts it empty, after {@link #assumeInstalled}. */
    public static RealQbit start() {
        assumeInstalled();
        var qbit = launchOnFreePorts(3);
        // States lag by this interval, which is 1.5 s by default.
        qbit.driver.change("app/setPreferences", "json", "{\"refresh_interval\":200}");
        return qbit;
    }

    /** Another process can take a port between the look at it and the program's start. */
    private static RealQbit launchOnFreePorts(int attempts) {
        var qbit = new RealQbit();
        try {
            qbit.launch();
            return qbit;
        } catch (IllegalStateException e) {
            qbit.close();
            if (attempts == 1 || !String.valueOf(e.getMessage()).contains("Unable to bind")) {
                throw e;
            }
            return launchOnFreePorts(attempts - 1);
        }
    }

    /** Without the program, skips the calling test with a line that says why; with {@code CI=true}, fails it. */
    public static void assumeInstalled() {
        if (!QbitProcess.isInstalled(QbitProcess.PROGRAM)) {
            var missing = missing(System.getenv().getOrDefault("CI", ""));
            System.err.println(missing.getMessage());
            throw missing;
        }
    }

    static RuntimeException missing(String ci) {
        String problem = QbitProcess.PROGRAM + " is not on the PATH (on Debian: apt-get install qbittorrent-nox)";
        return Boolean.parseBoolean(ci)
                ? new IllegalStateException(problem + ", and CI=true requires it")
                : Skip.because("Skipping a test against the real qBittorrent: " + problem);
    }

    /** A class of its own, so that callers outside a test need no test library. */
    static final class Skip {
        static RuntimeException because(String reason) {
            return new TestAbortedException(reason);
        }
    }

    @Override
    public String url() {
        return "http://127.0.0.1:" + process.webPort;
    }

    /** The tracker of its private torrents, which at first accepts every announce. */
    public SandboxTracker tracker() {
        return tracker;
    }

    /** Where it keeps the torrents' data. */
    public Path savePath() {
        return process.profile.resolve("qBittorrent/downloads");
    }

    /** Starts a server in front of it that has a request log and faults. Give the product that server's URL. */
    public Server proxy() {
        var proxy = new Proxy(url());
        proxy.listen();
        cleanUps.add(proxy::close);
        return proxy;
    }

    /** Starts it again after {@link #stop} or {@link #kill}, on the same port. */
    public void launch() {
        process.launch(() -> {
            try {
                // Version 5 answers for a while before it listens for peers, and says that it is disconnected.
                var transfer = driver.get("transfer/info");
                return transfer.status() == 200
                        && !transfer.json().path("connection_status").asText().equals("disconnected");
            } catch (UncheckedIOException notYet) {
                return false;
            }
        });
    }

    /** Ends it with SIGTERM. */
    public void stop() {
        process.end(Process::destroy);
    }

    /** Ends it with SIGKILL, which can lose its latest changes. */
    public void kill() {
        process.end(Process::destroyForcibly);
    }

    @Override
    public void restart() {
        restart(false);
    }

    @Override
    public void restartWithoutResumeStore() {
        restart(true);
    }

    private void restart(boolean storeAway) {
        stop();
        process.moveResumeStore(storeAway);
        launch();
        Await.until(
                "the torrents to resume",
                () -> torrents().stream().noneMatch(torrent -> torrent.state().startsWith("checking")));
    }

    /**
     * Gives a hybrid magnet its metadata, from a second real qBittorrent that seeds it on loopback, and returns it
     * under its new id. The seeder has no data, so the torrent stays unfinished.
     */
    public Torrent receiveMetadata(Release hybridMagnet) {
        var file = fileOf(hybridMagnet);
        try (var seeder = start()) {
            seeder.driver.upload(List.of(file), Map.of());
            seeder.awaitStates(Map.of(file.id, "stalledDL"));
            Await.until("the metadata of " + hybridMagnet.title, () -> {
                driver.post(
                        "torrents/addPeers", "hashes", file.v1Hash, "peers", "127.0.0.1:" + seeder.process.peerPort);
                return has(file.id);
            });
        }
        return find(file.id).orElseThrow();
    }

    /** Puts an unfinished release's data in place, and waits until it seeds. */
    public void complete(Release release) {
        var file = fileOf(release);
        file.writeData(savePath());
        driver.change("torrents/recheck", "hashes", file.id);
        awaitStates(Map.of(file.id, "stalledUP"));
    }

    @Override
    public List<Torrent> add(List<Release> releases, String category) {
        var states = new HashMap<String, String>();
        var ids = new ArrayList<String>();
        var uploads = new LinkedHashMap<Map<String, String>, List<TorrentFile>>();
        for (var release : releases) {
            String state = release.state.isEmpty() ? "stalledDL" : release.state;
            String tags = String.join(",", release.tags);
            var file = fileOf(release);
            String id = file.id;
            switch (state) {
                case "metaDL" -> {
                    id = release.hash.isEmpty() ? file.v1Hash : release.hash;
                    driver.change(
                            "torrents/add",
                            "category",
                            category,
                            "tags",
                            tags,
                            "urls",
                            "magnet:?xt=urn:btih:" + id
                                    + TorrentFile.magnetSuffix(release.title, trackerOf(release, tracker)));
                }
                case "stalledDL", "stalledUP", "missingFiles" -> {
                    if (state.equals("stalledUP")) {
                        file.writeData(savePath());
                    }
                    var fields = new TreeMap<>(Map.of(
                            "category",
                            category,
                            "tags",
                            tags,
                            "skip_checking",
                            Boolean.toString(!state.equals("stalledDL"))));
                    uploads.computeIfAbsent(fields, key -> new ArrayList<>()).add(file);
                }
                default ->
                    throw new IllegalArgumentException("The real qBittorrent cannot be given the state " + state);
            }
            ids.add(id);
            states.put(id, state);
        }
        uploads.forEach((fields, files) -> {
            for (int from = 0; from < files.size(); from += UPLOAD_BATCH) {
                driver.upload(files.subList(from, Math.min(from + UPLOAD_BATCH, files.size())), fields);
            }
        });
        var added = awaitStates(states);
        return ids.stream().map(id -> requireNonNull(added.get(id))).toList();
    }

    private Map<String, Torrent> awaitStates(Map<String, String> states) {
        var reached = new HashMap<String, Torrent>();
        var pending = new TreeSet<>(states.keySet());
        Await.until("the states " + new TreeSet<>(states.values()), () -> {
            if (!pending.isEmpty()) {
                driver.post("torrents/info", "hashes", String.join("|", pending))
                        .json()
                        .valueStream()
                        .map(Torrent::of)
                        .filter(torrent -> torrent.state().equals(states.get(torrent.hash())))
                        .forEach(torrent -> reached.put(torrent.hash(), torrent));
                pending.removeAll(reached.keySet());
            }
            return pending.isEmpty();
        });
        return reached;
    }

    private TorrentFile fileOf(Release release) {
        return new TorrentFile(release, trackerOf(release, tracker));
    }

    /** A private torrent announces to this tracker, unless it names another. */
    static String trackerOf(Release release, SandboxTracker tracker) {
        if (!release.tracker.isEmpty()
                && !"127.0.0.1".equals(URI.create(release.tracker).getHost())) {
            throw new IllegalArgumentException("A real client may announce only to 127.0.0.1, not " + release.tracker);
        }
        if (release.tracker.isEmpty() && release.hasPasskey) {
            return tracker.announceUrl() + "?passkey=secret-passkey";
        }
        return release.tracker.isEmpty() && release.isPrivate ? tracker.announceUrl() : release.tracker;
    }

    @Override
    public QbitDriver driver() {
        return driver;
    }

    @Override
    public boolean isReachable() {
        return process.isRunning();
    }

    @Override
    public List<Torrent> torrents() {
        return driver.torrents();
    }

    @Override
    public void delete(String hash) {
        driver.change("torrents/delete", "hashes", hash, "deleteFiles", "true");
    }

    @Override
    public void setCategory(String hash, String category) {
        driver.post("torrents/createCategory", "category", category);
        driver.change("torrents/setCategory", "hashes", hash, "category", category);
    }

    @Override
    public void addTags(String hash, String... tags) {
        driver.change("torrents/addTags", "hashes", hash, "tags", String.join(",", tags));
    }

    @Override
    public void removeTags(String hash, String... tags) {
        driver.change("torrents/removeTags", "hashes", hash, "tags", String.join(",", tags));
    }

    @Override
    public Map<String, Integer> filePriorities(String hash) {
        return QbitDriver.priorities(driver.get("torrents/files", "hash", hash).json());
    }

    @Override
    public void close() {
        cleanUps.forEach(Runnable::run);
        cleanUps.clear();
        process.close();
        tracker.close();
    }
}
