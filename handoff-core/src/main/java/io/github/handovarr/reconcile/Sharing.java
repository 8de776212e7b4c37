package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Service;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A torrent that several *arr queue is acted on only if every one of them flags it. One that does not know what the
 * torrent is for, as when they share a category, has no say.
 */
final class Sharing {
    private Sharing() {}

    /** Returns the hold that is due if an *arr outside this group wants the torrent, or may. */
    static Optional<Hold> hold(Pass pass, List<Flag> group) {
        Download download = group.get(0).download;
        if (!download.id().service().type().isArr()) {
            return Optional.empty();
        }
        Downloads downloads = pass.downloads();
        Set<Service> agreed =
                group.stream().map(flag -> flag.download.id().service()).collect(Collectors.toCollection(HashSet::new));
        for (Draft draft : downloads.draftsOf(download)) {
            Handoff handoff = draft.get();
            // A handoff for this same *arr means that its queue shows one torrent under two ids.
            if (handoff.withdrawing().isPresent()
                    || handoff.state() == HandoffState.WITHDRAWN
                    || !agreed.add(handoff.download().service())) {
                return Hold.of(Reason.SHARED, handoff.download().service().label());
            }
        }
        return Stream.concat(
                        downloads.queuing(download).stream().map(Download::watch),
                        downloads.lastQueuedBy(download).stream())
                .filter(watch ->
                        watch.hasParent() && !agreed.contains(watch.download().service()))
                .findFirst()
                .map(watch -> new Hold(Reason.SHARED, watch.download().service().label()));
    }

    /** Returns whether another *arr has come to queue a handoff's torrent, and finds nothing wrong with it. */
    static boolean isWantedElsewhere(Pass pass, Download download) {
        return download.id().service().type().isArr()
                && pass.downloads().queuing(download).stream()
                        .filter(other ->
                                !other.id().service().equals(download.id().service()))
                        .filter(other ->
                                other.draft().isEmpty() && other.parentId().isPresent())
                        .anyMatch(other -> other.handsOff().isPresent() || !isSuspect(pass, other));
    }

    /** Returns whether another *arr queues a handoff's torrent and has no handoff for it yet. */
    static Optional<Hold> undecided(Pass pass, Download download) {
        return pass.downloads().queuing(download).stream()
                .filter(other -> download.id().service().type().isArr()
                        && other.draft().isEmpty()
                        && other.parentId().isPresent())
                .findFirst()
                .map(other -> new Hold(Reason.SHARED, other.id().service().label()));
    }

    private static boolean isSuspect(Pass pass, Download download) {
        return Rules.jobsFor(pass.policy, download).stream().anyMatch(job -> {
            Verdict verdict = Rules.judge(pass, download, job);
            return verdict.matches()
                    || (verdict.isHeld() && !verdict.spares())
                    || (!verdict.clears() && download.strikes(job.job()) > 0);
        });
    }
}
