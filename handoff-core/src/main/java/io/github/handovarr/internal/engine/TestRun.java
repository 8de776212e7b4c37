package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.reconcile.Plan;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Carries strikes from one cycle to the next in memory, while nothing is saved or sent.
 *
 * @param said what the last cycle decided
 */
record TestRun(Set<Said> said) {
    static final TestRun START = new TestRun(Set.of());

    record Said(DownloadId download, Reason reason, int strikes) {}

    static TestRun after(List<Decision> decisions) {
        return new TestRun(decisions.stream().map(TestRun::key).collect(Collectors.toSet()));
    }

    /** Nothing is done, so the action limit would hold the same downloads for ever. */
    static Policy policy(Policy configured) {
        return Policy.builder()
                .from(configured)
                .maxActionsPerCycle(Integer.MAX_VALUE)
                .build();
    }

    /** Returns the plan's ledger, less all that assumes its steps were sent. */
    static Ledger withoutWrites(Ledger before, Plan plan) {
        Ledger planned = plan.ledger();
        Map<DownloadId, Watch> watches = new LinkedHashMap<>(planned.watches());
        watches.replaceAll((id, watch) -> watch.withDeselecting(Optional.empty())
                .withLookingForFiles(Optional.empty())
                .withSentToBackAt(Optional.empty()));
        Set<DownloadId> begun = new HashSet<>();
        Map<Long, Handoff> handoffs = new LinkedHashMap<>();
        planned.handoffs().forEach((id, handoff) -> {
            Handoff old = before.handoffs().get(id);
            if (old == null) {
                begun.add(handoff.download());
            } else {
                // What was seen is kept, or a torrent that is gone would await its second listing for ever.
                handoffs.put(
                        id,
                        old.withDownload(handoff.download())
                                .withTorrent(handoff.torrent())
                                .withPhase(withAbsence(old, handoff)));
            }
        });
        // What would have been handed off stays in view as flagged, with its first cause and its last action.
        for (Decision decision : plan.decisions()) {
            if (begun.contains(decision.download())) {
                watches.computeIfPresent(
                        decision.download(),
                        (id, watch) -> watch.withDecision(watch.decision()
                                .orElse(decision)
                                .withAction(decision.action())
                                .withReason(Reason.STRUCK)
                                .withState(Optional.empty())
                                .withChanged(false)));
            }
        }
        return planned.withWatches(watches)
                .withHandoffs(handoffs)
                .withSearches(before.searches())
                .withMissingItems(before.missingItems());
    }

    /** Returns a handoff's old phase, and of the planned one only since when its download is missing. */
    private static Phase withAbsence(Handoff old, Handoff planned) {
        Phase seen = old.phase().lastSeen();
        if (old.phase().removedBy().isPresent()) {
            return old.phase();
        }
        return planned.phase()
                .missingSince()
                .or(() ->
                        planned.phase().removedBy().flatMap(gone -> old.phase().missingSince()))
                .<Phase>map(since -> new Phase.Missing(since, seen))
                .orElse(seen);
    }

    /** What would be done is decided anew each cycle, but is news only the first time. */
    List<Decision> withoutRepeats(List<Decision> decisions) {
        return decisions.stream()
                .map(decision -> said.contains(key(decision)) ? decision.withChanged(false) : decision)
                .toList();
    }

    private static Said key(Decision decision) {
        return new Said(decision.download(), decision.reason(), decision.strikes());
    }
}
