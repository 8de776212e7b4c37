package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * All that one reply of the web server is made from.
 *
 * @param now the time of the request
 * @param timer the time between cycles
 * @param testRun whether the cycles only plan
 * @param cycles what the process has seen
 * @param ledger the ledger as of the last pass
 */
record StatusSnapshot(Instant now, Duration timer, boolean testRun, CycleStats cycles, Ledger ledger) {
    boolean healthy() {
        return cycles.healthy(timer, now);
    }

    /** Returns when the last cycle began. A test run saves none in the ledger. */
    Optional<Instant> lastCycle() {
        return testRun ? cycles.began() : ledger.cycleAt().or(cycles::began);
    }
}
