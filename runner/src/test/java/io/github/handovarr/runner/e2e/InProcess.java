package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Duration;
import java.util.List;

/** The engine in this process against the sandbox over HTTP, with the default timers on a clock that the test moves. */
abstract class InProcess extends EndToEnd {
    /** Enough for the default strikes, after the cycle that {@code remove_slow} needs to measure from. */
    static final int UNTIL_FLAGGED = 5;

    final MovableClock clock = new MovableClock();
    SandboxQbit qbit;
    SandboxArr arr;
    private Engine engine;

    /** Starts and lists a Sonarr and a qBittorrent 4.5. */
    final void startServices() {
        startServices(App.SONARR, QbitVersion.V4_5);
    }

    final void startServices(App app, QbitVersion version) {
        qbit = closedAfterwards(SandboxQbit.start(version).clock(clock));
        arr = unlistedArr(app, qbit);
        home.client(qbit.url());
        home.arr(arr);
    }

    final SandboxArr unlistedArr(App app, SandboxQbit client) {
        var started = closedAfterwards(SandboxArr.start(app, client));
        started.settings().clock(clock);
        return started;
    }

    /** Starts Handovarr with this config, or restarts it. */
    final void start(String yaml) {
        home.configure(yaml);
        restart();
    }

    final void restart() {
        if (engine != null) {
            engine.close();
        }
        engine = closedAfterwards(new Engine(home, clock));
    }

    /** Runs a cycle, one default timer after the last. */
    final CycleReport cycle() {
        clock.advance(Duration.ofMinutes(10));
        return engine.cycle();
    }

    /** Runs cycles in which no service may fail, and returns the last one's report. */
    final CycleReport cycles(int count) {
        CycleReport report = cycle();
        assertThat(report.ok()).as("all is well in %s", report).isTrue();
        return count == 1 ? report : cycles(count - 1);
    }

    /** Runs the cycles that confirm a removal and follow it up, and one more that must add nothing. */
    final void settle() {
        cycles(3);
    }

    static List<Reason> reasons(CycleReport report, Download download) {
        return report.decisions().stream()
                .filter(decision -> decision.title().equals(download.title()))
                .map(Decision::reason)
                .toList();
    }
}
