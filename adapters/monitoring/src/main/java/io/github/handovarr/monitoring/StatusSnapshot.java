package io.github.handovarr.monitoring;

import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import io.github.handovarr.policy.Policy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * All that one reply of the web server is made from.
 *
 * @param now the time of the request
 * @param timer the time between cycles
 * @param testRun whether the cycles only plan
 * @param cycles what the process has seen of its cycles
 * @param ledger the ledger as of the last pass
 * @param planned in a test run, the last cycle's decisions, of which the ledger keeps only a part; otherwise empty
 * @param queued the downloads in the queues, if someone has looked for one lately
 * @param policy the policy that the cycles follow, if it is known
 */
record StatusSnapshot(
        Instant now,
        Duration timer,
        boolean testRun,
        CycleStats cycles,
        Ledger ledger,
        List<Decision> planned,
        List<KnownDownload> queued,
        Optional<Policy> policy) {

    boolean healthy() {
        return cycles.healthy(timer, now);
    }

    /** Returns when the last cycle began. A test run saves none in the ledger. */
    Optional<Instant> lastCycle() {
        return testRun ? cycles.began() : ledger.cycleAt().or(cycles::began);
    }

    String nameOf(Service service) {
        return new ServiceNames(cycles.services()).of(service);
    }

    List<Decision> plannedFor(DownloadId download) {
        return planned.stream().filter(it -> it.download().equals(download)).toList();
    }
}
