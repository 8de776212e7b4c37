package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.SandboxQbit;
import io.github.handovarr.sandbox.Server;
import io.github.handovarr.sandbox.Torrent;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** The cleaner deletes the torrents of 5,000 handoffs at once, or of a tenth of that, and Handovarr follows them up. */
final class MassEnding {
    private static final int LARGE = 5_000;
    private static final int MOST_LOOKS = 100;

    private record Figures(int requests, double millis, int mostAtOnce) {}

    private MassEnding() {}

    static void measure(Results results) throws IOException {
        // The large one goes first, so that the sandbox is warm for the small one and cannot flatter the ratio.
        Figures large = of(LARGE);
        Figures small = of(LARGE / 10);
        results.figure("Requests, for 500 handoffs", small.requests(), "");
        results.figure("Requests, for 5,000 handoffs", large.requests(), "");
        results.atMost("Requests, the ratio", (double) large.requests() / small.requests(), "times", 12);
        results.figure("Time at work, for 500 handoffs", small.millis(), "ms");
        results.figure("Time at work, for 5,000 handoffs", large.millis(), "ms");
        results.atMost("Time at work, the ratio", large.millis() / small.millis(), "times", 12);
        results.atMost("Most requests at once to one service", large.mostAtOnce(), "", 4);
    }

    private static Figures of(int handoffs) throws IOException {
        var qbit = SandboxQbit.start();
        try (World world = Loads.stalled(qbit, 2 * handoffs, handoffs);
                var home = new Home(world, "max_actions_per_cycle: " + LARGE);
                Engine engine = home.engine(Instant.now())) {
            engine.settle(world);
            List<Server> servers = List.of(qbit, world.arr());
            var mostAtOnce = new AtomicInteger();
            for (Server server : servers) {
                var now = new AtomicInteger();
                server.clearRequests();
                server.on("*", "*")
                        .before(() -> mostAtOnce.accumulateAndGet(now.incrementAndGet(), Math::max))
                        .after(now::decrementAndGet);
            }
            String hashes = qbit.driver().torrents("tag", "cleanup-ready").stream()
                    .map(Torrent::hash)
                    .collect(Collectors.joining("|"));
            qbit.driver().change("torrents/delete", "hashes", hashes, "deleteFiles", "true");

            double millis = 0;
            long open = handoffs;
            for (int look = 0; look < MOST_LOOKS && open > 0; look++) {
                Engine.Work work = engine.look();
                millis += work.millis();
                open = work.openHandoffs();
            }
            int blocklisted = world.arr().blocklist().size();
            if (open > 0 || blocklisted != handoffs) {
                throw engine.child.failure("left " + open + " handoffs open, and blocklisted " + blocklisted);
            }
            int requests = servers.stream()
                    .mapToInt(server -> server.requests().size())
                    .sum();
            return new Figures(requests, millis, mostAtOnce.get());
        }
    }
}
