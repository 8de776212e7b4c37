package io.github.handovarr.world;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Handovarr;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.Schedulers;
import io.github.handovarr.internal.engine.Ports;
import io.github.handovarr.job.Rule;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.LedgerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The real engine among in-memory services, for tests. It begins with one Sonarr and one qBittorrent 5.
 *
 * <pre>{@code
 * var world = new World(Policy.builder().enable(REMOVE_STALLED, job -> job.actionMode(TAG_ONLY)).build());
 * var show = world.grab("Show.S01E01").stall();
 * world.cycles(5);
 * assertThat(show.tags()).containsExactly("cleanup-ready");
 * show.delete();
 * world.wire().failNext(Op.MARK_FAILED, Fault.CRASH_AFTER);
 * world.cycles(3);
 * assertThat(world.arr().blocklisted()).containsExactly("Show.S01E01");
 * }</pre>
 */
public final class World {
    private final WorldClock clock = new WorldClock();
    private final Wire wire = new Wire(clock);
    private final Network network = new Network(this);
    private final FakeStore store = new FakeStore(wire);
    private final List<FakeClient> clients = new ArrayList<>();
    private final List<FakeArr> arrs = new ArrayList<>();
    private final List<Download> downloads = new ArrayList<>();
    private final List<Decision> news = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();
    private final FakeInbox inbox = new FakeInbox();
    private final Map<Request, Download> asked = new LinkedHashMap<>();
    private Policy policy;
    private Handovarr engine;
    private int hashes;

    public World(Policy policy) {
        this(policy, ServiceType.SONARR);
    }

    /** Begins with another kind of *arr. */
    public World(Policy policy, ServiceType arrType) {
        this.policy = policy;
        addClient("qbit");
        addArr(arrType, arrType.name().toLowerCase(Locale.ROOT));
    }

    /** Adds a qBittorrent 5, which is configured unless you say {@code configured(false)}. */
    public FakeClient addClient(String name) {
        return add(clients, new FakeClient(this, name, false));
    }

    /** Adds a usenet client. */
    public FakeClient addUsenetClient(String name) {
        FakeClient client = add(clients, new FakeClient(this, name, true));
        client.configured(false);
        return client;
    }

    /** Adds a configured *arr. */
    public FakeArr addArr(ServiceType type, String name) {
        return add(arrs, new FakeArr(this, type, name));
    }

    /** Has the first *arr grab a release for one new item, into the first client. */
    public Download grab(String title) {
        return grab(title, 1);
    }

    /** The same, for a season pack of this many items. */
    public Download grab(String title, int items) {
        return arr().grab(client(), title, arr().newItems(items));
    }

    /** The cleaner deletes every listed torrent that has this tag. */
    public void clean(String tag) {
        for (FakeClient client : clients) {
            client.downloads().stream()
                    .filter(download -> download.tags().contains(tag))
                    .toList()
                    .forEach(Download::delete);
        }
    }

    /** Lets time pass, in which downloads progress. No *arr refreshes, and Handovarr does nothing. */
    public void advance(Duration by) {
        clock.advance(by);
        downloads.forEach(download -> download.pass(by));
        wire.deliverLateWrites();
    }

    /** Has every *arr that is up refresh its queue. */
    public void refresh() {
        for (FakeArr arr : arrs) {
            if (arr.isUp()) {
                arr.refresh();
            }
        }
    }

    /** Lets one {@code timer} pass, refreshes the queues, and runs a cycle as {@link #cycleNow()} does. */
    public Optional<CycleReport> cycle() {
        advance(policy.timer());
        refresh();
        return cycleNow();
    }

    public void cycles(int count) {
        for (int i = 0; i < count; i++) {
            cycle();
        }
    }

    /** Runs a cycle on the queues as they are. There is no report if Handovarr crashed or its store failed. */
    public Optional<CycleReport> cycleNow() {
        return run(() -> Optional.of(engine().runCycle()));
    }

    /** Lets ten seconds pass, with no refresh, and takes the look between cycles. */
    public Optional<CycleReport> look() {
        advance(Handovarr.LOOK_INTERVAL);
        return run(() -> engine().look());
    }

    /** A person asks for something, as a command does while Handovarr runs. It waits in the inbox. */
    public Request ask(Request.Kind kind, Download download) {
        FakeArr arr = download.claim().arr();
        Optional<TorrentRef> torrent = Optional.of(download.client())
                .filter(Server::isConfigured)
                .map(client -> new TorrentRef(client.service(), download.id()));
        Request request = new KnownDownload(new DownloadId(arr.service(), download.queueId()), torrent, download.name())
                .request(kind, clock.instant())
                .withId("request-" + asked.size());
        inbox.add(request);
        asked.put(request, download);
        return request;
    }

    /** Returns every request that was made, oldest first, with the download that it means. */
    public Map<Request, Download> asked() {
        return asked;
    }

    /** Returns where the requests wait that Handovarr has not taken up. */
    public FakeInbox inbox() {
        return inbox;
    }

    /** Adds a custom rule, and restarts Handovarr. */
    public void rule(Rule rule) {
        rules.add(rule);
        restart();
    }

    /** Restarts Handovarr on the same store. */
    public void restart() {
        engine = null;
    }

    /** Edits the configuration, and restarts Handovarr. */
    public void policy(Policy edited) {
        policy = edited;
        restart();
    }

    public Policy policy() {
        return policy;
    }

    /** Returns the running engine, and starts one if there is none. */
    public Handovarr engine() {
        if (engine == null) {
            engine = builder().build();
        }
        return engine;
    }

    /** Returns a builder for an engine in this world, for a test that sets more. */
    public Handovarr.Builder builder() {
        Handovarr.Builder builder =
                Handovarr.builder(policy, store).clock(clock).inbox(inbox);
        Schedulers.set(builder, network);
        rules.forEach(builder::rule);
        clientPorts().forEach(builder::client);
        arrPorts().forEach(builder::arr);
        return builder;
    }

    /** Returns the configured services, for a test of the engine's insides. */
    public Ports ports() {
        return new Ports(clientPorts(), arrPorts());
    }

    private List<ClientPort> clientPorts() {
        List<ClientPort> ports = new ArrayList<>();
        clients.stream()
                .filter(Server::isConfigured)
                .forEach(client -> client.ports().forEach(ports::add));
        return ports;
    }

    private List<ArrPort> arrPorts() {
        return arrs.stream()
                .filter(Server::isConfigured)
                .<ArrPort>flatMap(arr -> arr.entries().map(entry -> new FakeArrPort(entry, arr, wire)))
                .toList();
    }

    /** Returns the ledger as it was last saved. */
    public Ledger ledger() {
        return store.saved();
    }

    /** Returns the newest saved handoff of a download. */
    public Optional<Handoff> handoff(Download download) {
        return ledger().handoffs().values().stream()
                .filter(handoff -> handoff.torrent()
                        .map(ref -> ref.id().sameAs(download.id()))
                        .orElseGet(() -> handoff.download().id().equals(download.queueId())))
                .max(Comparator.comparingLong(Handoff::id));
    }

    /** Returns every reported decision that was news, oldest first. */
    public List<Decision> news() {
        return news;
    }

    /** Returns the reasons of the {@link #news()} under this download's title. */
    public List<Reason> reasons(Download download) {
        return news.stream()
                .filter(decision -> decision.title().equals(download.name()))
                .map(Decision::reason)
                .toList();
    }

    /** Returns the first *arr. */
    public FakeArr arr() {
        return arrs.get(0);
    }

    /** Returns the first client. */
    public FakeClient client() {
        return clients.get(0);
    }

    public List<FakeArr> arrs() {
        return arrs;
    }

    public List<FakeClient> clients() {
        return clients;
    }

    /** Returns every download that there ever was, oldest first. */
    public List<Download> downloads() {
        return downloads;
    }

    public WorldClock clock() {
        return clock;
    }

    /** Returns the call log, and the place to inject faults. */
    public Wire wire() {
        return wire;
    }

    /** Returns the place to make answers late. */
    public Network network() {
        return network;
    }

    /** Returns an id with letters in it, so that its case matters. */
    String newHash(boolean usenet) {
        String number = Integer.toHexString(0xa0000 + ++hashes);
        return usenet ? "nzo_" + number : "1" + number + "c".repeat(34);
    }

    private <T extends Server> T add(List<T> servers, T server) {
        servers.add(server);
        restart();
        return server;
    }

    private Optional<CycleReport> run(Supplier<Optional<CycleReport>> work) {
        Optional<CycleReport> report = Optional.empty();
        try {
            report = work.get();
        } catch (LedgerException | Wire.Crash e) {
            // After a store's failure the same engine may go on; after a crash, it is replaced below.
        }
        if (wire.revive()) {
            network.dropAll();
            restart();
            return Optional.empty();
        }
        report.ifPresent(
                cycle -> cycle.decisions().stream().filter(Decision::changed).forEach(news::add));
        return report;
    }
}
