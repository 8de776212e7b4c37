package io.github.handovarr.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.github.handovarr.port.LedgerException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import okhttp3.HttpUrl;

/** Answers the web server's requests. */
final class Routes implements HttpHandler {
    static final String POLICY = "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
    private static final int NO_BODY = -1;
    private static final int CHUNKED = 0;

    private final String prefix;
    private final AccessControl access;
    private final Supplier<StatusSnapshot> snapshot;
    private final PageRoute page;
    private final Clock clock;

    Routes(String proxyPrefix, AccessControl access, PageRoute page, Supplier<StatusSnapshot> snapshot, Clock clock) {
        String inner = proxyPrefix.strip().replaceAll("^/+|/+$", "");
        this.prefix = inner.isEmpty() ? "" : "/" + inner;
        this.access = access;
        this.snapshot = snapshot;
        this.page = page;
        this.clock = clock;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Security-Policy", POLICY);
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Referrer-Policy", "no-referrer");
        headers.set("Cache-Control", "no-store");
        HttpReply reply = answer(exchange);
        headers.set("Content-Type", reply.type());
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(reply.status(), head ? NO_BODY : CHUNKED);
        if (!head) {
            Writer out = new BufferedWriter(new OutputStreamWriter(exchange.getResponseBody(), StandardCharsets.UTF_8));
            reply.body().writeTo(out);
            out.flush();
        }
        // Not in a finally block: after an exception the server drops the connection, so no reply looks whole.
        exchange.close();
    }

    private HttpReply answer(HttpExchange exchange) throws IOException {
        try {
            return route(exchange);
        } catch (LedgerException e) {
            // The cycle has logged the cause, which names paths that are not for everyone.
            return HttpReply.text(503, "The ledger cannot be read. The log says why.");
        }
    }

    private HttpReply route(HttpExchange exchange) throws IOException {
        if (!access.acceptsHost(exchange.getRequestHeaders().getFirst("Host"))) {
            return HttpReply.text(
                    403,
                    "Handovarr listens on loopback, and answers only to localhost or 127.0.0.1. "
                            + "A reverse proxy must send one of those as the Host header.");
        }
        URI uri = exchange.getRequestURI();
        String path = Objects.requireNonNullElse(uri.getPath(), "");
        if (!prefix.isEmpty() && path.equals(prefix)) {
            // Without the slash, a browser would offer the password to every other path of the site.
            String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
            exchange.getResponseHeaders().set("Location", "/" + uri.getRawPath().replaceFirst("^/+", "") + "/" + query);
            return HttpReply.text(307, "The page's address ends in a slash.");
        }
        // Some proxies strip the prefix and some do not, and a local health check knows nothing of it.
        String inner = path.startsWith(prefix + "/") ? path.substring(prefix.length()) : path;
        HttpUrl query = PageRoute.parameters(uri.getRawQuery());
        // The page links to the other paths by a query, since it cannot know at what address a proxy shows it.
        String target = inner.equals("/") ? "/" + PageRoute.value(query, "show") : inner;
        List<String> methods = target.equals("/") ? List.of("GET", "HEAD", "POST") : List.of("GET", "HEAD");
        if (!methods.contains(exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", String.join(", ", methods));
            return HttpReply.text(405, "This address takes only " + String.join(", ", methods) + ".");
        }
        return switch (target) {
            case "/healthz" -> health(snapshot.get());
            case "/metrics" -> metrics(snapshot.get());
            case "/api/status" -> access.refusal(exchange, clock.instant()).orElseGet(() -> status(snapshot.get()));
            case "/" -> {
                Optional<HttpReply> refusal = access.refusal(exchange, clock.instant());
                yield refusal.isPresent() ? refusal.get() : page.answer(exchange, query);
            }
            default -> HttpReply.text(404, "Not found. There are /, /api/status, /healthz and /metrics.");
        };
    }

    private static HttpReply health(StatusSnapshot now) {
        String age = Phrases.age(now.cycles().completed(), now.now());
        return now.healthy()
                ? HttpReply.text(200, "ok")
                : HttpReply.text(503, "No cycle has completed for " + age + ". The log says why.");
    }

    private static HttpReply metrics(StatusSnapshot now) {
        return new HttpReply(200, "text/plain; version=0.0.4; charset=utf-8", out -> out.write(Metrics.render(now)));
    }

    private static HttpReply status(StatusSnapshot now) {
        ObjectNode json = StatusReport.fields(now.ledger())
                .put("healthy", now.healthy())
                .put("test_run", now.testRun())
                .putPOJO("services", now.cycles().services().stream().map(JsonFields::service));
        return new HttpReply(200, "application/json", out -> Json.write(out, json));
    }
}
