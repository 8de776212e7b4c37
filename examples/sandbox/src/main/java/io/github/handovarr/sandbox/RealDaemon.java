package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A real Transmission or Deluge from the PATH, on free loopback ports and a profile that is deleted on closing. Its
 * torrents take qBittorrent's state names. Both programs can contact the internet as they start, so they start only
 * in a Java that has no other network than loopback, such as {@code .ci/loopback-only/bin/java}.
 */
public abstract class RealDaemon implements DownloadClient, AutoCloseable {
    final Path profile;
    final int webPort = QbitProcess.freePort();
    final int peerPort = QbitProcess.freePort();

    /** What an *arr would show of each torrent, as of the last listing. */
    final Map<String, ClientStatus> statuses = new ConcurrentHashMap<>();

    private final Map<String, Process> processes = new ConcurrentHashMap<>();
    private final SandboxTracker tracker = SandboxTracker.start();
    private final List<Server> proxies = new CopyOnWriteArrayList<>();
    private final Thread reaper = new Thread(this::discard);

    RealDaemon() {
        try {
            profile = Files.createTempDirectory("handovarr-daemon");
            Files.createDirectory(savePath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    /** Unless the programs can run safely, skips the calling test with a line that says why; with {@code CI=true}, fails it. */
    static void assumeUsable(String... programs) {
        for (String program : programs) {
            if (!QbitProcess.isInstalled(program)) {
                throw unusable(program + " is not on the PATH (on Debian: apt-get install " + program + ")");
            }
        }
        try {
            for (var network : NetworkInterface.networkInterfaces().toList()) {
                if (network.isUp() && !network.isLoopback()) {
                    throw unusable(programs[0] + " needs a network namespace with only loopback, from unshare and ip");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static RuntimeException unusable(String problem) {
        var failure = Boolean.parseBoolean(System.getenv("CI"))
                ? new IllegalStateException(problem + ", and CI=true requires it")
                : RealQbit.Skip.because("Skipping a test against a real client: " + problem);
        System.err.println(failure.getMessage());
        return failure;
    }

    /** Starts what is not running, on the same ports, and waits until it has loaded its torrents. */
    public abstract void launch();

    /** Its name in an *arr's list of implementations. */
    abstract String implementation();

    /** Returns the folder of this category's torrents. */
    abstract Path folder(String category);

    abstract void addFile(TorrentFile file, Release release, String category);

    abstract void addMagnet(String link, Release release, String category);

    @Override
    public final String url() {
        return "http://127.0.0.1:" + webPort;
    }

    /** The tracker of its private torrents, which at first accepts every announce. */
    public final SandboxTracker tracker() {
        return tracker;
    }

    /** Where it keeps the torrents' data. */
    public final Path savePath() {
        return profile.resolve("downloads");
    }

    /** Starts a server in front of it that has a request log and faults. Give the product that server's URL. */
    public final Server proxy() {
        var proxy = new Proxy(url());
        proxy.listen();
        proxies.add(proxy);
        return proxy;
    }

    /** The torrent with this hash. */
    public final Optional<Torrent> find(String hash) {
        return torrents().stream().filter(torrent -> torrent.isKnownAs(hash)).findFirst();
    }

    /** Ends the daemon with SIGTERM. Deluge's web server stays. */
    public final void stop() {
        end(daemon(), Process::destroy);
    }

    /** Ends the daemon with SIGKILL, which can lose its latest changes. */
    public final void kill() {
        end(daemon(), Process::destroyForcibly);
    }

    /** Restarts the daemon cleanly. */
    public final void restart() {
        stop();
        launch();
    }

    @Override
    public final boolean isReachable() {
        return isRunning(daemon());
    }

    /** Adds a torrent that no *arr knows: it has no category. */
    public final Torrent add(Release release) {
        return add(List.of(release), "").get(0);
    }

    @Override
    public final List<Torrent> add(List<Release> releases, String category) {
        var states = new LinkedHashMap<String, String>();
        var lost = new HashMap<String, Path>();
        var magnets = new ArrayList<Runnable>();
        var hashes = new ArrayList<String>();
        for (var release : releases) {
            String announce = RealQbit.trackerOf(release, tracker);
            var file = new TorrentFile(release, announce);
            String state = release.state.isEmpty() ? "stalledDL" : release.state;
            hashes.add(file.v1Hash);
            switch (state) {
                case "metaDL" ->
                    magnets.add(() -> {
                        String suffix = TorrentFile.magnetSuffix(release.title, announce);
                        addMagnet("magnet:?xt=urn:btih:" + file.v1Hash + suffix, release, category);
                        states.put(file.v1Hash, state);
                    });
                case "stalledDL" -> {
                    addFile(file, release, category);
                    states.put(file.v1Hash, state);
                }
                case "stalledUP", "missingFiles" -> {
                    file.writeData(folder(category));
                    addFile(file, release, category);
                    states.put(file.v1Hash, "stalledUP");
                    if (state.equals("missingFiles")) {
                        lost.put(file.v1Hash, folder(category).resolve(release.title));
                    }
                }
                default -> throw new IllegalArgumentException("A real client cannot be given the state " + state);
            }
        }
        if (!lost.isEmpty()) {
            await(states);
            loseData(lost.values());
            lost.keySet().forEach(hash -> states.put(hash, "missingFiles"));
        }
        // They come last, since Deluge 2.0.3 drops them in a restart.
        magnets.forEach(Runnable::run);
        var added = await(states);
        return hashes.stream().map(hash -> requireNonNull(added.get(hash))).toList();
    }

    /** Only a start makes either program notice. */
    private void loseData(Iterable<Path> contents) {
        stop();
        contents.forEach(RealDaemon::deleteTree);
        launch();
    }

    final Map<String, Torrent> await(Map<String, String> states) {
        var reached = new HashMap<String, Torrent>();
        Await.until("the states " + states.values().stream().distinct().toList(), () -> {
            torrents().stream()
                    .filter(torrent -> torrent.state().equals(states.get(torrent.hash())))
                    .forEach(torrent -> reached.put(torrent.hash(), torrent));
            return reached.size() == states.size();
        });
        return reached;
    }

    /** The program that holds the torrents. */
    abstract String daemon();

    /** Copies a profile that is a resource, with alternating texts and their replacements. */
    final void configure(String resource, String file, Object... replacements) {
        try (var in = requireNonNull(RealDaemon.class.getResourceAsStream(resource))) {
            String text = new String(in.readAllBytes(), UTF_8);
            for (int i = 0; i < replacements.length; i += 2) {
                text = text.replace(replacements[i].toString(), replacements[i + 1].toString());
            }
            write(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    final void write(String file, String text) {
        try {
            Files.writeString(profile.resolve(file), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts a program unless it runs, and waits until it is ready. Until then, asking may fail. */
    final void run(BooleanSupplier ready, String... command) {
        String program = command[0];
        if (isRunning(program)) {
            return;
        }
        var output = profile.resolve(program + ".txt");
        try {
            var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
            builder.environment()
                    .put("PYTHON_EGG_CACHE", profile.resolve("eggs").toString());
            processes.put(program, builder.start());
            Await.until(program + " to be ready", () -> {
                try {
                    return !isRunning(program) || ready.getAsBoolean();
                } catch (UncheckedIOException notYet) {
                    return false;
                }
            });
            if (!isRunning(program)) {
                throw new IllegalStateException(program + " ended at start-up: " + Files.readString(output));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isRunning(String program) {
        var process = processes.get(program);
        return process != null && process.isAlive();
    }

    private void end(String program, Consumer<Process> signal) {
        Optional.ofNullable(processes.get(program)).ifPresent(signal);
        Await.until(program + " to end", () -> !isRunning(program));
    }

    @Override
    public final void close() {
        proxies.forEach(Server::close);
        discard();
        tracker.close();
        Runtime.getRuntime().removeShutdownHook(reaper);
    }

    private void discard() {
        processes.keySet().forEach(program -> end(program, Process::destroyForcibly));
        deleteTree(profile);
    }

    private static void deleteTree(Path root) {
        try {
            QbitProcess.deleteTree(root);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
