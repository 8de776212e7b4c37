package io.github.handovarr.embedding;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Handovarr;
import java.time.Duration;
import java.util.function.Consumer;

/** Drives the engine on a schedule of your own, until the thread is interrupted. */
final class Loop {
    private Loop() {}

    static void run(Handovarr handovarr, Duration timer, Duration lookInterval, Consumer<CycleReport> reports)
            throws InterruptedException {
        // snippet: loop
        while (true) {
            reports.accept(handovarr.runCycle());
            long nextCycle = System.nanoTime() + timer.toNanos();
            do {
                Thread.sleep(lookInterval.toMillis());
                handovarr.look().ifPresent(reports);
            } while (nextCycle - System.nanoTime() > 0);
        }
        // end snippet
    }
}
