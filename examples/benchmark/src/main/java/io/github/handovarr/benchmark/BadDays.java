package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Request;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Instant;
import java.util.List;

/** What an *arr is asked when something is wrong with it, or when it wants a great deal. */
final class BadDays {
    private static final int HANDOFFS = 200;
    private static final int SERIES = 1_000;
    private static final int EPISODES = 100;
    private static final int CYCLES = 20;

    private BadDays() {}

    static void emptyQueue(Results results) throws Exception {
        try (World world = Loads.stalled(SandboxQbit.start(), 2 * HANDOFFS, HANDOFFS);
                var home = new Home(world, "max_actions_per_cycle: " + HANDOFFS);
                Engine engine = home.engine(Instant.now())) {
            engine.settle(world);
            // After a restart the queue is empty until a refresh, and this *arr never gets to one.
            world.arr().settings().holdCommands(true);
            world.arr().restart();
            results.atMost(
                    "Requests to the *arr in a cycle, with 200 open handoffs",
                    SteadyCycle.mostRequests(List.of(world.arr()), engine::cycle),
                    "",
                    6);
            results.exactly("Handoffs that are still open", home.openHandoffs(), HANDOFFS);
        }
    }

    static void searches(Results results) throws Exception {
        var qbit = SandboxQbit.start();
        try (var world = new World(qbit, SandboxArr.start(App.SONARR, qbit), 0);
                var home = new Home(world, "timer: 10").withJob("search_missing");
                Engine engine = home.engine(Instant.now())) {
            SandboxArr arr = world.arr();
            arr.settings().clock(engine::now);
            for (int series = 0; series < SERIES; series++) {
                arr.addParent(Loads.title("Wanted", series), EPISODES);
            }
            int pages = 0;
            int items = 0;
            int cyclesThatSearched = 0;
            for (int cycle = 0; cycle < CYCLES; cycle++) {
                int searchesBefore = arr.searches().size();
                arr.clearRequests();
                engine.cycle();
                List<Request> wanted = arr.reads().stream()
                        .filter(request -> request.path().contains("/wanted/"))
                        .toList();
                pages = Math.max(pages, wanted.size());
                items = Math.max(
                        items, wanted.stream().mapToInt(BadDays::pageSize).sum());
                cyclesThatSearched += arr.searches().size() > searchesBefore ? 1 : 0;
            }
            List<Integer> searched = arr.searches().stream()
                    .flatMap(search -> search.itemIds().stream())
                    .toList();
            results.atMost("Pages read in a cycle, of 100,000 wanted items", pages, "", 2);
            results.atMost("Items on those pages", items, "", 1_000);
            results.exactly("Cycles that searched, of " + CYCLES, cyclesThatSearched, CYCLES);
            results.exactly(
                    "Items searched twice while others waited",
                    searched.size() - searched.stream().distinct().count(),
                    0);
        }
    }

    private static int pageSize(Request request) {
        return Integer.parseInt(request.param("pageSize").orElseThrow());
    }
}
