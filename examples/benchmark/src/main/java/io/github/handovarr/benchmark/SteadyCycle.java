package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.SandboxQbit;
import io.github.handovarr.sandbox.Server;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What a cycle costs once nothing is news: its requests, and its time beside a bare fetch. */
final class SteadyCycle {
    private static final int COUNTED = 5;
    private static final int WARM_UPS = 10;
    private static final int TIMED = 31;

    private SteadyCycle() {}

    static void requests(World real, Results results) throws IOException {
        try (Server proxy = ((RealQbit) real.qbit()).proxy()) {
            results.atMost(
                    "Real qBittorrent "
                            + real.qbit().driver().get("app/version").body() + ", 5,000 torrents, 500 rows",
                    requests(real, proxy),
                    "",
                    4);
        }
        var five = SandboxQbit.start(QbitVersion.V5_2);
        try (World world = Loads.mixed(five, 5_000, 500)) {
            results.atMost("The sandbox's qBittorrent 5.2, the same load", requests(world, five), "", 4);
        }
    }

    /** Returns the most that any of a few steady cycles made, to both services together. */
    private static int requests(World world, Server qbit) throws IOException {
        world.untag();
        try (var home = new Home(world, qbit.url(), "max_actions_per_cycle: 500", "enabled: false");
                Engine engine = home.engine(Instant.now())) {
            engine.settle(world);
            int most = 0;
            for (int cycle = 0; cycle < COUNTED; cycle++) {
                qbit.clearRequests();
                world.arr().clearRequests();
                engine.steadyCycle();
                most = Math.max(
                        most, qbit.requests().size() + world.arr().requests().size());
            }
            return most;
        }
    }

    /** Cycles and bare fetches take turns, so that both meet the same machine. */
    static void time(World world, Results results) throws IOException {
        world.untag();
        var bare = new BareFetch(world);
        List<Double> cycles = new ArrayList<>();
        List<Double> fetches = new ArrayList<>();
        try (var home = new Home(world, "max_actions_per_cycle: 500");
                Engine engine = home.engine(Instant.now())) {
            engine.settle(world);
            for (int round = 0; round < WARM_UPS + TIMED; round++) {
                fetches.add(bare.millis());
                cycles.add(engine.steadyCycle());
            }
        }
        double fetch = Results.median(fetches.subList(WARM_UPS, fetches.size()));
        double cycle = Results.median(cycles.subList(WARM_UPS, cycles.size()));
        results.figure("Bare fetch, median of " + TIMED, fetch, "ms");
        results.figure("Steady cycle, median of " + TIMED, cycle, "ms");
        results.atMost("Steady cycle / bare fetch", cycle / fetch, "times", 1.5);
    }
}
