package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Retries;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Decides when a download that is not listed is really gone, and who removed it. */
public final class RemovalConfirmation {
    /**
     * How long a queue may lack a live download. After an outage an *arr skips a client for up to an hour, and shows
     * an empty queue meanwhile.
     */
    public static final Duration LONGEST_QUEUE_GAP = Duration.ofHours(2);

    private static final Duration SHORTEST_RETRY = Duration.ofSeconds(5);

    private RemovalConfirmation() {}

    /** If a read has failed for a download that is missing, returns when to read again, ahead of the next cycle. */
    static Optional<Instant> nextRead(HandoffContext it, Hold hold) {
        boolean failed = hold.reason().kind() == Reason.Kind.OUTAGE || hold.reason() == Reason.UNREAD;
        return it.handoff()
                .phase()
                .missingSince()
                .filter(since -> failed && !it.view().hasPassed(it.policy().timer(), since))
                .map(since -> Retries.nextRead(since, it.now(), SHORTEST_RETRY));
    }

    /** Returns the wait that is due until it counts as gone. One listing is never enough. */
    static Optional<NextStep> next(HandoffContext it, Instant missingSince, boolean firstListing) {
        return it.guards()
                .vanishing
                .check(it.handoff(), missingSince)
                .map(NextStep::waitFor)
                .or(() -> {
                    Instant due = missingSince.plus(timeToConfirm(it));
                    // Measured to the start of this read, since a slow service may have delayed its end. Without a
                    // torrent the time
                    // is all the evidence there is, so a clock that jumped must not supply it.
                    boolean early = firstListing
                            || it.view().snapshot.readFrom().isBefore(due)
                            || (it.handoff().torrent().isEmpty()
                                    && it.view().surelyNow().isBefore(due));
                    return early
                            ? Optional.of(NextStep.waitUntil(
                                    it.view().whenSure(due), new Hold(Reason.CONFIRMING_REMOVAL, "")))
                            : Optional.empty();
                });
    }

    /** A queue alone proves little, unless the *arr accepted the removal or its history shows the end. */
    private static Duration timeToConfirm(HandoffContext it) {
        Handoff handoff = it.handoff();
        Duration usual = it.policy().confirmRemovalAfter();
        long mark = handoff.origin().historyMark();
        boolean shown = handoff.torrent().isPresent()
                || it.attempts(Write.REMOVE, Outcome.ACCEPTED).isPresent()
                || it.lookup()
                        .history(it.download())
                        .value()
                        .filter(history -> history.has(HistoryRow.Type.FAILED, mark) || history.importedAfter(mark))
                        .isPresent();
        return shown || usual.compareTo(LONGEST_QUEUE_GAP) > 0 ? usual : LONGEST_QUEUE_GAP;
    }

    /** Returns who removed it. It was Handovarr too if another handoff of the same torrent sent the removal. */
    static Reason remover(HandoffContext it) {
        Optional<TorrentId> id = it.handoff().torrent().map(TorrentRef::id);
        boolean ours = it.handoff().sent(Write.REMOVE) > 0
                || it.lookup().draft.handoffs(it.download()).stream()
                        .map(TrackedHandoff::handoff)
                        .anyMatch(other -> other.sent(Write.REMOVE) > 0
                                && other.torrent()
                                        .flatMap(ref -> id.filter(ref.id()::sameAs))
                                        .isPresent())
                || id.filter(it.view()::wasRemovedUnseen).isPresent();
        return ours ? Reason.REMOVED_BY_HANDOVARR : Reason.REMOVED_BY_OTHER;
    }
}
