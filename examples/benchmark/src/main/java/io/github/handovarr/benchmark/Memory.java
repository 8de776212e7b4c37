package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.Http;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The peak resident memory of the packaged jar under {@code run}, from an empty ledger on. */
final class Memory {
    private static final int PASSES = 100;
    private static final int PASSES_BETWEEN_VISITS = 5;

    /** So short that cycles follow each other without a pause. */
    private static final String TIMER = "timer: 0.002";

    private Memory() {}

    static void atFiveThousand(World real, Results results) throws IOException {
        // Nothing moves in the real client, so its stalled private torrents are held for longer than this takes.
        var world = new World(real.qbit(), real.arr(), real.handoffs() - Loads.stalledPrivate(real));
        double peak = peak(world, TIMER, false, PASSES);
        results.atMost("Peak at 5,000 torrents, in " + PASSES + " passes", peak, "MiB", 95);
        results.figure("With the web server, in 30 passes", peak(world, TIMER, true, 30), "MiB");
    }

    static void atFiftyThousand(Results results) throws IOException {
        var qbit = SandboxQbit.start(QbitVersion.V4_5);
        try (World world = Loads.stalled(qbit, 50_000, 5_000)) {
            qbit.logRequests(false);
            world.arr().logRequests(false);
            double peak = peak(world, TIMER + ", max_actions_per_cycle: 5000", false, 12);
            results.atMost("Peak at 50,000 torrents, as 5,000 handoffs open at once", peak, "MiB", 160);
        }
    }

    private static double peak(World world, String general, boolean web, int passes) throws IOException {
        world.untag();
        int port = freePort();
        // Each pass reads the queue once.
        var passed = new AtomicLong();
        world.arr()
                .on("GET", "queue")
                .when(request -> request.param("page").orElse("1").equals("1"))
                .after(passed::incrementAndGet);
        var asked = new AtomicLong();
        if (world.qbit() instanceof SandboxQbit sandbox) {
            sandbox.on("*", "*").after(asked::incrementAndGet);
        }
        try (var home = new Home(world, world.qbit().url(), general, "enabled: " + web + ", port: " + port);
                Child jar = home.jar("run")) {
            for (int pass = 1; pass <= passes; pass++) {
                // A pass that tags thousands of torrents takes minutes, so only a silence counts as a failure.
                int awaited = pass;
                while (passed.get() < awaited) {
                    long seen = asked.get();
                    jar.await("pass " + pass, () -> passed.get() >= awaited || asked.get() > seen);
                }
                if (web && pass % PASSES_BETWEEN_VISITS == 0) {
                    visit(port);
                }
            }
            if (home.openHandoffs() != world.handoffs()) {
                throw jar.failure("opened " + home.openHandoffs() + " handoffs, not " + world.handoffs()
                        + ", at a peak of " + Math.round(jar.peakMib()) + " MiB");
            }
            return jar.peakMib();
        } finally {
            world.arr().clearFaults();
        }
    }

    private static void visit(int port) throws IOException {
        for (String path : List.of("/", "/api/status", "/metrics")) {
            int status = Http.send("GET", "http://127.0.0.1:" + port + path, "").status();
            if (status != 200) {
                throw new IOException(path + " answered HTTP " + status);
            }
        }
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
