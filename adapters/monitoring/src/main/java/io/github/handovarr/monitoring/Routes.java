package io.github.handovarr.monitoring;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.github.handovarr.port.LedgerException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Answers the web server's requests. */
final class Routes implements HttpHandler {
    private static final String TEXT = "text/plain; charset=utf-8";
    private static final String POLICY =
            "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    private static final int NO_BODY = -1;
    private static final int CHUNKED = 0;

    private final String prefix;
    private final Access access;
    private final Supplier<Situation> situation;
    private final ZoneId zone;

    private interface Body {
        void writeTo(Writer out) throws IOException;
    }

    private record Reply(int status, String type, Body body) {
        static Reply text(int status, String line) {
            return new Reply(status, TEXT, out -> out.write(line + "\n"));
        }
    }

    Routes(String proxyPrefix, Access access, Supplier<Situation> situation, ZoneId zone) {
        String inner = proxyPrefix.strip().replaceAll("^/+|/+$", "");
        this.prefix = inner.isEmpty() ? "" : "/" + inner;
        this.access = access;
        this.situation = situation;
        this.zone = zone;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Security-Policy", POLICY);
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Referrer-Policy", "no-referrer");
        headers.set("Cache-Control", "no-store");
        Reply reply = answer(exchange);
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

    private Reply answer(HttpExchange exchange) {
        try {
            return route(exchange);
        } catch (LedgerException e) {
            // The cycle has logged the cause, which names paths that are not for everyone.
            return Reply.text(503, "The ledger cannot be read. The log says why.");
        }
    }

    private Reply route(HttpExchange exchange) {
        if (!access.acceptsHost(exchange.getRequestHeaders().getFirst("Host"))) {
            return Reply.text(
                    403,
                    "Handovarr listens on loopback, and answers only to localhost or 127.0.0.1. "
                            + "A reverse proxy must send one of those as the Host header.");
        }
        if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", "GET, HEAD");
            return Reply.text(405, "Handovarr's web server is read-only.");
        }
        String path = Objects.requireNonNullElse(exchange.getRequestURI().getPath(), "");
        if (!prefix.isEmpty() && path.equals(prefix)) {
            // The page's links are relative, and need the slash.
            exchange.getResponseHeaders()
                    .set("Location", "/" + exchange.getRequestURI().getRawPath().replaceFirst("^/+", "") + "/");
            return Reply.text(307, "The page's address ends in a slash.");
        }
        // Some proxies strip the prefix and some do not, and a local health check knows nothing of it.
        return switch (path.startsWith(prefix + "/") ? path.substring(prefix.length()) : path) {
            case "/healthz" -> health(situation.get());
            case "/metrics" -> metrics(situation.get());
            case "/api/status" -> withTitles(exchange, this::status);
            case "/" -> withTitles(exchange, () -> page(exchange.getResponseHeaders()));
            default -> Reply.text(404, "Not found. There are /, /api/status, /healthz and /metrics.");
        };
    }

    private Reply withTitles(HttpExchange exchange, Supplier<Reply> reply) {
        return switch (access.toTitles(exchange.getRequestHeaders().getFirst("Authorization"))) {
            case ALLOW -> reply.get();
            case NO_PASSWORD_SET ->
                Reply.text(403, "Titles are private. Set web.password to see this from the network.");
            case ASK_FOR_PASSWORD -> {
                exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"Handovarr\", charset=\"UTF-8\"");
                yield Reply.text(401, "Give web.password as the password, with any user name.");
            }
        };
    }

    private static Reply health(Situation now) {
        return now.healthy()
                ? Reply.text(200, "ok")
                : Reply.text(
                        503,
                        "No cycle has completed for " + Words.age(now.activity().completed(), now.now())
                                + ". The log says why.");
    }

    private static Reply metrics(Situation now) {
        return new Reply(200, "text/plain; version=0.0.4; charset=utf-8", out -> out.write(Metrics.render(now)));
    }

    private Reply status() {
        Situation now = situation.get();
        return new Reply(
                200,
                "application/json",
                out -> Json.write(
                        out,
                        StatusReport.fields(now.ledger())
                                .put("healthy", now.healthy())
                                .put("test_run", now.testRun())
                                .putPOJO(
                                        "services",
                                        now.activity().services().stream().map(Fields::service))));
    }

    private Reply page(Headers headers) {
        headers.set("Content-Security-Policy", POLICY + "; img-src data:; style-src " + StatusPage.STYLE_HASH);
        Situation now = situation.get();
        return new Reply(200, "text/html; charset=utf-8", out -> StatusPage.render(now, zone, out));
    }
}
