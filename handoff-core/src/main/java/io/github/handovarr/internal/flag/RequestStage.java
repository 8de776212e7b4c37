package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The stage that carries out what people asked for.
 *
 * @param changes the requests as they stand now, and the protected tags to put on or take off
 * @param due the flags that are to begin a handoff
 */
public record RequestStage(StageResult changes, List<Flag> due) {
    public static RequestStage run(LedgerDraft draft) {
        DetailLookup lookup = new DetailLookup(draft);
        StageResult.Builder changes = new StageResult.Builder();
        Map<Download, Flag> due = new LinkedHashMap<>();
        for (Request request : draft.view.ledger.requests()) {
            RequestProgress.Result one = switch (request.kind()) {
                case KEEP -> new RequestProgress.Result(KeepRequests.keep(lookup, request), List.of());
                case UNKEEP -> new RequestProgress.Result(KeepRequests.unkeep(draft, request), List.of());
                case REPLACE -> ReplaceRequests.replace(lookup, request);
            };
            changes.plus(one.changes());
            one.due().forEach(flag -> due.putIfAbsent(flag.download(), flag));
        }
        return new RequestStage(changes.addAllNeeds(lookup.needs()).build(), List.copyOf(due.values()));
    }

    /** After the handoffs have begun: notes for each request to replace that was due that it has one, or what holds it. */
    public static StageResult conclude(LedgerDraft draft, List<Flag> due) {
        StageResult.Builder changes = new StageResult.Builder();
        for (Flag flag : due) {
            Optional<Hold> held = draft.watch(flag.download())
                    .decision()
                    .map(decision -> new Hold(decision.reason(), decision.detail()));
            Hold outcome =
                    draft.handoff(flag.download()).isPresent() ? new Hold(Reason.REQUESTED, "") : held.orElseThrow();
            draft.view
                    .replaceRequest(flag.download())
                    .ifPresent(request -> changes.addRequests(RequestProgress.with(draft.view, request, outcome)));
        }
        return changes.build();
    }
}
