package io.github.handovarr.benchmark;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.Request;
import io.github.handovarr.sandbox.Server;
import io.github.handovarr.sandbox.Torrent;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * How soon the packaged jar reacts, as seen in the services. Each case has a real qBittorrent of its own with one open
 * handoff, and its event comes at a bad moment: just after Handovarr has asked.
 */
final class Reaction implements AutoCloseable {
    private static final String HANDOFF_TAG = "cleanup-ready";

    // The two ways to ask for torrents: a look's for a few, and a cycle's for all.
    private static final Predicate<Request> LOOK = having("hashes");
    private static final Predicate<Request> CYCLE = LOOK.negate();

    /** Just inside the default timeout. */
    private static final int SLOW_SECONDS = 12;

    /** The cases start one after another, so that they do not all want the processor at once. */
    private static final int SECONDS_APART = 4;

    private interface Play {
        double seconds(Reaction reaction) throws IOException;
    }

    private record Case(String what, int limit, Play play) {}

    private final RealQbit qbit = RealQbit.start();
    private final Server proxy = qbit.proxy();
    private final World world = Loads.stalled(qbit, 20, 1);
    private final AtomicLong eventAt = new AtomicLong();

    /** Whether the handoff is set up, which takes an *arr that answers. */
    private volatile boolean running;

    private Reaction() {}

    static void measure(Results results) throws InterruptedException {
        List<Case> cases = List.of(
                new Case("Deletion to blocklist, with a busy *arr", 60, it -> it.deletion(8)),
                new Case("Deletion to blocklist", 60, it -> it.deletion(1)),
                new Case(
                        "Keep to tags off, after a look, with a slow *arr",
                        25,
                        it -> it.slowArr().keep(LOOK)),
                new Case(
                        "Keep to tags off, after a look, with a hanging *arr",
                        25,
                        it -> it.hangingArr().keep(LOOK)),
                new Case(
                        "Keep to tags off, in a cycle, with a slow *arr",
                        25,
                        it -> it.slowArr().keep(CYCLE)),
                new Case(
                        "Keep to tags off, in a cycle, with a hanging *arr",
                        25,
                        it -> it.hangingArr().keep(CYCLE)));
        var threads = Executors.newScheduledThreadPool(cases.size());
        List<Future<Double>> seconds = new ArrayList<>();
        for (Case each : cases) {
            Callable<Double> play = () -> {
                try (var reaction = new Reaction()) {
                    return each.play().seconds(reaction);
                }
            };
            seconds.add(threads.schedule(play, (long) SECONDS_APART * seconds.size(), SECONDS));
        }
        for (int i = 0; i < cases.size(); i++) {
            Case each = cases.get(i);
            try {
                results.atMost(each.what(), seconds.get(i).get(), "s", each.limit());
            } catch (ExecutionException e) {
                results.failed(each.what(), e);
            }
        }
        threads.shutdown();
    }

    private double deletion(int refreshSeconds) throws IOException {
        // A real *arr only queues a refresh, and a busy one takes a while to get to it.
        world.arr().settings().holdCommands(true);
        world.arr().on("POST", "command").after(() -> later(refreshSeconds, world.arr()::runCommands));
        return time(
                LOOK,
                () -> new Cleaner(qbit).run(),
                () -> !world.arr().blocklist().isEmpty());
    }

    private double keep(Predicate<Request> moment) throws IOException {
        return time(
                moment,
                () -> handedOff().forEach(torrent -> qbit.addTags(torrent.hash(), "Keep")),
                () -> handedOff().isEmpty());
    }

    private Reaction slowArr() {
        world.arr()
                .on("*", "*")
                .when(request -> running)
                .before(() -> new CompletableFuture<Boolean>()
                        .completeOnTimeout(true, SLOW_SECONDS, SECONDS)
                        .join());
        return this;
    }

    private Reaction hangingArr() {
        world.arr().on("*", "*").when(request -> running).hang();
        return this;
    }

    /** Returns the seconds from the event, which follows the first listing that is the moment, until it is dealt with. */
    private double time(Predicate<Request> moment, Runnable event, BooleanSupplier dealtWith) throws IOException {
        try (var home = new Home(world, proxy.url(), "timer: 10", "enabled: false")) {
            // The strikes would take half an hour, so they are counted beforehand.
            try (Engine engine = home.engine(Instant.now().minus(Duration.ofDays(1)))) {
                engine.settle(world);
            }
            running = true;
            proxy.on("*", "torrents/info")
                    .when(moment)
                    .once()
                    .after(() -> later(0, () -> {
                        eventAt.set(System.nanoTime());
                        event.run();
                    }));
            try (Child jar = home.jar("run")) {
                jar.await("the moment", () -> eventAt.get() != 0);
                jar.await("the reaction", dealtWith);
                double seconds = (System.nanoTime() - eventAt.get()) / 1e9;
                world.arr().clearFaults();
                return seconds;
            }
        }
    }

    private List<Torrent> handedOff() {
        return qbit.driver().torrents("tag", HANDOFF_TAG);
    }

    private static Predicate<Request> having(String parameter) {
        return request ->
                request.param(parameter).or(() -> request.form(parameter)).isPresent();
    }

    private static void later(long seconds, Runnable task) {
        CompletableFuture.delayedExecutor(seconds, SECONDS).execute(task);
    }

    @Override
    public void close() {
        world.close();
    }
}
