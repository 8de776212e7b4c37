package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One request, as a server received it.
 *
 * @param method the HTTP method
 * @param path the whole path, such as {@code /api/v3/queue/12}
 * @param query the raw query string, or empty
 * @param body the body, or empty
 * @param headers the first value of each header, by lower-case name
 */
public record Request(String method, String path, String query, String body, Map<String, String> headers) {
    private static final Pattern POSTED_READ = Pattern.compile(
            ".*/api/v2/(auth/\\w+|sync/maindata|torrents/(info|properties|files|trackers))|.*/movie/bulk");
    private static final Pattern RPC_READ =
            Pattern.compile("\"method\":\\s*\"(\\w+-(get|stats)|(auth|web|daemon)\\.\\w+|core\\.get_\\w+)\"");
    private static final Pattern MULTIPART_FIELD =
            Pattern.compile("; name=\"(\\w+)\"\r\n(?:[^\r]+\r\n)*\r\n(.*?)\r\n--", Pattern.DOTALL);

    /** Whether it asks for a change. A login, or a lookup sent by POST, does not. */
    public boolean isWrite() {
        return !method.equals("GET")
                && !(method.equals("POST") && POSTED_READ.matcher(path).matches())
                && !RPC_READ.matcher(body).find();
    }

    /** The first value of a query parameter. */
    public Optional<String> param(String name) {
        return params(name).stream().findFirst();
    }

    /** Every value of a query parameter. */
    public List<String> params(String name) {
        return values(query, name);
    }

    /** A field of a URL-encoded or multipart form. */
    public Optional<String> form(String name) {
        String type = header("content-type").orElse("");
        if (type.startsWith("multipart/form-data")) {
            return MULTIPART_FIELD
                    .matcher(body)
                    .results()
                    .filter(field -> field.group(1).equals(name))
                    .map(field -> field.group(2))
                    .findFirst();
        }
        return type.startsWith("application/x-www-form-urlencoded")
                ? values(body, name).stream().findFirst()
                : Optional.empty();
    }

    /** A header, by its name in any letter case. */
    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
    }

    /** The body, parsed. */
    public JsonNode json() {
        return Json.parse(body);
    }

    /** The path with its query. */
    public String target() {
        return query.isEmpty() ? path : path + "?" + query;
    }

    @Override
    public String toString() {
        return (method + " " + target() + " " + body).strip();
    }

    private static List<String> values(String encoded, String name) {
        return Arrays.stream(encoded.split("&", -1))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair[0].equals(name))
                .map(pair -> pair.length == 2 ? URLDecoder.decode(pair[1], UTF_8) : "")
                .toList();
    }
}
