package io.github.handovarr.monitoring;

import com.sun.net.httpserver.HttpServer;
import io.github.handovarr.CycleReport;
import io.github.handovarr.Explanation;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.Listener;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.policy.Policy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Serves {@code /healthz}, {@code /metrics}, {@code /api/status} and the status page. Give it every report and failure. */
public final class WebServer implements Listener, AutoCloseable {
    static final int CONNECTIONS = 128;

    private final HttpServer server;
    private final WebThreadPool workers = new WebThreadPool();
    private final Settings settings;
    private final AccessControl access;
    private final Clock clock;
    private volatile CycleStats cycles;
    private volatile Optional<Policy> policy = Optional.empty();
    private volatile List<Decision> planned = List.of();
    private volatile Supplier<List<KnownDownload>> queued = List::of;
    private volatile Function<KnownDownload, Optional<Explanation>> explainer = download -> Optional.empty();

    /**
     * How to serve.
     *
     * @param host the address to listen on
     * @param port the port, or 0 for any free one
     * @param proxyPrefix the path under which a reverse proxy shows it, or empty
     * @param password the password of the page and the status, or empty
     * @param timer the time between cycles, by which their health is judged
     * @param testRun whether the cycles only plan
     */
    public record Settings(
            String host, int port, String proxyPrefix, String password, Duration timer, boolean testRun) {
        /** Leaves the password out. */
        @Override
        public String toString() {
            return host + ":" + port;
        }
    }

    WebServer(
            Settings settings,
            Supplier<Ledger> ledger,
            Consumer<Request> inbox,
            Clock clock,
            Predicate<InetAddress> isLoopback)
            throws IOException {
        this.server = bind(settings);
        this.settings = settings;
        this.access = new AccessControl(
                isLoopback.test(server.getAddress().getAddress()), settings.host(), settings.password());
        this.clock = clock;
        this.cycles = CycleStats.startedAt(clock.instant());
        PageRequests requests = new PageRequests(inbox);
        QueuedDownloads queues = new QueuedDownloads(() -> queued.get(), clock);
        Supplier<StatusSnapshot> snapshot = () -> new StatusSnapshot(
                clock.instant(),
                settings.timer(),
                settings.testRun(),
                cycles,
                requests.withSent(ledger.get()),
                planned,
                queues.latest(),
                policy);
        Explanations explanations = new Explanations(download -> explainer.apply(download), clock);
        PageRoute page = new PageRoute(requests, queues, explanations, access.hasPassword(), snapshot, clock.getZone());
        server.createContext("/", new Routes(settings.proxyPrefix(), access, page, snapshot, clock));
        server.setExecutor(workers);
        server.start();
    }

    /**
     * Starts to serve.
     *
     * @param ledger gives the current ledger to any thread, without waiting for a cycle
     * @param inbox takes what a person asks for on the page, from any thread, and throws if it cannot save it
     * @param clock its zone is that of the page's times
     * @throws IOException if it cannot listen; the message names the cause and the keys to change
     */
    public static WebServer start(Settings settings, Supplier<Ledger> ledger, Consumer<Request> inbox, Clock clock)
            throws IOException {
        return new WebServer(settings, ledger, inbox, clock, InetAddress::isLoopbackAddress);
    }

    private static HttpServer bind(Settings settings) throws IOException {
        // The JDK's server limits connections only by this property, which it reads when the JVM's first server starts.
        System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", String.valueOf(CONNECTIONS));
        HttpServer server = HttpServer.create();
        try {
            server.bind(new InetSocketAddress(settings.host(), settings.port()), 0);
        } catch (IOException e) {
            server.stop(0);
            throw new IOException(
                    "Cannot listen on " + settings + " (" + e.getMessage() + "). Change web.host or web.port.", e);
        }
        return server;
    }

    /**
     * Lets the search find the downloads that no job flags.
     *
     * @param downloads reads the queues. It may take long, and is called from another thread, once a minute at most
     */
    public WebServer searching(Supplier<List<KnownDownload>> downloads) {
        queued = downloads;
        return this;
    }

    /**
     * Lets a download's page say what each job makes of it, and what Replace would do to it.
     *
     * @param why reads the services. It may take long, and is called from another thread, for one download at a time
     */
    public WebServer explaining(Function<KnownDownload, Optional<Explanation>> why) {
        explainer = why;
        return this;
    }

    /** Lets the page say whether, under this policy, Handovarr itself deletes what it tags. */
    public WebServer describing(Policy followed) {
        policy = Optional.of(followed);
        return this;
    }

    /** Returns the port that it listens on. */
    public int port() {
        return server.getAddress().getPort();
    }

    /** Returns a line for the log that says what is served, and where. */
    public String announcement() {
        String host = settings.host().contains(":") && !settings.host().startsWith("[")
                ? "[" + settings.host() + "]"
                : settings.host();
        String url = "http://" + host + ":" + port() + settings.proxyPrefix() + "/";
        return !access.showsTitles()
                ? "Only health and metrics are served at " + url + ". Off loopback, the status page needs web.password"
                : "The status page is at " + url;
    }

    /** Notes that a cycle, or a look between cycles, has completed. It never waits for a client. */
    @Override
    public synchronized void reported(CycleReport report) {
        cycles = cycles.after(report, clock.instant());
        planned = settings.testRun() ? report.decisions() : List.of();
    }

    /** Notes that a cycle or a look has failed, which the page says until the next report. */
    @Override
    public synchronized void failed(RuntimeException failure) {
        cycles = cycles.after(failure, clock.instant());
    }

    /** Stops at once. */
    @Override
    public void close() {
        server.stop(0);
        workers.stop();
    }
}
