package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.guard.ActionLimitGuard;
import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.model.DownloadId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The stage that turns the flags that are due into handoffs, oldest first, as far as the guards allow. */
public record NewHandoffStage(StageResult changes, List<NewHandoff> openings) {
    public static NewHandoffStage run(LedgerDraft draft, Guards guards, Jobs jobs, List<Flag> due) {
        DetailLookup lookup = new DetailLookup(draft);
        StageResult.Builder changes = new StageResult.Builder();
        List<NewHandoff> openings = new ArrayList<>();
        int actions = 0;
        long lastId = due.isEmpty() ? 0 : draft.lastHandoffId();
        for (List<Flag> flags : byTorrent(draft, due)) {
            HandoffCandidate candidate = new HandoffCandidate(lookup, guards, jobs, flags);
            Optional<Hold> limit = ActionLimitGuard.check(draft.view.policy, draft.actionsUsed + actions);
            Optional<Hold> guarded = candidate.guarded().or(() -> limit).or(candidate::unconfirmed);
            Optional<Hold> hold = guarded.or(() -> flags.stream()
                    .flatMap(flag -> MissingFilesCheck.hold(draft.view, flag, draft.watch(flag.download())).stream())
                    .findFirst());
            // One that waits for a detail counts as an action, so no details are fetched for those past the limit.
            actions += hold.map(Hold::awaitsDetail).orElse(true) ? 1 : 0;
            for (Flag flag : flags) {
                Watch watch = draft.watch(flag.download());
                if (hold.isPresent()) {
                    watch = guarded.isPresent()
                            ? watch
                            : MissingFilesCheck.look(draft.view, flag, watch, true, changes);
                    changes.plus(
                            flag.decide(candidate.isCleared(flag) ? watch.withStrikes(Map.of()) : watch, hold.get()));
                } else {
                    changes.addWatches(watch.withDecision(Optional.empty()));
                    openings.add(candidate.open(flag, ++lastId));
                }
            }
        }
        return new NewHandoffStage(
                changes.addAllNeeds(lookup.needs()).actions(actions).build(), openings);
    }

    /** Several *arr that flag one torrent begin together, or one's removal would cost the others their follow-up. */
    private static List<List<Flag>> byTorrent(LedgerDraft draft, List<Flag> due) {
        Comparator<Flag> oldestFirst = Comparator.comparing(
                        (Flag flag) -> Optional.ofNullable(draft.watch(flag.download())
                                        .strikes()
                                        .get(flag.job().job()))
                                .map(Strikes::first)
                                .orElse(draft.view.now))
                .thenComparing(flag -> flag.download()
                        .torrent
                        .map(torrent -> torrent.id().addedOn())
                        .orElse(Instant.MAX))
                .thenComparing(flag -> flag.download().id);
        Map<DownloadId, Flag> left = new HashMap<>();
        due.forEach(flag -> left.put(flag.download().id, flag));
        List<List<Flag>> groups = new ArrayList<>();
        for (Flag flag : due.stream().sorted(oldestFirst).toList()) {
            if (left.remove(flag.download().id) != null) {
                List<Flag> group = new ArrayList<>(List.of(flag));
                for (Download other :
                        flag.download().hasArr() ? draft.view.queuing(flag.download()) : List.<Download>of()) {
                    Optional.ofNullable(left.remove(other.id)).ifPresent(group::add);
                }
                groups.add(group);
            }
        }
        return groups;
    }
}
