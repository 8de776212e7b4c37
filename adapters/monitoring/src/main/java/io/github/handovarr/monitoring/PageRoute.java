package io.github.handovarr.monitoring;

import com.sun.net.httpserver.Headers;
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
record PageRoute(PageRequests buttons, boolean hasPassword, Supplier<StatusSnapshot> snapshot, ZoneId zone) {
    private static final HttpUrl ANY_URL = HttpUrl.get("http://localhost/");
    private static final int FORM_LIMIT = 1024;

    HttpReply answer(HttpExchange exchange, HttpUrl query) throws IOException {
        return exchange.getRequestMethod().equals("POST")
                ? press(exchange, query)
                : page(exchange.getResponseHeaders(), query);
    }

    private HttpReply page(Headers headers, HttpUrl query) {
        headers.set("Content-Security-Policy", Routes.POLICY + "; " + StatusPage.POLICY);
        StatusSnapshot now = snapshot.get();
        PageModel model = new PageModel(now, zone, hasPassword ? buttons.token() : "");
        String id = query.queryParameter("download");
        String text = query.queryParameter("history");
        Map<String, Object> values = id != null
                ? DownloadStory.of(now.ledger(), id)
                        .map(story -> model.download(story, kind(query)))
                        .orElseGet(model::unknownDownload)
                : text != null ? model.history(text) : model.overview();
        return new HttpReply(200, "text/html; charset=utf-8", out -> StatusPage.render(values, out));
    }

    private HttpReply press(HttpExchange exchange, HttpUrl query) throws IOException {
        if (!hasPassword) {
            return HttpReply.text(
                    403, "Nothing was changed. Set web.password to keep and replace downloads from the page.");
        }
        HttpUrl form = parameters(new String(exchange.getRequestBody().readNBytes(FORM_LIMIT), StandardCharsets.UTF_8));
        String site = exchange.getRequestHeaders().getFirst("Sec-Fetch-Site");
        if (!buttons.isToken(value(form, "token")) || (site != null && !site.equals("same-origin"))) {
            return HttpReply.text(
                    403,
                    "Nothing was changed: the form is from another site, or from before a restart. Go back, reload and try again.");
        }
        String id = value(query, "download");
        try {
            if (!kind(form).map(kind -> buttons.press(snapshot, id, kind)).orElse(false)) {
                return HttpReply.text(
                        409, "Nothing was changed: that can no longer be asked of this download. Go back and reload.");
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(WebServer.class)
                    .warn("A request from the page could not be saved: {}", e.getMessage());
            return HttpReply.text(503, "Your request could not be saved. The log says why.");
        }
        exchange.getResponseHeaders().set("Location", CardFactory.link(id));
        return HttpReply.text(303, "The download's page says where your request stands.");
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
