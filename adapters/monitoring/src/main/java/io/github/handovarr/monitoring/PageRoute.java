package io.github.handovarr.monitoring;

import com.sun.net.httpserver.HttpExchange;
import io.github.handovarr.ledger.Request;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Shows the page, and takes its forms, for someone who may see titles. */
record PageRoute(
        PageRequests requests,
        QueuedDownloads queues,
        Explanations explanations,
        boolean hasPassword,
        Supplier<StatusSnapshot> snapshot,
        ZoneId zone) {
    private static final HttpUrl ANY_URL = HttpUrl.get("http://localhost/");
    private static final int FORM_LIMIT = 1024;
    private static final int QUERY_LIMIT = 400;

    HttpReply answer(HttpExchange exchange, HttpUrl query) throws IOException {
        exchange.getResponseHeaders().set("Content-Security-Policy", Routes.POLICY + "; " + StatusPage.POLICY);
        return exchange.getRequestMethod().equals("POST") ? press(exchange, query) : html(200, view(query));
    }

    private Map<String, Object> view(HttpUrl query) {
        String id = query.queryParameter("download");
        String text = query.queryParameter("history");
        String list = query.queryParameter("list");
        int from = value(query, "from").matches("\\d{1,8}") ? Integer.parseInt(value(query, "from")) : 0;
        if (id != null) {
            if (DownloadStory.of(snapshot.get(), id)
                    .map(DownloadStory::needsQueues)
                    .orElse(true)) {
                queues.refresh();
            }
            StatusSnapshot now = snapshot.get();
            return DownloadStory.of(now, id)
                    .map(story -> model(now).download(story, explanations.of(story), kind(query)))
                    .orElseGet(() -> model(now).unknownDownload());
        } else if (text != null) {
            if (!text.isBlank()) {
                queues.refresh();
            }
            boolean reading = queues.isBeingRead() && queues.latest().isEmpty();
            return model(snapshot.get()).search(DisplayText.shorten(text, QUERY_LIMIT), from, reading);
        }
        return list != null
                ? model(snapshot.get()).list(list, from)
                : model(snapshot.get()).overview();
    }

    private HttpReply press(HttpExchange exchange, HttpUrl query) throws IOException {
        String id = value(query, "download");
        String back = CardFactory.link(id);
        if (!hasPassword) {
            return refusal(403, "Set web.password to keep and replace downloads from the page.", back);
        }
        HttpUrl form = parameters(new String(exchange.getRequestBody().readNBytes(FORM_LIMIT), StandardCharsets.UTF_8));
        String site = exchange.getRequestHeaders().getFirst("Sec-Fetch-Site");
        if (!requests.isToken(value(form, "token")) || (site != null && !site.equals("same-origin"))) {
            return refusal(
                    403,
                    "The form is from before Handovarr restarted, or from another site. Go back and ask again.",
                    back);
        }
        Optional<String> refused;
        try {
            refused = kind(form)
                    .map(kind -> requests.press(snapshot, id, kind))
                    .orElse(Optional.of("The form does not say what to do."));
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(WebServer.class)
                    .warn("A request from the page could not be saved: {}", e.getMessage());
            return refusal(503, "Your request could not be saved. The log says why.", back);
        }
        if (refused.isPresent()) {
            return refusal(409, refused.get(), back);
        }
        exchange.getResponseHeaders().set("Location", back);
        return HttpReply.text(303, "The download's page says where your request stands.");
    }

    private HttpReply refusal(int status, String text, String back) {
        return html(status, model(snapshot.get()).refusal(text, back));
    }

    private PageModel model(StatusSnapshot now) {
        return new PageModel(now, zone, hasPassword ? requests.token() : "");
    }

    private static HttpReply html(int status, Map<String, Object> values) {
        return new HttpReply(status, "text/html; charset=utf-8", out -> StatusPage.render(values, out));
    }

    /** Returns the parameters of a query or a form. */
    static HttpUrl parameters(@Nullable String encoded) {
        return ANY_URL.newBuilder().encodedQuery(encoded).build();
    }

    static String value(HttpUrl parameters, String name) {
        return Objects.requireNonNullElse(parameters.queryParameter(name), "");
    }

    private static Optional<Request.Kind> kind(HttpUrl parameters) {
        return Stream.of(Request.Kind.values())
                .filter(kind -> Phrases.key(kind).equals(value(parameters, "ask")))
                .findFirst();
    }
}
