package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Service;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A torrent that several *arr queue is acted on only if every one of them flags it. One that does not know what the
 * torrent is for, as when they share a category, has no say.
 */
public final class MultiArrGuard extends Guard {
    MultiArrGuard() {}

    /** Before a handoff: holds if an *arr other than those that flag the torrent wants it, or may. */
    public static Optional<Hold> check(LedgerDraft draft, Download download, Set<Service> flagging) {
        if (!download.hasArr()) {
            return Optional.empty();
        }
        // Before the first cycle has ended, nothing is known of an *arr that is still being read.
        Optional<Service> unread = draft.view.snapshot.busy().stream()
                .filter(service -> service.type().isArr())
                .sorted()
                .findFirst();
        if (unread.isPresent() && draft.view.ledger.cycleAt().isEmpty()) {
            return Hold.of(Reason.ARR_UNAVAILABLE, unread.get().label());
        }
        Set<Service> agreed = new HashSet<>(flagging);
        for (TrackedHandoff other : draft.liveHandoffs(download)) {
            // A handoff for one of the flagging *arr means that its queue shows one torrent under two ids.
            if (other.handoff().phase().isWithdrawnOrWithdrawing() || !agreed.add(other.service())) {
                return Hold.of(Reason.SHARED, other.service().label());
            }
        }
        return Stream.concat(
                        draft.view.queuing(download).stream().map(draft::watch), draft.lastQueuedBy(download).stream())
                .filter(watch ->
                        watch.hasParent() && !agreed.contains(watch.download().service()))
                .findFirst()
                .map(watch -> new Hold(Reason.SHARED, watch.download().service().label()));
    }

    /** Before a handoff's write: holds if another *arr has come to queue the torrent, and has no handoff for it yet. */
    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        LedgerDraft draft = facts.draft();
        draft.lastQueuedBy(facts.download()).stream()
                .filter(watch -> watch.hasParent() && facts.download().hasArr())
                .map(watch -> watch.download().service())
                .filter(arr -> draft.liveHandoffs(facts.download()).stream()
                        .noneMatch(other -> other.service().equals(arr)))
                .forEach(evidence::dependsOn);
        return undecided(facts.draft(), facts.download())
                .findFirst()
                .map(other -> new Hold(Reason.SHARED, other.id.service().label()));
    }

    /** Returns the downloads of the same torrent whose *arr knows what they are for, and that have no handoff. */
    public static Stream<Download> undecided(LedgerDraft draft, Download download) {
        return draft.view.queuing(download).stream()
                .filter(other -> download.hasArr() && draft.handoff(other).isEmpty() && other.hasParent());
    }
}
