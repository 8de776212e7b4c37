package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.Server;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The time from the cleaner's deletion to the blocklist entry, with the packaged jar and the real qBittorrent. */
final class Reaction {
    /** Longer than the client waits for a refresh, so that the follow-up needs one more look. */
    private static final int REFRESH_SECONDS = 8;

    private Reaction() {}

    static void measure(Results results) throws IOException {
        RealQbit qbit = RealQbit.start();
        Server proxy = qbit.proxy();
        try (World world = Loads.stalled(qbit, 20, 1);
                var home = new Home(world, proxy.url(), "timer: 10", "enabled: false")) {
            // The strikes would take half an hour, so they are counted beforehand.
            try (Engine engine = home.engine(Instant.now().minus(Duration.ofDays(1)))) {
                engine.settle(world);
            }
            // A real *arr only queues a refresh, and a busy one takes a while to get to it.
            world.arr().settings().holdCommands(true);
            world.arr()
                    .on("POST", "command")
                    .after(() -> CompletableFuture.delayedExecutor(REFRESH_SECONDS, TimeUnit.SECONDS)
                            .execute(world.arr()::runCommands));
            var deletedAt = new AtomicLong();
            // The worst moment: the first look has just found the torrent in place.
            proxy.on("*", "torrents/info")
                    .when(request -> request.param("hashes").isPresent())
                    .once()
                    .after(() -> {
                        deletedAt.set(System.nanoTime());
                        new Cleaner(qbit).run();
                    });
            try (Child jar = home.jar("run")) {
                Await.until("the first look", () -> deletedAt.get() != 0 || !jar.process.isAlive());
                Await.until("the follow-up", () -> !world.arr().blocklist().isEmpty() || !jar.process.isAlive());
                if (!jar.process.isAlive()) {
                    throw jar.failure("ended");
                }
                results.under(
                        "From the deletion to the blocklist entry",
                        (System.nanoTime() - deletedAt.get()) / 1e9,
                        "s",
                        90);
            }
        }
    }
}
