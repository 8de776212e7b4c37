package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.view.Changes;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Inquiry;
import io.github.handovarr.internal.view.Records;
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
public record Requests(Changes changes, List<Flag> due) {
    public static Requests run(Records records) {
        Inquiry inquiry = new Inquiry(records);
        Changes.Builder changes = new Changes.Builder();
        Map<Download, Flag> due = new LinkedHashMap<>();
        for (Request request : records.view.ledger.requests()) {
            RequestProgress.Result one = switch (request.kind()) {
                case KEEP -> new RequestProgress.Result(KeepRequests.keep(inquiry, request), List.of());
                case UNKEEP -> new RequestProgress.Result(KeepRequests.unkeep(records, request), List.of());
                case REPLACE -> ReplaceRequests.replace(inquiry, request);
            };
            changes.plus(one.changes());
            one.due().forEach(flag -> due.putIfAbsent(flag.download(), flag));
        }
        return new Requests(changes.addAllNeeds(inquiry.needs()).build(), List.copyOf(due.values()));
    }

    /** After the handoffs have begun: notes for each request to replace that was due that it has one, or what holds it. */
    public static Changes conclude(Records records, List<Flag> due) {
        Changes.Builder changes = new Changes.Builder();
        for (Flag flag : due) {
            Optional<Hold> held = records.watch(flag.download())
                    .decision()
                    .map(decision -> new Hold(decision.reason(), decision.detail()));
            Hold outcome =
                    records.handoff(flag.download()).isPresent() ? new Hold(Reason.REQUESTED, "") : held.orElseThrow();
            records.view
                    .replaceRequest(flag.download())
                    .ifPresent(request -> changes.addRequests(RequestProgress.with(records.view, request, outcome)));
        }
        return changes.build();
    }
}
