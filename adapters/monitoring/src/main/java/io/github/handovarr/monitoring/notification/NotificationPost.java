package io.github.handovarr.monitoring.notification;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.monitoring.DisplayText;
import io.github.handovarr.monitoring.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** One request, while a {@link NotificationService} fills it in. No outside text goes into a header or the URL. */
final class NotificationPost {
    static final String TITLE = "Handovarr";

    final List<Notification> notifications;
    final String text;
    final boolean warns;
    final HttpUrl.Builder url;
    final Request.Builder request = new Request.Builder();
    final ObjectNode json = Json.object();

    /** What is sent instead of {@link #json}, if anything. */
    @Nullable
    RequestBody body;

    private final NotificationTarget target;
    private final int limit;
    private final HttpUrl given;

    NotificationPost(NotificationTarget target, List<Notification> notifications, NotificationService service) {
        this.target = target;
        this.notifications = notifications;
        this.limit = service.limit;
        this.text = text(service.titles);
        this.warns = notifications.stream().anyMatch(Notification::warns);
        this.given = HttpUrl.get(target.url());
        this.url = given.newBuilder().username("").password("");
        if (!given.username().isEmpty() || !given.password().isEmpty()) {
            request.header("Authorization", Credentials.basic(given.username(), given.password(), UTF_8));
        }
    }

    /** Returns a line for each notification, with the titles in this format. */
    String text(TitleFormat titles) {
        return DisplayText.shorten(notifications.stream().map(titles::line).collect(Collectors.joining("\n")), limit);
    }

    /** Returns an option, which the URL's query may hold instead; or empty. */
    String option(String name) {
        return target.options().getOrDefault(name, Objects.requireNonNullElse(given.queryParameter(name), ""));
    }

    /** Adds to the path, unless a part of it matches: people give the server's address, or the whole endpoint. */
    void path(String unless, String part) {
        if (given.pathSegments().stream().noneMatch(segment -> segment.matches(unless))) {
            url.addPathSegment(part);
        }
    }

    Request build() {
        if (body == null) {
            StringWriter out = new StringWriter();
            Json.write(out, json);
            body = RequestBody.create(out.toString().getBytes(UTF_8), MediaType.get("application/json"));
        }
        return request.url(url.build()).post(new OneShot(body)).build();
    }

    /** Otherwise OkHttp repeats the POST after a 503 with {@code Retry-After: 0}. */
    private static final class OneShot extends RequestBody {
        private final RequestBody body;

        OneShot(RequestBody body) {
            this.body = body;
        }

        @Override
        public @Nullable MediaType contentType() {
            return body.contentType();
        }

        @Override
        public long contentLength() throws IOException {
            return body.contentLength();
        }

        @Override
        public boolean isOneShot() {
            return true;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            body.writeTo(sink);
        }
    }
}
