package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.RealQbit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the named parts, or all of them, from the root of the checkout. It exits with 1 if a target is missed. */
public final class Benchmark {
    private interface Measure {
        void into(Results results) throws Exception;
    }

    private record Part(String name, Measure measure) {}

    private final List<String> chosen;
    private final AtomicBoolean allMet = new AtomicBoolean(true);

    /** Filling the real qBittorrent takes a while, so the parts that need it share one. */
    private @Nullable World real;

    private Benchmark(List<String> chosen) {
        this.chosen = chosen;
    }

    /** Takes the names of the parts. */
    public static void main(String[] args) {
        System.exit(new Benchmark(List.of(args)).run());
    }

    private int run() {
        // These count, weigh or wait, so a busy machine hardly changes their figures.
        List<List<Part>> sideBySide = List.of(
                List.of(
                        new Part("requests", to -> SteadyCycle.requests(real(), to)),
                        new Part("writes", to -> RowsWritten.measure(real(), to)),
                        new Part("memory", to -> Memory.atFiveThousand(real(), to))),
                List.of(
                        new Part("reaction", Reaction::measure),
                        new Part("fakes", Fakes::measure),
                        new Part("empty-queue", BadDays::emptyQueue),
                        new Part("searches", BadDays::searches),
                        new Part("memory-large", Memory::atFiftyThousand)),
                List.of(new Part("month", ThreeWays::measure), new Part("soak", Soak::measure)));
        List<Part> timedOnReal = List.of(new Part("cycle", to -> SteadyCycle.time(real(), to)));
        List<Part> timed = List.of(
                new Part("hour", QuietHour::measure),
                new Part("scale", Scale::measure),
                new Part("mass", MassEnding::measure),
                new Part("reconcile", ReconcileBenchmark::measure),
                new Part("transmission", Daemons::transmission),
                new Part("deluge", Daemons::deluge));

        List<String> names = Stream.concat(sideBySide.stream(), Stream.of(timedOnReal, timed))
                .flatMap(List::stream)
                .map(Part::name)
                .toList();
        if (!names.containsAll(chosen)) {
            System.err.println("The parts are: " + String.join(", ", names));
            return 2;
        }
        System.out.printf(
                "Java %s, %s, %d cores%n",
                Runtime.version(),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
        try {
            CompletableFuture.allOf(sideBySide.stream()
                            .map(parts ->
                                    CompletableFuture.runAsync(() -> measure(parts), task -> new Thread(task).start()))
                            .toArray(CompletableFuture[]::new))
                    .join();
            measure(timedOnReal);
        } finally {
            if (real != null) {
                real.close();
            }
        }
        measure(timed);
        return allMet.get() ? 0 : 1;
    }

    private void measure(List<Part> parts) {
        for (Part part : parts) {
            if (chosen.isEmpty() || chosen.contains(part.name())) {
                var results = new Results(part.name());
                try {
                    part.measure().into(results);
                } catch (Exception e) {
                    results.failed("The part", e);
                }
                System.out.print(results.text());
                allMet.compareAndSet(true, results.allMet());
            }
        }
    }

    private World real() {
        if (real == null) {
            real = Loads.mixed(RealQbit.start(), 5_000, 500);
        }
        return real;
    }
}
