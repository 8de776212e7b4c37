package io.github.handovarr;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.StepResult;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What one cycle, or one look between cycles, concluded and did.
 *
 * @param at when it began
 * @param decisions every decision that is news, in order, and the standing one for each other flagged download or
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
}
