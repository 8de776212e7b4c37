package io.github.handovarr.benchmark;

import io.github.handovarr.Handovarr;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;

/** 10,000 cycles with churn, half an hour apart by a simulated clock: 208 days, against 90 days of history. */
final class Soak {
    private static final int CYCLES = 10_000;
    private static final int CYCLES_BETWEEN_SAMPLES = 250;
    private static final Duration STEP = Duration.ofMinutes(30);

    /** The third quarter begins at day 104, when the history is full. */
    private static final int QUARTERS = 4;

    private record Sample(double heapMib, long threads, long sockets, double ledgerMib) {}

    private Soak() {}

    static void measure(Results results) throws IOException {
        var qbit = SandboxQbit.start(QbitVersion.V4_5);
        List<Sample> samples = new ArrayList<>();
        try (var world = new World(qbit, SandboxArr.start(App.SONARR, qbit), 0);
                var home = new Home(world, "timer: 30");
                Engine engine = home.engine(Instant.now())) {
            qbit.logRequests(false);
            world.arr().logRequests(false);
            qbit.clock(engine::now);
            world.arr().settings().clock(engine::now);
            Loads.addLibrary(qbit, 20);
            var churn = new Churn(world);
            for (int cycle = 1; cycle <= CYCLES; cycle++) {
                churn.advance(cycle);
                engine.look();
                engine.cycle(STEP.minus(Handovarr.LOOK_INTERVAL));
                if (cycle % CYCLES_BETWEEN_SAMPLES == 0) {
                    samples.add(new Sample(
                            engine.liveHeapMib(),
                            engine.child.threads(),
                            engine.child.sockets(),
                            Files.size(home.ledgerFile()) / Results.MIB));
                }
            }
            results.figure("Peak resident memory", engine.child.peakMib(), "MiB");
            results.figure("Downloads that came and went", churn.grabbed(), "");
            results.figure("Releases blocklisted", world.arr().blocklist().size(), "");
        }
        level("Heap after GC", samples, Sample::heapMib, "MiB", mib -> mib * 1.05, results);
        // A sample may catch a short-lived thread just before it ends.
        level("Threads", samples, sample -> (double) sample.threads(), "", count -> count + 1, results);
        level("Sockets", samples, sample -> (double) sample.sockets(), "", count -> count, results);
        level("Ledger file", samples, Sample::ledgerMib, "MiB", mib -> mib * 1.05, results);
    }

    /** A figure has levelled off if the median of the last quarter is within the limit that the third's sets. */
    private static void level(
            String what,
            List<Sample> samples,
            Function<Sample, Double> figure,
            String unit,
            DoubleUnaryOperator limit,
            Results results) {
        int size = samples.size() / QUARTERS;
        List<Double> medians = IntStream.range(0, QUARTERS)
                .mapToObj(quarter -> Results.median(samples.subList(quarter * size, (quarter + 1) * size).stream()
                        .map(figure)
                        .toList()))
                .toList();
        results.figure(what + ", days 1 to 52", medians.get(0), unit);
        results.figure(what + ", days 105 to 156", medians.get(2), unit);
        results.atMost(what + ", days 157 to 208", medians.get(3), unit, limit.applyAsDouble(medians.get(2)));
    }
}
