package io.github.handovarr.benchmark;

import io.github.handovarr.Handovarr;
import io.github.handovarr.MovedTime;
import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.MissingItem;
import io.github.handovarr.port.MemoryLedgerStore;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Item;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import io.github.handovarr.sandbox.Search;
import io.github.handovarr.sandbox.Torrent;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** One seeded month in the sandbox's Sonarr and qBittorrent, by a moved clock. No person steps in. */
final class Month implements AutoCloseable {
    static final Duration LENGTH = Duration.ofDays(30);

    /** The default {@code timer}. */
    private static final Duration STEP = Duration.ofMinutes(10);

    private static final Duration FIRST_GRABS = Duration.ofDays(7);
    private static final Duration CLEANER_RUNS_EVERY = Duration.ofMinutes(30);
    private static final Duration PRIVATE_TERM = Duration.ofDays(14);
    private static final Instant START = Instant.parse("2025-03-01T00:00:00Z");
    private static final long SPEED = 1_000_000;

    /**
     * What became of an item.
     *
     * @param waited from its first grab to its import, if there was one
     * @param listed whether {@code status} has it at the end: for attention, as unreplaced or as an open handoff
     * @param story its releases, and how far each got
     */
    record Fate(Optional<Duration> waited, boolean listed, String story) {}

    record Outcome(List<Fate> fates, int searches, int releaseChecks) {}

    private record Wanted(String name, Item item, int firstGrab, List<Swarm> swarms) {}

    private static final class Transfer {
        final Download download;
        final Swarm swarm;
        int age;
        int received;
        int stepsSeeding;

        Transfer(Download download, Swarm swarm) {
            this.download = download;
            this.swarm = swarm;
        }
    }

    private final SandboxQbit qbit = SandboxQbit.start();
    private final SandboxArr arr = SandboxArr.start(App.SONARR, qbit);
    private final List<Wanted> wanted = new ArrayList<>();
    private final Map<String, Swarm> swarms = new HashMap<>();
    private final Map<String, Transfer> transfers = new HashMap<>();
    private final List<Transfer> inClient = new ArrayList<>();
    private final Map<Item, Integer> imports = new HashMap<>();
    private final AtomicInteger releaseChecks = new AtomicInteger();
    private volatile Instant now = START;
    private int searchesSeen;

    Month(long seed, int items) {
        qbit.clock(() -> now).keepUploading().logRequests(false);
        qbit.add(
                Release.many("Library", 5).stream()
                        .map(it -> it.size(1).complete())
                        .toList(),
                "library");
        arr.settings().clock(() -> now);
        arr.logRequests(false);
        arr.on("GET", "release").after(releaseChecks::incrementAndGet);
        var random = new SplittableRandom(seed);
        for (int number = 0; number < items; number++) {
            String name = String.format(Locale.ROOT, "Show.%04d", number);
            Item item = arr.addItem(name);
            boolean isPrivate = random.nextInt(100) < 30;
            List<Swarm> offers = new ArrayList<>();
            for (int left = random.nextInt(1, 5); left > 0; left--) {
                Swarm swarm = Swarm.draw(random, name + ".S01E01.1080p-GROUP" + left, isPrivate);
                offers.add(swarm);
                swarms.put(swarm.title(), swarm);
                item.offer(swarm.release());
            }
            wanted.add(new Wanted(name, item, random.nextInt(steps(FIRST_GRABS)), offers));
        }
    }

    static int steps(Duration time) {
        return (int) time.dividedBy(STEP);
    }

    /** Plays it under this config's policy, or with no Handovarr. */
    Outcome play(Optional<Config> config) {
        Optional<Handovarr> engine = config.map(this::engine);
        for (int step = 0; step < steps(LENGTH); step++) {
            now = START.plus(STEP.multipliedBy(step));
            for (Transfer transfer : inClient) {
                advance(transfer, step);
            }
            if (step % steps(CLEANER_RUNS_EVERY) == 0) {
                inClient.forEach(Month::clean);
            }
            for (Wanted each : wanted) {
                if (each.firstGrab() == step) {
                    follow(arr.grab(each.swarms().get(0).release(), each.item()));
                }
            }
            arr.refresh();
            if (engine.isPresent() && !engine.get().runCycle().ok()) {
                throw new IllegalStateException("A cycle failed at " + now);
            }
            inClient.removeIf(transfer -> !transfer.download.exists());
            List<Search> searches = arr.searches();
            searches.subList(searchesSeen, searches.size())
                    .forEach(search -> search.grabbed().forEach(this::follow));
            searchesSeen = searches.size();
        }
        Ledger ledger = engine.map(Handovarr::ledger).orElseGet(Ledger::empty);
        return new Outcome(wanted.stream().map(each -> fate(each, ledger)).toList(), searchesSeen, releaseChecks.get());
    }

    private Handovarr engine(Config config) {
        return MovedTime.of(Handovarr.builder(config.policy(), new MemoryLedgerStore()), () -> now)
                .client(QbitClient.builder(qbit.url())
                        .login(Qbit.USERNAME, Qbit.PASSWORD)
                        .build())
                .arr(ArrClient.builder(config.arrs().get(0).type(), arr.url(), arr.apiKey())
                        .build())
                .build();
    }

    private void follow(Download download) {
        var transfer = new Transfer(
                download, Optional.ofNullable(swarms.get(download.title())).orElseThrow());
        transfers.put(download.title(), transfer);
        inClient.add(transfer);
    }

    private void advance(Transfer transfer, int step) {
        var torrent = transfer.download.torrent();
        Swarm swarm = transfer.swarm;
        if (transfer.received == swarm.stepsNeeded()) {
            torrent.seeded(STEP.multipliedBy(++transfer.stepsSeeding));
        } else if (swarm.seeded().get(transfer.age++)) {
            torrent.downloading(SPEED).lastActive(now).progress(++transfer.received / (double) swarm.stepsNeeded());
            if (transfer.received == swarm.stepsNeeded()) {
                torrent.complete();
                tryImport(transfer, step);
            }
        } else if (transfer.received > 0) {
            torrent.state("stalledDL");
        }
    }

    /** The *arr imports only what is in its queue, so not a download that it was told to ignore. */
    private void tryImport(Transfer transfer, int step) {
        Download download = transfer.download;
        if (download.rows().isEmpty()) {
            return;
        }
        if (transfer.swarm.kind() == Swarm.Kind.FAKE) {
            download.failImport("Caution: Found potentially dangerous file with extension: .lnk");
        } else {
            // It would seed on, which changes no item's fate and only lengthens each listing.
            download.importFiles().delete();
            imports.putIfAbsent(download.item(), step);
        }
    }

    /** The shipped rules for qbit_manage, which here also take the tag that a private torrent gets by default. */
    private static void clean(Transfer transfer) {
        Torrent torrent = transfer.download.torrent().view();
        boolean tagged =
                torrent.tags().contains("cleanup-ready") || torrent.tags().contains("Obsolete");
        if (tagged
                && (torrent.tags().contains("cleanup-ready-public")
                        || torrent.seedingTime() >= PRIVATE_TERM.toSeconds())) {
            transfer.download.delete();
        }
    }

    private Fate fate(Wanted each, Ledger ledger) {
        return new Fate(
                Optional.ofNullable(imports.get(each.item())).map(step -> STEP.multipliedBy(step - each.firstGrab())),
                Stream.of(
                                ledger.attention().stream().map(Attention::title),
                                ledger.unreplaced().stream().map(MissingItem::title),
                                ledger.openHandoffs().stream().map(Handoff::title))
                        .flatMap(titles -> titles)
                        .anyMatch(title -> title.startsWith(each.name())),
                each.name() + ": "
                        + String.join(
                                "; ", each.swarms().stream().map(this::story).toList()));
    }

    private String story(Swarm swarm) {
        String kind = swarm.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        Transfer transfer = transfers.get(swarm.title());
        if (transfer == null) {
            return kind + ", not grabbed";
        }
        return String.format(
                Locale.ROOT,
                "%s, %s at %d%% after %.0f h",
                kind,
                !transfer.download.exists()
                        ? "deleted"
                        : transfer.download.rows().isEmpty() ? "ignored" : "queued",
                100 * transfer.received / swarm.stepsNeeded(),
                STEP.multipliedBy(transfer.age).toMinutes() / 60.0);
    }

    @Override
    public void close() {
        arr.close();
        qbit.close();
    }
}
