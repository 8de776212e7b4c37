package io.github.handovarr.monitoring.notification;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Notices a service that stays down, and its return. What was announced before the start is worked out from the
 * ledger, so that neither a restart nor a run from cron repeats it.
 */
final class Outages {
    private final Duration patience;
    private final Map<Service, Instant> announced;

    Outages(Duration timer, Ledger atStart) {
        // The third cycle begins two timers after the first. Half a timer less allows for one that begins early.
        this.patience = timer.multipliedBy(3).dividedBy(2);
        this.announced = lasting(atStart);
    }

    List<Notice> news(CycleReport report, Ledger ledger) {
        List<Notice> news = new ArrayList<>();
        Map<Service, Instant> lasting = lasting(ledger);
        for (CycleReport.ServiceStatus status : report.services()) {
            Service service = status.service();
            Instant since = lasting.get(service);
            if (since != null && announced.putIfAbsent(service, since) == null) {
                news.add(Notice.down(service, ledger.outages().getOrDefault(service, "")));
            } else if (!ledger.outages().containsKey(service) && announced.remove(service) != null) {
                news.add(Notice.up(service));
            }
        }
        return news;
    }

    private Map<Service, Instant> lasting(Ledger ledger) {
        Map<Service, Instant> lasting = new HashMap<>();
        ledger.cycleAt()
                .ifPresent(cycle -> ledger.downSince().stream()
                        .filter(down -> !down.since().plus(patience).isAfter(cycle))
                        .forEach(down -> lasting.put(down.service(), down.since())));
        return lasting;
    }
}
