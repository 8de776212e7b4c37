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
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prometheus's text format. Anyone may read it, so it has no title, hash or URL. */
final class Metrics {
    private final StringBuilder out = new StringBuilder();
    private String family = "";

    private Metrics() {}

    static String render(Situation situation) {
        Metrics metrics = new Metrics();
        metrics.process(situation);
        metrics.services(situation.activity().services());
        metrics.ledger(situation.ledger(), situation.now());
        metrics.events(situation.activity().events());
        return metrics.out.toString();
    }

    private void process(Situation situation) {
        gauge("healthy", "1 while cycles still complete.").value(situation.healthy() ? 1 : 0);
        gauge("test_run", "1 if cycles only plan.").value(situation.testRun() ? 1 : 0);
        gauge("last_cycle_timestamp_seconds", "When the last cycle began, or 0.")
                .value(situation.lastCycle().map(Instant::getEpochSecond).orElse(0L));
    }

    private void services(List<CycleReport.ServiceStatus> services) {
        gauge("service_up", "1 if the service's queue or listing could be read.");
        Set<String> taken = new HashSet<>();
        for (CycleReport.ServiceStatus status : services) {
            String type = Words.key(status.service().type());
            String base = status.service().name().isEmpty()
                    ? type
                    : Text.clean(status.service().name());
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
        for (String state :
                List.of(HandoffState.WAITING.key(), HandoffState.FOLLOWING_UP.key(), Words.REPLACED_EARLY)) {
            value(open.stream().map(Words::state).filter(state::equals).count(), label("state", state));
        }
        gauge("handoffs_overdue", "Open handoffs past their timeout.")
                .value(open.stream().filter(Handoff::overdue).count());
        Instant oldest = open.stream()
                .map(Handoff::since)
                .filter(now::isAfter)
                .min(Comparator.naturalOrder())
                .orElse(now);
        gauge("oldest_handoff_age_seconds", "The age of the oldest open handoff, or 0.")
                .value(Duration.between(oldest, now).toSeconds());

        Flagged flagged = Flagged.of(ledger);
        gauge("flagged_downloads", "Downloads with strikes, and no hold or handoff yet, by job.");
        Job.configurable().stream()
                .filter(job -> !job.isSearch())
                .forEach(job -> value(
                        flagged.strikes().stream()
                                .filter(decision -> decision.job() == job)
                                .count(),
                        label("job_name", job.key())));

        Map<Reason, Long> holds = Stream.concat(
                        flagged.holds().stream().map(Decision::reason),
                        open.stream().map(Handoff::reason))
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        gauge("holds", "Held downloads and handoffs, by reason.");
        Arrays.stream(Reason.values()).filter(Reason::isHold).forEach(reason -> byReason(reason, holds));

        Map<Reason, Long> stuck =
                ledger.attention().stream().collect(Collectors.groupingBy(Attention::reason, Collectors.counting()));
        gauge("attention", "Downloads on the attention list, by reason.");
        Arrays.stream(Reason.values())
                .filter(reason -> reason.isHold() || reason.kind() == Reason.Kind.SKIP || stuck.containsKey(reason))
                .forEach(reason -> byReason(reason, stuck));
    }

    /** Every series starts at zero, or {@code increase()} would miss its first event. */
    private void events(Map<Reason, Long> events) {
        begin("events_total", "counter", "Decisions that were news since the start, by reason.");
        Arrays.stream(Reason.values()).forEach(reason -> byReason(reason, events));
    }

    private void byReason(Reason reason, Map<Reason, Long> counts) {
        value(counts.getOrDefault(reason, 0L), label("kind", Words.key(reason.kind())), label("reason", reason.key()));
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

    private static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}
