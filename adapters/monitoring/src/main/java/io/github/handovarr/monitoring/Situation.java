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
 * @param activity what the process has seen
 * @param ledger the ledger as of the last pass
 */
record Situation(Instant now, Duration timer, boolean testRun, Activity activity, Ledger ledger) {
    boolean healthy() {
        return activity.healthy(timer, now);
    }

    /** Returns when the last cycle began. A test run saves none in the ledger. */
    Optional<Instant> lastCycle() {
        return testRun ? activity.began() : ledger.cycleAt().or(activity::began);
    }
}
