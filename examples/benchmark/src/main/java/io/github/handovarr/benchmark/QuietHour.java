package io.github.handovarr.benchmark;

import io.github.handovarr.Handovarr;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * The processor time of an hour with no news, in the real qBittorrent and in Handovarr. The hour's cycles and looks
 * follow each other without a pause, by a moved clock.
 */
final class QuietHour {
    private static final int TORRENTS = 5_000;
    private static final int HANDOFFS = 200;
    private static final int CYCLES = 6;
    private static final int LOOKS_BETWEEN_CYCLES = 59;
    private static final int WARM_UP_CYCLES = 3;
    private static final int BARE_LISTINGS = 10;
    private static final Duration IDLE = Duration.ofSeconds(5);

    private final ProcessHandle qbit;

    /** The processor seconds that qBittorrent spends in each second when nobody asks it anything. */
    private double idleRate;

    private QuietHour(ProcessHandle qbit) {
        this.qbit = qbit;
    }

    static void measure(Results results) throws Exception {
        var real = RealQbit.start();
        try (var arr = SandboxArr.start(App.SONARR, real);
                real) {
            Loads.addLibrary(real, TORRENTS - HANDOFFS);
            var hour = new QuietHour(process(real));
            // The same 200 torrents are in the client both times, and at first in no queue.
            var stalled = Release.many(Loads.title("Stalled", 0), HANDOFFS);
            real.add(stalled, "tv-sonarr");
            hour.play("No handoff", new World(real, arr, 0), results);
            arr.grabAll(stalled);
            hour.play(HANDOFFS + " handoffs", new World(real, arr, HANDOFFS), results);
        }
    }

    /** Its command line names the profile, which holds its save path. */
    private static ProcessHandle process(RealQbit real) {
        return ProcessHandle.current()
                .children()
                .filter(child -> Stream.of(child.info().arguments().orElse(new String[0]))
                        .anyMatch(argument -> real.savePath().startsWith(argument.replace("--profile=", ""))))
                .findFirst()
                .orElseThrow();
    }

    private void play(String load, World world, Results results) throws Exception {
        try (var home = new Home(world, "max_actions_per_cycle: " + HANDOFFS);
                Engine engine = home.engine(Instant.now())) {
            world.arr().settings().clock(engine::now);
            engine.settle(world);
            work(engine, WARM_UP_CYCLES);
            idleRate = 0;
            idleRate = qbitSeconds(() -> {
                        Thread.sleep(IDLE.toMillis());
                        return true;
                    })
                    / IDLE.toSeconds();
            double listing = bareListing(world.qbit());
            ProcessHandle handovarr = engine.child.process.toHandle();
            double before = seconds(handovarr);
            double theirs = qbitSeconds(() -> work(engine, CYCLES));
            double ours = seconds(handovarr) - before;
            results.figure(load + ": qBittorrent's processor time for a bare listing", listing, "s");
            results.figure(load + ": its processor time in the hour", theirs, "s");
            results.figure(load + ": Handovarr's", ours, "s");
            results.atMost(load + ": both, in bare listings", (theirs + ours) / listing, "", 20);
        }
    }

    private double bareListing(Qbit client) throws Exception {
        var fetch = BareFetch.of(client, "torrents/info");
        return qbitSeconds(() -> {
                    for (int listing = 0; listing < BARE_LISTINGS; listing++) {
                        fetch.millis();
                    }
                    return true;
                })
                / BARE_LISTINGS;
    }

    private static boolean work(Engine engine, int cycles) throws IOException {
        for (int cycle = 0; cycle < cycles; cycle++) {
            long news = 0;
            for (int look = 0; look < LOOKS_BETWEEN_CYCLES; look++) {
                news += engine.look().news();
            }
            if (news + engine.cycle(Handovarr.LOOK_INTERVAL).news() > 0) {
                throw engine.child.failure("had news in a quiet hour");
            }
        }
        return true;
    }

    /** Returns what qBittorrent spends during this work, less what it would have spent anyway. */
    private double qbitSeconds(Callable<?> work) throws Exception {
        long start = System.nanoTime();
        double before = seconds(qbit);
        work.call();
        return seconds(qbit) - before - idleRate * (System.nanoTime() - start) / 1e9;
    }

    private static double seconds(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }
}
