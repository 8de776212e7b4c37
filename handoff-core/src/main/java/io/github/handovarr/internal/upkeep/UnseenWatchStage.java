package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.handoff.RemovalConfirmation;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The stage that deals with the watches of downloads that this cycle did not see. Strikes outlast a gap in the queue. */
public final class UnseenWatchStage {
    private UnseenWatchStage() {}

    public static StageResult run(LedgerDraft draft, List<Download> seen) {
        View view = draft.view;
        Set<DownloadId> unseen = new HashSet<>(draft.watches.keySet());
        seen.forEach(download -> unseen.remove(download.id));
        StageResult.Builder changes = new StageResult.Builder();
        for (DownloadId id : new TreeSet<>(unseen)) {
            Watch watch = Objects.requireNonNull(draft.watches.get(id));
            Optional<Hold> outage = view.services.outage(id.service());
            Instant since = watch.absentSince().orElse(view.now);
            boolean mayReturn =
                    id.service().type().isArr() && !view.hasPassed(RemovalConfirmation.LONGEST_QUEUE_GAP, since);
            if (!view.services.isConfigured(id.service())
                    || hasLostItsTorrent(view, watch)
                    || !(outage.isPresent() || mayReturn)) {
                changes.addForgotten(id);
            } else if (outage.isPresent()) {
                changes.plus(keep(watch, outage.get()));
            } else if (hasFinished(view, watch)) {
                // It imported between two cycles, so no job will judge it again and clear its strikes.
                watch.decision().flatMap(Decision::cleared).ifPresent(changes::addDecisions);
                changes.addWatches(watch.withStrikes(Map.of())
                        .withDecision(Optional.empty())
                        .withAbsentSince(since));
            } else {
                changes.plus(keep(watch.withAbsentSince(since), new Hold(Reason.NOT_QUEUED, "")));
            }
        }
        return changes.build();
    }

    private static StageResult keep(Watch watch, Hold hold) {
        Optional<Decision> held = watch.decision()
                .filter(last -> last.strikes() > 0)
                .map(last -> last.withReason(hold.reason()).withDetail(hold.detail()));
        boolean same = held.equals(watch.decision());
        // Leaving the queue is nearly always an import, which is no news.
        return new StageResult.Builder()
                .addWatches(same ? watch : watch.withDecision(held))
                .decisions(
                        held.map(decision -> decision.withChanged(!same && hold.reason() != Reason.NOT_QUEUED)).stream()
                                .toList())
                .build();
    }

    private static boolean hasFinished(View view, Watch watch) {
        return watch.progress().isPresent()
                && watch.torrent()
                        .flatMap(view.services::find)
                        .filter(listed -> listed.torrent().complete())
                        .isPresent();
    }

    /** Also true of a hybrid whose id has changed, since the queue now has it under the new one. */
    private static boolean hasLostItsTorrent(View view, Watch watch) {
        return watch.torrent()
                .flatMap(ref -> view.services
                        .client(ref.client())
                        .filter(client -> client.available && !client.lists(ref.id())))
                .isPresent();
    }
}
