package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.RealDaemon;
import io.github.handovarr.sandbox.RealDeluge;
import io.github.handovarr.sandbox.RealTransmission;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.Server;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What a steady cycle costs with 1,000 torrents in the real Transmission or Deluge. */
final class Daemons {
    private static final int TORRENTS = 1_000;
    private static final int STALLED = 95;
    private static final int MAGNETS = 5;
    private static final int WARM_UPS = 5;
    private static final int TIMED = 11;

    private Daemons() {}

    static void transmission(Results results) throws Exception {
        try (var daemon = RealTransmission.start()) {
            measure("transmission", daemon, "username: " + Qbit.USERNAME + ", password: " + Qbit.PASSWORD, results);
        }
    }

    static void deluge(Results results) throws Exception {
        try (var daemon = RealDeluge.start()) {
            measure("deluge", daemon, "password: " + Qbit.PASSWORD, results);
        }
    }

    private static void measure(String kind, RealDaemon daemon, String login, Results results) throws Exception {
        Server proxy = daemon.proxy();
        String client = "%s: [{base_url: '%s', %s}]".formatted(kind, proxy.url(), login);
        try (var arr = SandboxArr.start(App.SONARR)) {
            arr.follow(kind, daemon);
            daemon.add(Release.many("Other", TORRENTS - STALLED - MAGNETS), "");
            arr.grabAll(Release.many("Stalled", STALLED));
            arr.grabAll(Release.many("Magnet", MAGNETS).stream()
                    .map(Release::magnet)
                    .toList());
            try (var home = new Home(arr, client, "max_actions_per_cycle: 500", "enabled: false");
                    Engine engine = home.engine(Instant.now())) {
                engine.settle(STALLED + MAGNETS);
                results.atMost(
                        "Requests to it in a steady cycle",
                        SteadyCycle.mostRequests(List.of(proxy), engine::steadyCycle),
                        "",
                        3);
                results.figure("Requests to it in a look", SteadyCycle.mostRequests(List.of(proxy), engine::look), "");
                List<Double> cycles = new ArrayList<>();
                for (int round = 0; round < WARM_UPS + TIMED; round++) {
                    cycles.add(engine.steadyCycle());
                }
                results.figure(
                        "Steady cycle, median of " + TIMED,
                        Results.median(cycles.subList(WARM_UPS, cycles.size())),
                        "ms");
            }
        }
    }
}
