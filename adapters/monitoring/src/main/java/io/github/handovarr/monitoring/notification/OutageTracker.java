package io.github.handovarr.monitoring.notification;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Service;
import io.github.handovarr.monitoring.ServiceNames;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Notices a service that stays down, and its return. What was announced before the start is worked out from the
 * ledger, so that neither a restart nor a run from cron repeats it.
 */
final class OutageTracker {
    private final Duration patience;
    private final Set<Service> announced;

    OutageTracker(Duration timer, Ledger atStart) {
        // The third cycle begins two timers after the first. Half a timer less allows for one that begins early.
        this.patience = timer.multipliedBy(3).dividedBy(2);
        this.announced = lasting(atStart);
    }

    List<Notification> news(CycleReport report, Ledger ledger) {
        List<Notification> news = new ArrayList<>();
        Set<Service> lasting = lasting(ledger);
        ServiceNames names = new ServiceNames(report.services());
        for (CycleReport.ServiceStatus status : report.services()) {
            Service service = status.service();
            if (lasting.contains(service) && announced.add(service)) {
                news.add(Notification.down(service, ledger.outages().getOrDefault(service, ""), names));
            } else if (!ledger.outages().containsKey(service) && announced.remove(service)) {
                news.add(Notification.up(service, names));
            }
        }
        return news;
    }

    /** Returns the services that had been down for long enough when the last cycle began. */
    private Set<Service> lasting(Ledger ledger) {
        Instant cycle = ledger.cycleAt().orElse(Instant.MIN);
        return ledger.downSince().stream()
                .filter(down -> !down.since().plus(patience).isAfter(cycle))
                .map(Ledger.Down::service)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
