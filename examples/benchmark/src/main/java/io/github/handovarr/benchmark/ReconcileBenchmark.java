package io.github.handovarr.benchmark;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Details;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.reconcile.Plan;
import io.github.handovarr.reconcile.Reconciler;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** {@code Reconciler.reconcile} alone, in a steady cycle of 50,000 torrents, 5,000 rows and 5,000 open handoffs. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
public class ReconcileBenchmark {
    private static final int TORRENTS = 50_000;
    private static final int ROWS = 5_000;
    private static final int CYCLES_TO_SETTLE = 7;
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final Service QBIT = new Service(ServiceType.QBITTORRENT, "", "http://localhost:8080");
    private static final Service SONARR = new Service(ServiceType.SONARR, "", "http://localhost:8989");

    private final Policy policy = policy();
    private final Ledger ledger;
    private Snapshot snapshot;

    /** Has the reconciler itself build the ledger, strike by strike. */
    public ReconcileBenchmark() {
        Ledger next = Ledger.empty();
        boolean tagged = false;
        for (int cycle = 0; cycle < CYCLES_TO_SETTLE; cycle++) {
            Plan plan = withDetails(next, snapshot(cycle, tagged));
            next = plan.ledger();
            tagged |= !plan.steps().isEmpty();
        }
        ledger = next;
        snapshot = snapshot(CYCLES_TO_SETTLE, true);
        Plan steady = Reconciler.reconcile(policy, ledger, snapshot);
        if (steady.decisions().stream()
                                .filter(it -> it.reason() == Reason.AWAITING_CLEANER)
                                .count()
                        != ROWS
                || !steady.steps().isEmpty()
                || !steady.needs().isEmpty()) {
            throw new IllegalStateException("The world has not settled");
        }
    }

    static void measure(Results results) throws RunnerException {
        results.under("With Java's defaults", millis("-Xshare:auto"), "ms", 250);
        results.under("With jvm.options, which trade speed for memory", millis("@" + Home.OPTIONS), "ms", 800);
    }

    private static double millis(String jvmArgument) throws RunnerException {
        var options = new OptionsBuilder()
                .include(ReconcileBenchmark.class.getName())
                .jvmArgs(jvmArgument)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        return new Runner(options).runSingle().getPrimaryResult().getScore();
    }

    /** A real cycle's snapshot is new too. A reused one would have its strings' hash codes cached. */
    @Setup(Level.Invocation)
    public void observe() {
        snapshot = snapshot(CYCLES_TO_SETTLE, true);
    }

    /** One call. */
    @Benchmark
    public Plan reconcile() {
        return Reconciler.reconcile(policy, ledger, snapshot);
    }

    private Plan withDetails(Ledger before, Snapshot seen) {
        Plan plan = Reconciler.reconcile(policy, before, seen);
        if (plan.needs().isEmpty()) {
            return plan;
        }
        List<Details> answers =
                plan.needs().stream().map(ReconcileBenchmark::answer).toList();
        return withDetails(before, seen.withDetails(seen.details().plus(answers)));
    }

    private static Details answer(Need<?> need) {
        if (need instanceof Need.FileList files) {
            return Details.of(files, Reading.of(List.of(new TorrentFile(0, "Episode.mkv", 1L << 30, true, false))));
        }
        var history = (Need.History) need;
        var grab = new HistoryRow(
                1, HistoryRow.Type.GRABBED, history.downloadId(), "Episode", START, OptionalLong.empty(), false);
        return Details.of(history, Reading.of(List.of(grab)));
    }

    private static Policy policy() {
        var policy = Policy.builder().maxActionsPerCycle(ROWS);
        for (Job job : Job.configurable()) {
            if (!job.isSearch() && job != Job.REMOVE_DONE_SEEDING) {
                policy.enable(job, settings -> settings.actionMode(ActionMode.TAG_ONLY));
            }
        }
        return policy.build();
    }

    private static Snapshot snapshot(int cycle, boolean tagged) {
        List<Torrent> torrents =
                IntStream.range(0, TORRENTS).mapToObj(n -> torrent(n, tagged)).toList();
        List<QueueRow> rows =
                IntStream.range(0, ROWS).mapToObj(n -> row(n, torrents.get(n))).toList();
        return Snapshot.builder()
                .now(START.plus(Duration.ofMinutes(10L * cycle)))
                .putListings(QBIT, Reading.of(new Listing(torrents, Transfer.IDLE)))
                .putQueues(SONARR, Reading.of(rows))
                .build();
    }

    private static Torrent torrent(int number, boolean tagged) {
        boolean queued = number < ROWS;
        String name = Loads.title(queued ? "Stalled" : "Seeding", number);
        byte[] hash = new byte[20];
        new Random(number).nextBytes(hash);
        return Torrent.builder()
                .id(TorrentId.of(HexFormat.of().formatHex(hash), START))
                .name(name)
                .state(queued ? TorrentState.STALLED : TorrentState.SEEDING)
                .privacy(Privacy.PUBLIC)
                .tags(queued && tagged ? List.of("cleanup-ready", "cleanup-ready-public") : List.of())
                .savePath("/data/torrents")
                .contentPath("/data/torrents/" + name + "/" + name + ".mkv")
                .build();
    }

    private static QueueRow row(int number, Torrent torrent) {
        return QueueRow.builder()
                .id(number + 1L)
                .downloadId(torrent.id().hash().toUpperCase(Locale.ROOT))
                .title(torrent.name())
                .status(QueueRow.Status.WARNING)
                .parentId(number + 1L)
                .itemId(number + 1L)
                .monitored(true)
                .downloadClient("qBittorrent")
                .build();
    }
}
