package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.SandboxQbit;
import io.github.handovarr.sandbox.Server;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** What a cycle costs once nothing is news: its requests and a look's, and its time beside a bare fetch. */
final class SteadyCycle {
    private static final int COUNTED = 5;
    private static final int WARM_UPS = 10;
    private static final int TIMED = 31;

    private SteadyCycle() {}

    static void requests(World real, Results results) throws Exception {
        try (Server proxy = ((RealQbit) real.qbit()).proxy()) {
            requests("Real " + real.qbit().driver().get("app/version").body(), real, proxy, results);
        }
        var five = SandboxQbit.start(QbitVersion.V5_2);
        try (World world = Loads.mixed(five, 5_000, 500)) {
            requests("The sandbox's 5.2", world, five, results);
        }
    }

    private static void requests(String client, World world, Server qbit, Results results) throws Exception {
        world.untag();
        List<Server> servers = List.of(qbit, world.arr());
        try (var home = new Home(world, qbit.url(), "max_actions_per_cycle: 500", "enabled: false");
                Engine engine = home.engine(Instant.now())) {
            // The first cycle only adds strikes.
            engine.cycle(Duration.ZERO);
            // The first look finds the grabs, and those that are magnets are then followed for half an hour.
            engine.look();
            engine.cycle(Duration.ofHours(1));
            results.atMost(client + ", a look with no handoff open", mostRequests(servers, engine::look), "", 1);
            engine.settle(world);
            results.atMost(client + ", a look with open handoffs", mostRequests(servers, engine::look), "", 2);
            results.atMost(client + ", a steady cycle", mostRequests(servers, engine::steadyCycle), "", 4);
        }
    }

    /** Returns the most that the work made in any of a few runs, to these servers together. */
    static int mostRequests(List<Server> servers, Callable<?> work) throws Exception {
        int most = 0;
        for (int run = 0; run < COUNTED; run++) {
            servers.forEach(Server::clearRequests);
            work.call();
            most = Math.max(
                    most,
                    servers.stream()
                            .mapToInt(server -> server.requests().size())
                            .sum());
        }
        return most;
    }

    /** Cycles and bare fetches take turns, so that both meet the same machine. */
    static void time(World world, Results results) throws IOException {
        world.untag();
        var bare = BareFetch.ofCycle(world);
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
