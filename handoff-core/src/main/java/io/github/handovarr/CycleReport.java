package io.github.handovarr;

import io.github.handovarr.internal.engine.ReportDraft;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.StepResult;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one cycle, or one look between cycles, concluded and did.
 *
 * @param at when it began
 * @param decisions every decision that is news or a write, in order, and the standing one for each other flagged download or
 *     open handoff
 * @param services every configured service, and how it fared
 * @param results the writes that were sent
 * @param attention the entries that are new on the attention list
 */
public record CycleReport(
        Instant at,
        List<Decision> decisions,
        List<ServiceStatus> services,
        List<StepResult> results,
        List<Attention> attention) {
    /**
     * How one service fared.
     *
     * @param service the service
     * @param available whether its listing or queue could be read
     * @param problem the first thing that failed, which may also be a detail or a write
     */
    public record ServiceStatus(Service service, boolean available, Optional<String> problem) {}

    /** Returns whether every service did as it was asked. */
    public boolean ok() {
        return services.stream().allMatch(status -> status.problem().isEmpty())
                && decisions.stream().noneMatch(decision -> decision.reason() == Reason.WRITE_FAILED);
    }

    static CycleReport of(ReportDraft findings, List<Service> services) {
        // A test run decides the same writes in every cycle, and each of them still stands.
        List<Decision> news = findings.decisions().stream()
                .filter(it -> it.changed() || it.reason().kind() == Reason.Kind.WRITE)
                .toList();
        Map<DownloadId, Decision> standing = new LinkedHashMap<>();
        findings.decisions().forEach(decision -> standing.put(decision.download(), decision));
        news.stream().filter(Decision::changed).forEach(decision -> standing.remove(decision.download()));
        standing.values().removeIf(decision -> decision.reason().kind() == Reason.Kind.WRITE);
        return new CycleReport(
                findings.at(),
                Stream.concat(news.stream(), standing.values().stream()).toList(),
                services.stream().map(service -> status(findings, service)).toList(),
                findings.results(),
                findings.attention());
    }

    private static ServiceStatus status(ReportDraft findings, Service service) {
        List<ReportDraft.Problem> own = findings.problems().stream()
                .filter(it -> it.service().equals(service))
                .toList();
        Optional<ReportDraft.Problem> outage =
                own.stream().filter(ReportDraft.Problem::outage).findFirst();
        return new ServiceStatus(
                service,
                outage.isEmpty(),
                outage.or(() -> own.stream().findFirst()).map(ReportDraft.Problem::text));
    }
}
