package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.RealQbit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the named parts, or all of them, from the root of the checkout. It exits with 1 if a target is missed. */
public final class Benchmark {
    private interface Part {
        void measure(Results results) throws Exception;
    }

    private Benchmark() {}

    /** Takes the names of the parts. */
    public static void main(String[] args) throws Exception {
        var results = new Results();
        // Filling the real qBittorrent takes a while, so the parts that need it share one.
        try (var real = new SharedWorld()) {
            Map<String, Part> parts = new LinkedHashMap<>();
            parts.put("requests", to -> SteadyCycle.requests(real.get(), to));
            parts.put("cycle", to -> SteadyCycle.time(real.get(), to));
            parts.put("writes", to -> RowsWritten.measure(real.get(), to));
            parts.put("memory", to -> Memory.measure(real.get(), to));
            List<String> onSharedWorld = List.copyOf(parts.keySet());
            parts.put("scale", Scale::measure);
            parts.put("reconcile", ReconcileBenchmark::measure);
            parts.put("soak", Soak::measure);
            parts.put("reaction", Reaction::measure);
            parts.put("transmission", Daemons::transmission);
            parts.put("deluge", Daemons::deluge);

            List<String> chosen = args.length == 0 ? List.copyOf(parts.keySet()) : List.of(args);
            if (!parts.keySet().containsAll(chosen)) {
                System.err.println("The parts are: " + String.join(", ", parts.keySet()));
                System.exit(2);
            }
            System.out.printf(
                    "Java %s, %s, %d cores%n",
                    Runtime.version(),
                    System.getProperty("os.arch"),
                    Runtime.getRuntime().availableProcessors());
            for (var part : parts.entrySet()) {
                if (!onSharedWorld.contains(part.getKey())) {
                    real.discard();
                }
                if (chosen.contains(part.getKey())) {
                    results.heading(part.getKey());
                    part.getValue().measure(results);
                }
            }
        }
        System.exit(results.allMet() ? 0 : 1);
    }

    /** The real qBittorrent under the mixed load, started when it is first needed. */
    private static final class SharedWorld implements AutoCloseable {
        private @Nullable World world;

        World get() {
            if (world == null) {
                world = Loads.mixed(RealQbit.start(), 5_000, 500);
            }
            return world;
        }

        @Override
        public void close() {
            discard();
        }

        void discard() {
            if (world != null) {
                world.close();
                world = null;
            }
        }
    }
}
