package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;

/** The real transmission-daemon, with the login of {@link Qbit}. A category is a folder. */
public final class RealTransmission extends RealDaemon {
    private static final String SESSION_ID = "x-transmission-session-id";
    private static final String LOGIN =
            "Basic " + Base64.getEncoder().encodeToString((Qbit.USERNAME + ":" + Qbit.PASSWORD).getBytes(UTF_8));
    private static final List<String> FIELDS = List.of(("hashString name status error errorString labels totalSize"
                    + " percentDone metadataPercentComplete addedDate downloadDir secondsSeeding")
            .split(" ", -1));

    private volatile String sessionId = "none";
    private volatile boolean queuedByLabel;
    private volatile boolean labelsNewTorrents = true;

    private RealTransmission() {}

    /** Starts it empty. */
    public static RealTransmission start() {
        assumeUsable("transmission-daemon");
        var it = new RealTransmission();
        it.configure(
                "transmission-settings.json",
                "settings.json",
                19091,
                it.webPort,
                16900,
                it.peerPort + ", \"download-dir\": \"" + it.savePath() + "\"");
        it.launch();
        it.queuedByLabel = !it.call("session-get").path("version").asText().startsWith("3.");
        return it;
    }

    /**
     * Makes it, whatever its version, a Transmission that was upgraded to 4: its torrents were added with no label, and
     * now an *arr queues one that has any label only if the category is among them.
     */
    public RealTransmission queuedAsVersion4() {
        queuedByLabel = true;
        labelsNewTorrents = false;
        return this;
    }

    /** Calls a method with alternating keys and values, and returns the reply's arguments. */
    public JsonNode call(String method, Object... arguments) {
        String body = Json.object("method", method, "arguments", Json.object(arguments))
                .toString();
        var answer = post(body);
        if (answer.status() == 409) {
            sessionId = answer.headers().getOrDefault(SESSION_ID, "none");
            answer = post(body);
        }
        if (answer.status() != 200 || !answer.json().path("result").asText().equals("success")) {
            throw new IllegalStateException(method + " failed: " + answer);
        }
        return answer.json().path("arguments");
    }

    /** Replaces a torrent's labels, as a user would. */
    public void setLabels(String hash, List<String> labels) {
        call("torrent-set", "ids", List.of(hash), "labels", labels);
    }

    @Override
    public void launch() {
        String[] saved = profile.resolve("torrents").toFile().list();
        run(
                () -> torrents().size() >= (saved == null ? 0 : saved.length),
                daemon(),
                "--foreground",
                "--config-dir",
                profile.toString());
    }

    @Override
    public List<Torrent> torrents() {
        return call("torrent-get", "fields", FIELDS)
                .path("torrents")
                .valueStream()
                .map(this::view)
                .toList();
    }

    @Override
    public boolean isIn(String category, Torrent torrent) {
        return (queuedByLabel && !torrent.tags().isEmpty())
                ? torrent.tags().stream().anyMatch(category::equalsIgnoreCase)
                : torrent.category().equals(category);
    }

    @Override
    public void delete(String hash) {
        call("torrent-remove", "ids", List.of(hash), "delete-local-data", true);
    }

    @Override
    public void setCategory(String hash, String category) {
        call(
                "torrent-set-location",
                "ids",
                List.of(hash),
                "location",
                folder(category).toString(),
                "move",
                true);
    }

    @Override
    String daemon() {
        return "transmission-daemon";
    }

    @Override
    String implementation() {
        return "Transmission";
    }

    @Override
    Path folder(String category) {
        return savePath().resolve(category);
    }

    @Override
    void addFile(TorrentFile file, Release release, String category) {
        add("metainfo", Base64.getEncoder().encodeToString(file.encoded), release, category);
    }

    @Override
    void addMagnet(String link, Release release, String category) {
        add("filename", link, release, category);
    }

    /** Transmission 3 ignores the labels of a new torrent. */
    private void add(String key, String source, Release release, String category) {
        List<String> labels = category.isEmpty() || !labelsNewTorrents ? List.of() : List.of(category);
        var added = call(
                "torrent-add", key, source, "download-dir", folder(category).toString(), "labels", labels);
        if (!release.tags.isEmpty()) {
            setLabels(added.findPath("hashString").asText(), release.tags);
        }
    }

    private Http.Answer post(String body) {
        return Http.send("POST", url() + "/transmission/rpc", body, "Authorization", LOGIN, SESSION_ID, sessionId);
    }

    private Torrent view(JsonNode json) {
        boolean magnet = json.path("metadataPercentComplete").asDouble() < 1;
        double progress = magnet ? 0 : json.path("percentDone").asDouble();
        String error = json.path("errorString").asText();
        String state = json.path("error").asInt() == 3
                ? error.contains("o data") ? "missingFiles" : "error"
                : switch (json.path("status").asInt()) {
                    case 0 -> progress < 1 ? "pausedDL" : "pausedUP";
                    case 1, 2 -> "checkingDL";
                    case 3 -> "queuedDL";
                    case 4 -> magnet ? "metaDL" : "stalledDL";
                    default -> "stalledUP";
                };
        String hash = json.path("hashString").asText();
        String status =
                (magnet || state.equals("queuedDL")) ? "queued" : state.endsWith("UP") ? "completed" : "downloading";
        statuses.put(hash, error.isEmpty() ? new ClientStatus(status, null) : new ClientStatus("warning", error));
        String folder = json.path("downloadDir").asText();
        return Torrent.withoutLimits(
                hash,
                json.path("name").asText(),
                state,
                savePath().relativize(Path.of(folder)).toString(),
                json.path("labels").valueStream().map(JsonNode::asText).sorted().toList(),
                json.path("totalSize").asLong(),
                progress,
                json.path("addedDate").asLong(),
                folder,
                json.path("secondsSeeding").asLong());
    }
}
