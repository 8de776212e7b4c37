package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.GZIPOutputStream;

/**
 * An HTTP server on a free loopback port, with a request log and faults. Requests from a {@link QbitDriver}, and so
 * from the {@link Cleaner}, are neither logged nor faulted: both concern the program under test.
 */
public abstract class Server implements AutoCloseable {
    static {
        // Without it every small reply waits 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer http;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "sandbox");
        thread.setDaemon(true);
        return thread;
    });
    private final List<Request> log = Collections.synchronizedList(new ArrayList<>());
    private final List<Fault> faults = new CopyOnWriteArrayList<>();
    private final int port;
    private volatile boolean logging = true;
    private volatile boolean down;

    Server() {
        try {
            http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        port = http.getAddress().getPort();
    }

    abstract Reply handle(Request request) throws IOException;

    final void listen() {
        http.createContext("/", this::serve);
        http.setExecutor(threads);
        http.start();
    }

    /** The address to configure, without a trailing slash. */
    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** The port it listens on. */
    public final int port() {
        return port;
    }

    /** Every logged request, oldest first, including those that a fault hit. */
    public final List<Request> requests() {
        return List.copyOf(log);
    }

    /** The logged requests that ask for a change. */
    public final List<Request> writes() {
        return requests().stream().filter(Request::isWrite).toList();
    }

    /** The logged requests that ask for no change. */
    public final List<Request> reads() {
        return requests().stream().filter(request -> !request.isWrite()).toList();
    }

    /** Empties the request log. */
    public final void clearRequests() {
        log.clear();
    }

    /** Switches the request log, which is on at first and grows without limit. */
    public final void logRequests(boolean on) {
        logging = on;
    }

    /**
     * Selects requests for a fault. Either argument may be {@code *}. The path matches whole segments anywhere, so
     * {@code history/failed} matches {@code /api/v3/history/failed/7}.
     */
    public final Fault on(String method, String path) {
        var fault = new Fault(method, path);
        faults.add(fault);
        return fault;
    }

    /** Ends every fault, and an outage. */
    public final void clearFaults() {
        faults.forEach(Fault::clear);
        faults.clear();
        up();
    }

    /** Drops every connection unanswered. The port stays bound, so that nothing else can take it meanwhile. */
    public final void down() {
        down = true;
    }

    /** Ends an outage. State and sessions are as they were. */
    public final void up() {
        down = false;
    }

    final boolean isDown() {
        return down;
    }

    /** Stops for good. Connections are refused from then on. */
    @Override
    public final void close() {
        clearFaults();
        down();
        http.stop(0);
        threads.shutdownNow();
    }

    /** An exception that leaves this method makes the JDK's server close the connection. */
    private void serve(HttpExchange exchange) throws IOException {
        var request = read(exchange);
        boolean underTest = !request.header("user-agent").orElse("").equals(QbitDriver.USER_AGENT);
        if (logging && underTest) {
            log.add(request);
        }
        if (down) {
            throw new IOException("down");
        }
        Fault.Step step = () -> answer(request);
        if (underTest) {
            for (int i = faults.size() - 1; i >= 0; i--) {
                var next = step;
                step = faults.get(i)
                        .claim(request)
                        .<Fault.Step>map(effect -> () -> effect.around(next))
                        .orElse(next);
            }
        }
        send(step.serve(), request, exchange);
    }

    private Reply answer(Request request) throws IOException {
        try {
            return handle(request);
        } catch (Reply.Refusal refusal) {
            return refusal.reply;
        } catch (RuntimeException e) {
            return Reply.json(
                    500,
                    Json.object(
                            "message", e.getMessage(), "description", e + " " + Arrays.toString(e.getStackTrace())));
        }
    }

    private static Request read(HttpExchange exchange) throws IOException {
        var headers = new TreeMap<String, String>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
        var uri = exchange.getRequestURI();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        return new Request(
                exchange.getRequestMethod(), uri.getRawPath(), Objects.toString(uri.getRawQuery(), ""), body, headers);
    }

    private static void send(Reply reply, Request request, HttpExchange exchange) throws IOException {
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        if (reply.streamed()) {
            boolean gzip = request.header("accept-encoding").orElse("").contains("gzip");
            if (gzip) {
                exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            }
            exchange.sendResponseHeaders(reply.status(), 0);
            var out =
                    gzip ? new GZIPOutputStream(exchange.getResponseBody(), 1 << 16, true) : exchange.getResponseBody();
            // Not closed on failure, since closing would end the body as if it were whole.
            reply.body().writeTo(out);
            out.close();
        } else {
            var body = new ByteArrayOutputStream();
            reply.body().writeTo(body);
            exchange.sendResponseHeaders(reply.status(), body.size() == 0 ? -1 : body.size());
            if (body.size() > 0) {
                body.writeTo(exchange.getResponseBody());
            }
        }
        exchange.close();
    }
}
