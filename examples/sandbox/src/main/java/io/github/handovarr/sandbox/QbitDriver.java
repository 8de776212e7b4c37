package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** Reads and changes any qBittorrent through its HTTP API, logging in when it has to. */
public final class QbitDriver {
    static final String USER_AGENT = "sandbox-driver";
    static final String FORM = "application/x-www-form-urlencoded";

    private final String api;
    private final String login;
    private volatile String cookie = "";

    /** A driver for the qBittorrent at this address. */
    public QbitDriver(String url, String username, String password) {
        api = url + "/api/v2/";
        login = Http.form("username", username, "password", password);
    }

    /** Gets an endpoint such as {@code torrents/info}, with alternating parameter names and values. */
    public Http.Answer get(String endpoint, String... params) {
        return send("GET", params.length == 0 ? endpoint : endpoint + "?" + Http.form(params), FORM, new byte[0]);
    }

    /** Posts a form of alternating names and values. */
    public Http.Answer post(String endpoint, String... fields) {
        return send("POST", endpoint, FORM, Http.form(fields).getBytes(UTF_8));
    }

    /** The torrents that pass these {@code torrents/info} parameters. */
    public List<Torrent> torrents(String... params) {
        return listing(params).valueStream().map(Torrent::of).toList();
    }

    JsonNode listing(String... params) {
        return succeeded(get("torrents/info", params)).json();
    }

    /** Posts a form, and fails unless it is accepted. */
    public void change(String endpoint, String... fields) {
        succeeded(post(endpoint, fields));
    }

    /** Adds many torrent files in one request. */
    void upload(List<TorrentFile> files, Map<String, String> fields) {
        String boundary = UUID.randomUUID().toString();
        String part = "--" + boundary + "\r\nContent-Disposition: form-data; name=";
        var body = new ByteArrayOutputStream();
        fields.forEach(
                (name, value) -> body.writeBytes((part + "\"" + name + "\"\r\n\r\n" + value + "\r\n").getBytes(UTF_8)));
        for (var file : files) {
            body.writeBytes((part + "\"torrents\"; filename=\"" + file.v1Hash
                            + ".torrent\"\r\nContent-Type: application/x-bittorrent\r\n\r\n")
                    .getBytes(UTF_8));
            body.writeBytes(file.encoded);
            body.writeBytes("\r\n".getBytes(UTF_8));
        }
        body.writeBytes(("--" + boundary + "--\r\n").getBytes(UTF_8));
        succeeded(send("POST", "torrents/add", "multipart/form-data; boundary=" + boundary, body.toByteArray()));
    }

    static Map<String, Integer> priorities(Iterable<? extends JsonNode> files) {
        var priorities = new LinkedHashMap<String, Integer>();
        files.forEach(file ->
                priorities.put(file.path("name").asText(), file.path("priority").asInt()));
        return priorities;
    }

    private Http.Answer send(String method, String target, String type, byte[] body) {
        Supplier<Http.Answer> attempt = () ->
                Http.send(method, api + target, body, "Content-Type", type, "User-Agent", USER_AGENT, "Cookie", cookie);
        var answer = attempt.get();
        if (answer.status() != 403) {
            return answer;
        }
        cookie = Http.send("POST", api + "auth/login", login, "Content-Type", FORM, "User-Agent", USER_AGENT)
                .cookie();
        return attempt.get();
    }

    private static Http.Answer succeeded(Http.Answer answer) {
        if (answer.status() / 100 != 2) {
            throw new IllegalStateException("qBittorrent answered " + answer.status() + ": " + answer.body());
        }
        return answer;
    }
}
