package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The real deluged behind the real deluge-web, with the password of {@link Qbit}. A category is a label. */
public final class RealDeluge extends RealDaemon {
    private static final String HOST_ID = "0".repeat(32);
    private static final List<String> KEYS = List.of(("hash name state message label total_size total_done num_files"
                    + " is_finished time_added download_location seeding_time")
            .split(" ", -1));

    private final int daemonPort = QbitProcess.freePort();
    private volatile String cookie = "none=none";

    private RealDeluge() {}

    /** Starts it empty, with the web server connected to the daemon. */
    public static RealDeluge start() {
        assumeUsable("deluged", "deluge-web");
        var it = new RealDeluge();
        it.configure(
                "deluge-core.conf",
                "core.conf",
                16920,
                it.peerPort,
                "\"daemon_port\": 15846",
                "\"daemon_port\": " + it.daemonPort + ", \"download_location\": \"" + it.savePath() + "\"");
        it.configure("deluge-web.conf", "web.conf", 18112, it.webPort);
        it.write("auth", "localclient:" + Qbit.PASSWORD + ":10\n");
        var host = List.of(HOST_ID, "127.0.0.1", it.daemonPort, "localclient", Qbit.PASSWORD);
        it.write("hostlist.conf", "{\"file\": 3, \"format\": 1}" + Json.object("hosts", List.of(host)));
        it.launch();
        return it;
    }

    /** Calls a method, and returns its result. */
    public JsonNode call(String method, Object... params) {
        var reply = post(method, params).json();
        if (reply.path("error").path("code").asInt() == 1) {
            cookie = post("auth.login", Qbit.PASSWORD).cookie();
            reply = post(method, params).json();
        }
        if (reply.hasNonNull("error")) {
            throw new IllegalStateException(method + " failed: " + reply);
        }
        return reply.path("result");
    }

    @Override
    public void launch() {
        launchUnconnected();
        Await.until("the web server to connect", () -> {
            if (!call("web.connected").asBoolean()) {
                call("web.connect", HOST_ID);
            }
            return call("system.listMethods").toString().contains("label.set_torrent");
        });
        String[] saved = profile.resolve("state").toFile().list((folder, name) -> name.endsWith(".torrent"));
        Await.until("the torrents to load", () -> torrents().size() >= (saved == null ? 0 : saved.length));
    }

    /** Starts what is not running, and leaves the web server without its daemon, as a real restart does. */
    public void launchUnconnected() {
        String config = profile.toString();
        run(this::daemonListens, daemon(), "--do-not-daemonize", "--config", config, "--ui-interface", "127.0.0.1");
        run(() -> call("web.connected").isBoolean(), "deluge-web", "--do-not-daemonize", "--config", config);
    }

    /** Lets a hybrid magnet download from a second real Deluge on loopback, and waits until its file is on disk. */
    public void download(Release hybridMagnet) {
        var file = new TorrentFile(hybridMagnet, "");
        try (var seeder = start()) {
            file.writeData(seeder.savePath());
            seeder.addFile(file, hybridMagnet, "");
            seeder.await(Map.of(file.id, "stalledUP"));
            Await.until("the data of " + hybridMagnet.title, () -> {
                call("core.connect_peer", file.v1Hash, "127.0.0.1", seeder.peerPort);
                return Files.exists(savePath().resolve(hybridMagnet.title));
            });
        }
    }

    @Override
    public List<Torrent> torrents() {
        return call("core.get_torrents_status", Map.of(), KEYS)
                .valueStream()
                .map(this::view)
                .toList();
    }

    @Override
    public void delete(String hash) {
        call("core.remove_torrents", List.of(hash), true);
    }

    @Override
    public void setCategory(String hash, String category) {
        if (call("label.get_labels")
                .valueStream()
                .noneMatch(label -> label.asText().equals(category))) {
            call("label.add", category);
        }
        call("label.set_torrent", hash, category);
    }

    @Override
    String daemon() {
        return "deluged";
    }

    @Override
    String implementation() {
        return "Deluge";
    }

    @Override
    Path folder(String category) {
        return savePath();
    }

    @Override
    void addFile(TorrentFile file, Release release, String category) {
        String encoded = Base64.getEncoder().encodeToString(file.encoded);
        label(call("core.add_torrent_file", file.id + ".torrent", encoded, Map.of("auto_managed", false)), category);
    }

    @Override
    void addMagnet(String link, Release release, String category) {
        label(call("core.add_torrent_magnet", link, Map.of("auto_managed", false)), category);
    }

    private void label(JsonNode hash, String category) {
        if (!category.isEmpty()) {
            setCategory(hash.asText(), category);
        }
    }

    private boolean daemonListens() {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), daemonPort)) {
            return socket.isConnected();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Http.Answer post(String method, Object... params) {
        String body = Json.object("id", 1, "method", method, "params", List.of(params))
                .toString();
        return Http.send("POST", url() + "/json", body, "Content-Type", "application/json", "Cookie", cookie);
    }

    private Torrent view(JsonNode json) {
        boolean finished = json.path("is_finished").asBoolean();
        String state = switch (json.path("state").asText()) {
            case "Error" -> json.path("message").asText().startsWith("Missing") ? "missingFiles" : "error";
            case "Downloading" -> json.path("num_files").asInt() == 0 ? "metaDL" : "stalledDL";
            case "Seeding" -> "stalledUP";
            case "Paused" -> finished ? "pausedUP" : "pausedDL";
            case "Queued" -> finished ? "queuedUP" : "queuedDL";
            default -> "checkingDL";
        };
        String hash = json.path("hash").asText();
        statuses.put(
                hash,
                switch (state) {
                    case "missingFiles", "error" -> new ClientStatus("warning", "Deluge is reporting an error");
                    case "pausedDL" -> new ClientStatus("paused", null);
                    case "queuedDL" -> new ClientStatus("queued", null);
                    default -> new ClientStatus(state.endsWith("UP") ? "completed" : "downloading", null);
                });
        long size = json.path("total_size").asLong();
        return Torrent.withoutLimits(
                hash,
                json.path("name").asText(),
                state,
                json.path("label").asText(),
                List.of(),
                size,
                json.path("total_done").asDouble() / Math.max(1, size),
                json.path("time_added").asLong(),
                json.path("download_location").asText(),
                json.path("seeding_time").asLong());
    }
}
