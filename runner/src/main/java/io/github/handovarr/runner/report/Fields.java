package io.github.handovarr.runner.report;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.ResolvedAction;
import java.util.List;

/** The JSON fields of the core's values. Scripts rely on them, so none is ever renamed or removed. */
final class Fields {
    private Fields() {}

    static Json decision(Json json, Decision decision) {
        subject(json, decision.hash(), decision.title(), decision.download(), decision.job());
        json.put("privacy", Words.key(decision.privacy()))
                .put("strikes", decision.strikes())
                .put("max_strikes", decision.maxStrikes())
                .put("state", decision.state().map(HandoffState::key).orElse(null))
                .put(
                        "action",
                        decision.action()
                                .map(action -> Words.key(action.kind()))
                                .orElse(null))
                .strings("tags", decision.action().map(ResolvedAction::tags).orElse(List.of()))
                .put(
                        "blocklist",
                        decision.action().map(ResolvedAction::blocklist).orElse(false));
        return standing(json, decision.reason(), decision.detail());
    }

    static Json handoff(Json json, Handoff handoff) {
        subject(json.put("id", handoff.id()), handoff.hash(), handoff.title(), handoff.download(), handoff.job());
        json.put("cause", handoff.cause())
                .put("privacy", Words.key(handoff.privacy()))
                .put("state", handoff.state().key())
                .time("since", handoff.since())
                .time("ended", handoff.ended().orElse(null))
                .put("overdue", handoff.overdue())
                .strings("tags", handoff.tags())
                .put("cleaner_group", handoff.cleanerGroup().orElse(null))
                .put("removed_by", Words.removedBy(handoff).orElse(null));
        return standing(json, handoff.reason(), handoff.detail());
    }

    static void event(Json json, Event event) {
        reason(json.time("at", event.at()), event.reason(), event.detail());
    }

    static void service(Json json, CycleReport.ServiceStatus status) {
        json.put("name", status.service().label())
                .put("type", Words.key(status.service().type()))
                .put("available", status.available())
                .put("problem", status.problem().orElse(null));
    }

    private static void subject(Json json, String hash, String title, DownloadId download, Job job) {
        json.put("hash", hash)
                .put("title", title)
                .put("service", download.service().label())
                .put("job", job.key());
    }

    private static Json standing(Json json, Reason reason, String detail) {
        return reason(json, reason, detail).put("held", reason.isHold()).put("next", reason.next());
    }

    private static Json reason(Json json, Reason reason, String detail) {
        return json.put("reason", reason.key())
                .put("kind", Words.key(reason.kind()))
                .put("detail", detail)
                .put("text", reason.text(detail));
    }
}
