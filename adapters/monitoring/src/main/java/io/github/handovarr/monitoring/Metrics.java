package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Prometheus's text format. Anyone may read it, so it has no title, hash or URL. */
final class Metrics {
    private final StringBuilder out = new StringBuilder();
    private String family = "";

    private Metrics() {}

    static String render(StatusSnapshot snapshot) {
        Metrics metrics = new Metrics();
        metrics.process(snapshot);
        metrics.services(snapshot.cycles().services());
        metrics.ledger(snapshot.ledger(), snapshot.now());
        metrics.events(snapshot.cycles().events());
        return metrics.out.toString();
    }

    private void process(StatusSnapshot snapshot) {
        gauge("healthy", "1 while cycles still complete.").value(snapshot.healthy() ? 1 : 0);
        gauge("test_run", "1 if cycles only plan.").value(snapshot.testRun() ? 1 : 0);
        gauge("last_cycle_timestamp_seconds", "When the last cycle began, or 0.")
                .value(snapshot.lastCycle().map(Instant::getEpochSecond).orElse(0L));
    }

    private void services(List<CycleReport.ServiceStatus> services) {
        gauge("service_up", "1 if the service's queue or listing could be read.");
        Set<String> taken = new HashSet<>();
        for (CycleReport.ServiceStatus status : services) {
            String type = Phrases.key(status.service().type());
            String base = status.service().name().isEmpty()
                    ? type
                    : DisplayText.clean(status.service().name());
            String name = base;
            for (int n = 2; !taken.add(name); n++) {
                name = base + "-" + n;
            }
            value(status.available() ? 1 : 0, label("service", name), label("type", type));
        }
    }

    private void ledger(Ledger ledger, Instant now) {
        List<Handoff> open = ledger.openHandoffs();
        gauge("handoffs_open", "Open handoffs, by state. Of one that was replaced early, only the torrent is left.");
        List<String> states = open.stream().map(Phrases::state).toList();
        for (String state : List.of(
                HandoffState.WAITING.key(),
                HandoffState.FOLLOWING_UP.key(),
                Phrases.REPLACED_EARLY,
                Phrases.SEEDING_ON)) {
            value(Collections.frequency(states, state), label("state", state));
        }
        gauge("handoffs_overdue", "Open handoffs past their timeout.")
                .value(open.stream()
                        .filter(handoff -> handoff.phase().overdue())
                        .count());
        Instant oldest = open.stream()
                .filter(handoff -> !handoff.seedsOn())
                .map(Handoff::since)
                .filter(now::isAfter)
                .min(Comparator.naturalOrder())
                .orElse(now);
        gauge("oldest_handoff_age_seconds", "The age of the oldest open handoff that is not seeding on, or 0.")
                .value(Duration.between(oldest, now).toSeconds());

        gauge("unreplaced_items", "Monitored items that still have no file, though their download was given up.")
                .value(ledger.unreplaced().size());

        FlaggedDownloads flagged = FlaggedDownloads.of(ledger);
        gauge("flagged_downloads", "Downloads with strikes, and no hold or handoff yet, by job.");
        List<Job> jobs = flagged.strikes().stream().map(Decision::job).toList();
        Job.configurable().stream()
                .filter(job -> !job.isSearch())
                .forEach(job -> value(Collections.frequency(jobs, job), label("job_name", job.key())));

        List<Reason> holds = new ArrayList<>();
        flagged.holds().forEach(decision -> holds.add(decision.reason()));
        open.forEach(handoff -> holds.add(handoff.reason()));
        gauge("holds", "Held downloads and handoffs, by reason.").byReason(holds, Reason::isHold);

        List<Reason> stuck = ledger.attention().stream().map(Attention::reason).toList();
        gauge("attention", "Downloads on the attention list, by reason.")
                .byReason(
                        stuck,
                        reason -> reason.isHold() || reason.kind() == Reason.Kind.SKIP || stuck.contains(reason));
    }

    /** Every series starts at zero, or {@code increase()} would miss its first event. */
    private void events(Map<Reason, Long> events) {
        begin("events_total", "counter", "Decisions that were news since the start, by reason.");
        Arrays.stream(Reason.values()).forEach(reason -> value(events.getOrDefault(reason, 0L), labels(reason)));
    }

    private void byReason(List<Reason> all, Predicate<Reason> shown) {
        Arrays.stream(Reason.values()).filter(shown).forEach(it -> value(Collections.frequency(all, it), labels(it)));
    }

    private Metrics gauge(String name, String help) {
        return begin(name, "gauge", help);
    }

    private Metrics begin(String name, String type, String help) {
        family = "handovarr_" + name;
        out.append("# HELP " + family + " " + help + "\n# TYPE " + family + " " + type + "\n");
        return this;
    }

    private void value(long value, String... labels) {
        out.append(family).append(labels.length == 0 ? "" : "{" + String.join(",", labels) + "}");
        out.append(' ').append(value).append('\n');
    }

    private static String labels(Reason reason) {
        return label("kind", Phrases.key(reason.kind())) + "," + label("reason", reason.key());
    }

    private static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}
