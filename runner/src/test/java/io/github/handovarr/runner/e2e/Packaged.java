package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.CycleReport;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.Server;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The packaged jar against the real qbittorrent-nox, and the sandbox's Sonarr following it. */
@Execution(ExecutionMode.CONCURRENT)
abstract class Packaged extends EndToEnd {
    /** Cycles 120 ms apart, and no wait between the two listings that confirm a removal. */
    static final String QUICK = "timer: 0.002, confirm_removal_after: 0s";

    RealQbit qbit;
    /** What Handovarr takes for qBittorrent. */
    Server proxy;

    SandboxArr arr;

    @BeforeEach
    final void startServices() {
        qbit = closedAfterwards(RealQbit.start());
        proxy = qbit.proxy();
        arr = closedAfterwards(SandboxArr.start(App.SONARR, qbit));
        listServices();
    }

    void listServices() {
        home.client(proxy.url());
        home.arr(arr);
    }

    /** Has stalled torrents and magnets flagged on sight, with these keys on both jobs. */
    final void configure(String keys) {
        configure(QUICK, keys);
    }

    final void configure(String general, String keys) {
        home.configure("""
                general: {%s}
                jobs:
                  remove_stalled: &job {max_strikes: 0, %s}
                  remove_metadata_missing: *job
                """.formatted(general, keys));
    }

    final JarProcess launch(String... arguments) {
        return launch(List.of(), arguments);
    }

    final JarProcess launch(List<String> wrapper, String... arguments) {
        return closedAfterwards(new JarProcess(home, wrapper, arguments));
    }

    /** Runs one cycle in a new process. */
    final JarProcess runOnce() {
        return launch("run", "--once").exitsWith(0);
    }

    /** Runs one cycle on the same ledger in this process, where only the state that it leaves matters. */
    final void cycle() {
        cycleAfter(Duration.ZERO);
    }

    /** The same, as if this much more time had passed. */
    final void cycleAfter(Duration time) {
        try (var engine = new Engine(home, Clock.offset(Clock.systemUTC(), time))) {
            CycleReport report = engine.cycle();
            assertThat(report.ok()).as("all is well in %s", report).isTrue();
        }
    }

    /** Waits until a running jar has begun this many more passes, so that the one before the last is whole. */
    final void awaitPasses(JarProcess run, int count) {
        long target = listings() + count;
        run.await(count + " more passes", () -> listings() >= target);
    }

    private long listings() {
        return arr.reads().stream()
                .filter(request -> request.path().endsWith("/queue"))
                .count();
    }
}
