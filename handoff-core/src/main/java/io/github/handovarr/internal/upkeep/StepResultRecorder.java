package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.view.Protection;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Enters in the ledger how the last plan's steps went. */
public final class StepResultRecorder {
    private StepResultRecorder() {}

    public static Ledger enter(Ledger ledger, List<StepResult> results) {
        if (results.isEmpty()) {
            return ledger;
        }
        Map<Long, Handoff> handoffs = new LinkedHashMap<>(ledger.handoffs());
        Map<DownloadId, Watch> watches = new LinkedHashMap<>(ledger.watches());
        Map<ItemId, Instant> searches = new LinkedHashMap<>(ledger.searches());
        List<Request> requests = new ArrayList<>(ledger.requests());
        for (StepResult result : results) {
            Step step = result.step();
            if (step.handoff().isPresent()) {
                handoffs.computeIfPresent(step.handoff().getAsLong(), (id, handoff) -> {
                    Map<Write, Attempts> attempts = new TreeMap<>(handoff.attempts());
                    attempts.computeIfPresent(step.action().write(), (write, made) -> with(made, result));
                    return handoff.withAttempts(attempts);
                });
            } else if (step.action() instanceof Action.OnTorrent keep
                    && (keep.write() == Write.TAG || keep.write() == Write.UNTAG)) {
                requests.replaceAll(request -> request.ended().isEmpty()
                                && (request.kind() == Request.Kind.UNKEEP) == (keep.write() == Write.UNTAG)
                                && Protection.isAbout(
                                        request,
                                        step.download(),
                                        Optional.of(keep.torrent().id()))
                        ? request.withAttempts(request.attempts().map(made -> with(made, result)))
                        : request);
            } else if (step.action() instanceof Action.LookForFiles) {
                watches.computeIfPresent(
                        step.download(),
                        (id, watch) -> watch.withLookingForFiles(
                                watch.lookingForFiles().map(made -> with(made, result))));
            } else if (step.action() instanceof Action.DeselectFiles) {
                watches.computeIfPresent(
                        step.download(),
                        (id, watch) -> watch.withDeselecting(watch.deselecting().map(made -> with(made, result))));
            } else if (step.action() instanceof Action.Search search && result.outcome() == Outcome.REFUSED) {
                search.itemIds().forEach(item -> searches.remove(new ItemId(search.service(), item)));
            }
        }
        return ledger.withHandoffs(handoffs)
                .withWatches(watches)
                .withSearches(searches)
                .withRequests(requests);
    }

    private static Attempts with(Attempts made, StepResult result) {
        int refused = made.refused() + (result.outcome() == Outcome.REFUSED ? 1 : 0);
        return new Attempts(made.count(), refused, made.last(), result.outcome(), result.error());
    }
}
