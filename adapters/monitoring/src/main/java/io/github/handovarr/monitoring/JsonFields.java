package io.github.handovarr.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.ReleaseFacts;
import io.github.handovarr.ledger.Replacement;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.policy.ResolvedAction;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The JSON fields of the core's values. Scripts rely on them, so none is ever renamed or removed. */
final class JsonFields {
    private JsonFields() {}

    static ObjectNode decision(Decision decision) {
        Optional<ResolvedAction> action = decision.action();
        ObjectNode json = subject(Json.object(), decision.hash(), decision.title(), decision.download())
                .put("job", decision.job().key())
                .put("privacy", Phrases.key(decision.privacy()))
                .put("strikes", decision.strikes())
                .put("max_strikes", decision.maxStrikes())
                .putPOJO("state", decision.state().map(HandoffState::key))
                .putPOJO("action", action.map(ResolvedAction::kind).map(Phrases::key))
                .putPOJO("tags", action.map(ResolvedAction::tags).orElse(List.of()))
                .put("blocklist", action.map(ResolvedAction::blocklist).orElse(false))
                .putPOJO("hold", decision.hold().map(Reason::key))
                .putPOJO("patient_until", decision.patientUntil().map(JsonFields::time))
                .putPOJO("overrides", decision.overrides());
        return standing(json, decision.reason(), decision.detail());
    }

    static ObjectNode handoff(Handoff handoff) {
        ObjectNode json = Json.object().put("id", handoff.id());
        subject(json, handoff.hash(), handoff.title(), handoff.download())
                .put("job", handoff.job().key())
                .put("cause", handoff.cause())
                .put("privacy", Phrases.key(handoff.privacy()))
                .put("state", handoff.phase().state().key())
                .put("replaced_early", Phrases.isReplacedEarly(handoff))
                .put("seeding_on", handoff.seedsOn())
                .putPOJO("size", handoff.facts().map(ReleaseFacts::size))
                .putPOJO("percent_done", handoff.facts().map(ReleaseFacts::percentDone))
                .putPOJO("tracker_host", ReleaseDetails.trackerHost(handoff))
                .putPOJO("indexer", ReleaseDetails.indexer(handoff))
                .putPOJO("release_group", ReleaseDetails.releaseGroup(handoff))
                .put("since", time(handoff.since()))
                .putPOJO("ended", handoff.phase().endedAt().map(JsonFields::time))
                .put("overdue", handoff.phase().overdue())
                .putPOJO("overdue_at", handoff.overdueAt().map(JsonFields::time))
                .putPOJO("tags", handoff.tags())
                .putPOJO("cleaner_group", handoff.cleaner().group())
                .putPOJO("removed_by", Phrases.removedBy(handoff))
                .put("requested", handoff.requested())
                .putPOJO("overrides", handoff.overrides())
                .putPOJO("seeded_at", Phrases.seededAt(handoff).map(JsonFields::time))
                .put("followed_up", Phrases.isFollowedUp(handoff))
                .putPOJO("replacement", handoff.followUp().replacement().map(JsonFields::replacement));
        return standing(json, handoff.reason(), handoff.detail());
    }

    private static ObjectNode replacement(Replacement next) {
        return Json.object()
                .put("hash", next.downloadId().toLowerCase(Locale.ROOT))
                .put("title", next.title())
                .put("state", Phrases.key(next.state()))
                .put("at", time(next.at()));
    }

    static ObjectNode request(Request request) {
        ObjectNode json = Json.object().put("id", request.id());
        subject(json, Phrases.id(request.download()), request.title(), request.download())
                .put("request", Phrases.key(request.kind()))
                .put("at", time(request.at()))
                .putPOJO("ended", request.ended().map(JsonFields::time))
                .put("granted", request.granted());
        return standing(json, request.reason(), request.detail());
    }

    static ObjectNode attention(Attention entry) {
        ObjectNode json = subject(Json.object(), entry.hash(), entry.title(), entry.download());
        return reason(json, entry.reason(), entry.cause())
                .put("since", time(entry.since()))
                .put("advice", entry.advice());
    }

    static ObjectNode unreplaced(UnreplacedItem item) {
        return Json.object()
                .put("title", item.missing().title())
                .put("since", time(item.missing().since()))
                .put("service", item.missing().item().arr().label())
                .put("item_id", item.missing().item().id())
                .putPOJO("hash", item.handoff().map(Handoff::hash));
    }

    static ObjectNode badReleases(BadReleaseCounts counts) {
        return Json.object()
                .putPOJO("indexers", counts.indexers().stream().map(JsonFields::count))
                .putPOJO("release_groups", counts.groups().stream().map(JsonFields::count));
    }

    private static ObjectNode count(BadReleaseCounts.Count count) {
        return Json.object().put("name", count.name()).put("count", count.count());
    }

    static ObjectNode event(Event event) {
        return reason(Json.object().put("at", time(event.at())), event.reason(), event.detail());
    }

    static ObjectNode service(CycleReport.ServiceStatus status) {
        return Json.object()
                .put("name", status.service().label())
                .put("type", Phrases.key(status.service().type()))
                .put("available", status.available())
                .putPOJO("problem", status.problem());
    }

    /** Returns a time in UTC. It has whole seconds, which is all that jq's {@code fromdate} takes. */
    static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static ObjectNode subject(ObjectNode json, String hash, String title, DownloadId download) {
        return json.put("hash", hash)
                .put("title", title)
                .put("service", download.service().label());
    }

    private static ObjectNode standing(ObjectNode json, Reason reason, String detail) {
        return reason(json, reason, detail).put("held", reason.isHold()).put("next", reason.next());
    }

    private static ObjectNode reason(ObjectNode json, Reason reason, String detail) {
        return json.put("reason", reason.key())
                .put("kind", Phrases.key(reason.kind()))
                .put("detail", detail)
                .put("text", reason.text(detail));
    }
}
