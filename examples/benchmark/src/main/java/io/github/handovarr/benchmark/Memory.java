package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The peak resident memory of the packaged jar under {@code run}, from an empty ledger on. */
final class Memory {
    private static final int PASSES = 200;
    private static final int PASSES_BETWEEN_VISITS = 5;

    private Memory() {}

    static void measure(World world, Results results) throws IOException {
        measure(world, false, results);
        measure(world, true, results);
    }

    private static void measure(World world, boolean web, Results results) throws IOException {
        world.untag();
        int port = freePort();
        String label = web ? "With the web server, " : "Without the web server, ";
        // Each pass reads the queue once. The timer is so short that cycles follow each other without a pause.
        var passes = new AtomicLong();
        world.arr().on("GET", "queue").after(passes::incrementAndGet);
        try (var home = new Home(world, world.qbit().url(), "timer: 0.002", "enabled: " + web + ", port: " + port);
                Child jar = home.jar("run")) {
            for (int pass = PASSES_BETWEEN_VISITS; pass <= PASSES; pass += PASSES_BETWEEN_VISITS) {
                int awaited = pass;
                Await.until("pass " + pass, () -> passes.get() >= awaited || !jar.process.isAlive());
                if (!jar.process.isAlive()) {
                    throw jar.failure("ended");
                }
                if (web) {
                    visit(port);
                }
                if (pass == PASSES / 2) {
                    results.figure(label + "peak after " + pass + " passes", jar.peakMib(), "MiB");
                }
            }
            if (home.openHandoffs() != world.handoffs()) {
                throw jar.failure("did not open " + world.handoffs() + " handoffs");
            }
            double peak = jar.peakMib();
            results.atMost(label + "peak after " + PASSES + " passes", peak, "MiB", 100);
            results.aim(label + "the same", peak, "MiB", 71);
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
