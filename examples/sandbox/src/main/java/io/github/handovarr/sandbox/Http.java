package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Bare HTTP for tests: no cookies, redirects or proxy, and any status is an answer. */
public final class Http {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** A reply, with the first value of each header by lower-case name. */
    public record Answer(int status, Map<String, String> headers, String body) {
        /** The body, parsed. */
        public JsonNode json() {
            return Json.parse(body);
        }

        /** The cookie it sets, as a {@code Cookie} header would send it back, or empty. */
        public String cookie() {
            return headers.getOrDefault("set-cookie", "").replaceFirst(";.*", "");
        }
    }

    private Http() {}

    /** Sends one request. The headers alternate names and values. A broken connection is an {@link UncheckedIOException}. */
    public static Answer send(String method, String url, String body, String... headers) {
        return send(method, url, body.getBytes(UTF_8), headers);
    }

    static Answer send(String method, String url, byte[] body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofMinutes(2))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        try {
            var response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
            var received = new TreeMap<String, String>();
            response.headers()
                    .map()
                    .forEach((name, values) -> received.put(name.toLowerCase(Locale.ROOT), values.get(0)));
            return new Answer(response.statusCode(), received, response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted during " + method + " " + url, e);
        }
    }

    /** URL-encodes alternating names and values. */
    public static String form(String... fields) {
        return IntStream.range(0, fields.length / 2)
                .mapToObj(i -> fields[2 * i] + "="
                        + URLEncoder.encode(fields[2 * i + 1], UTF_8).replace("+", "%20"))
                .collect(Collectors.joining("&"));
    }
}
