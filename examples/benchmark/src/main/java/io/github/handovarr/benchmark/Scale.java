package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Compares 50,000 torrents, 5,000 rows and 5,000 open handoffs with a tenth of that, in the sandbox. */
final class Scale {
    private static final int LARGE = 50_000;
    private static final int ROUNDS = 7;
    private static final int STARTS = 3;

    private record Figures(Map<String, Double> millis, double liveHeapMib) {}

    private Scale() {}

    static void measure(Results results) throws Exception {
        // The large one goes first, so that the sandbox is warm for the small one and cannot flatter the ratio.
        Figures large = at(LARGE);
        Figures small = at(LARGE / 10);
        large.millis().forEach((what, millis) -> {
            double tenth = Objects.requireNonNull(small.millis().get(what));
            results.figure(what + ", at a tenth", tenth, "ms");
            results.figure(what + ", at 50,000 torrents", millis, "ms");
            results.atMost(what + ", the ratio", millis / tenth, "times", 12);
        });
        results.figure("Heap that is live between cycles, at 50,000 torrents", large.liveHeapMib(), "MiB");
    }

    private static Figures at(int torrents) throws Exception {
        var qbit = SandboxQbit.start(QbitVersion.V4_5);
        try (World world = Loads.stalled(qbit, torrents, torrents / 10);
                var home = new Home(world, "max_actions_per_cycle: 5000")) {
            qbit.logRequests(false);
            world.arr().logRequests(false);
            Map<String, Double> millis = new LinkedHashMap<>();
            double liveHeap;
            // In the past, since the jar that follows has the real time.
            try (Engine engine = home.engine(Instant.now().minus(Duration.ofDays(1)))) {
                engine.settle(world);
                // The same work at both sizes, or the small one would be timed before its code is compiled.
                int rounds = ROUNDS * (LARGE / torrents);
                millis.put("Steady cycle", median(rounds, engine::steadyCycle));
                millis.put("Look", median(rounds, () -> engine.look().millis()));
                liveHeap = engine.liveHeapMib();
            }
            millis.put("Restart (run --once)", median(STARTS, () -> command(home, "run", "--once")));
            millis.put("status", median(STARTS, () -> command(home, "status")));
            if (home.openHandoffs() != world.handoffs()) {
                throw new IllegalStateException("A restart changed the number of open handoffs");
            }
            return new Figures(millis, liveHeap);
        }
    }

    private static double command(Home home, String... command) throws IOException {
        long start = System.nanoTime();
        try (Child jar = home.jar(command)) {
            jar.awaitSuccess();
            return (System.nanoTime() - start) / 1e6;
        }
    }

    private static double median(int count, Callable<Double> work) throws Exception {
        List<Double> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(work.call());
        }
        return Results.median(values);
    }
}
