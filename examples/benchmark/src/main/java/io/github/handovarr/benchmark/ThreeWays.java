package io.github.handovarr.benchmark;

import io.github.handovarr.benchmark.Month.Fate;
import io.github.handovarr.benchmark.Month.Outcome;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.ConfigLoader;
import io.github.handovarr.runner.config.StarterConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** Plays the same months with no Handovarr, with its defaults, and with the starter config. */
final class ThreeWays {
    private static final int MONTHS = 2;
    private static final int ITEMS = 250;

    /** The starter's jobs, and no other key. A month takes only the policy from a config, never an address. */
    private static final String DEFAULTS = """
            instances:
              sonarr: [{base_url: 'http://127.0.0.1:8989', api_key: unused}]
            download_clients:
              qbittorrent: [{base_url: 'http://127.0.0.1:8080'}]
            jobs:
              remove_stalled:
              remove_metadata_missing:
              remove_failed_imports:
              remove_bad_files:
            """;

    private ThreeWays() {}

    static void measure(Results results) throws IOException {
        List<Fate> without = play("No Handovarr", Optional.empty(), results);
        compare(without, play("Defaults", load(DEFAULTS), results), results);
        compare(without, play("Starter", load(StarterConfig.text()), results), results);
    }

    private static List<Fate> play(String way, Optional<Config> config, Results results) {
        List<Outcome> months = LongStream.rangeClosed(1, MONTHS)
                .parallel()
                .mapToObj(seed -> {
                    try (var month = new Month(seed, ITEMS)) {
                        return month.play(config);
                    }
                })
                .toList();
        List<Fate> fates =
                months.stream().flatMap(month -> month.fates().stream()).toList();
        int searches = months.stream().mapToInt(Outcome::searches).sum();
        int checks = months.stream().mapToInt(Outcome::releaseChecks).sum();
        List<Double> hours = fates.stream()
                .flatMap(fate -> fate.waited().stream())
                .map(waited -> waited.toMinutes() / 60.0)
                .toList();
        List<Fate> missing =
                fates.stream().filter(fate -> fate.waited().isEmpty()).toList();
        results.note(way);
        results.figure("Reach the library, of " + fates.size() + " items", 100.0 * hours.size() / fates.size(), "%");
        results.figure("Their median wait", Results.median(hours), "h");
        results.figure("Searches for a replacement", searches, "");
        results.figure("Checks for another release", checks, "");
        results.figure("Left for a person", missing.size(), "");
        results.figure(
                "Of those, shown by status",
                (double) missing.stream().filter(Fate::listed).count(),
                "");
        missing.stream()
                .filter(fate -> config.isPresent() && !fate.listed())
                .forEach(fate -> results.note("  Not listed: " + fate.story()));
        return fates;
    }

    private static void compare(List<Fate> without, List<Fate> with, Results results) {
        int arrived = 0;
        int lost = 0;
        for (int item = 0; item < without.size(); item++) {
            if (without.get(item).waited().isPresent()) {
                arrived++;
                if (with.get(item).waited().isEmpty()) {
                    lost++;
                    results.note("  Lost: " + with.get(item).story());
                }
            }
        }
        results.atMost("Lost, of the " + arrived + " that arrive with no Handovarr", 100.0 * lost / arrived, "%", 1);
    }

    private static Optional<Config> load(String text) throws IOException {
        Path file = Files.createTempFile("handovarr", ".yaml");
        try {
            return Optional.of(ConfigLoader.load(Optional.of(Files.writeString(file, text)), Map.of()));
        } finally {
            Files.delete(file);
        }
    }
}
