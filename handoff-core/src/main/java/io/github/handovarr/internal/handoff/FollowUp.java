package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.History;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Retries;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Follows up a download that is gone: gets its row out of the queue, reads its history, and goes on to {@link Blocklisting}. */
final class FollowUp {
    /** A refresh mostly takes seconds. The longer it has taken, the longer the wait until the queue is read again. */
    private static final Duration SHORTEST_WAIT = Duration.ofSeconds(4);

    /** A row that outlasts this many refreshes is not stale: it belongs to a torrent that some client still has. */
    private static final int REFRESHES_FOR_OTHER_ROWS = 2;

    private static final Set<Reason> FORBID_FOLLOW_UP =
            EnumSet.of(Reason.NOW_PROTECTED, Reason.CONFIG_CHANGED, Reason.TAG_TAKEN_OFF, Reason.NOT_AT_FAULT);

    private FollowUp() {}

    /** Returns how it ends if the *arr is to be told nothing. */
    static Optional<NextStep> needless(HandoffContext it) {
        Optional<Reason> cause = it.handoff()
                .phase()
                .withdrawing()
                .filter(FORBID_FOLLOW_UP::contains)
                .or(() -> WithdrawalCauses.isLeftAlone(it) ? Optional.of(Reason.CONFIG_CHANGED) : Optional.empty());
        if (cause.isPresent() || it.hasFollowUp()) {
            return cause.map(NextStep.Withdraw::new);
        }
        return Optional.of(NextStep.finish(
                it.download().hasArr() && !it.tellsArr() ? Reason.FOLLOW_UP_OFF : Reason.NOTHING_TO_FOLLOW_UP));
    }

    static NextStep next(HandoffContext it) {
        if (it.download().isQueued() || hasOtherStaleRow(it)) {
            return awaitRow(it);
        }
        return HistoryCheck.with(
                it,
                history -> NextStep.onceRead(
                        "history",
                        wasImported(it, history),
                        imported -> imported
                                ? NextStep.finish(Reason.IMPORTED)
                                : HistoryCheck.grabbedAgain(it, history)
                                        .orElseGet(() -> Blocklisting.next(it, history))));
    }

    private static Reading<Boolean> wasImported(HandoffContext it, History history) {
        Handoff handoff = it.handoff();
        boolean imported = handoff.followUp().leftover()
                || history.importedAfter(handoff.origin().historyMark())
                || history.importedSinceGrab();
        // Last seen as a magnet, it may since have become a hybrid, with an id that no listing showed.
        boolean mayHaveOtherId = handoff.privacyGuessed()
                && it.ref().id().v2().isEmpty()
                && history.newestGrab().isPresent()
                && !history.failedSinceGrab();
        return imported || !mayHaveOtherId
                ? Reading.of(imported)
                : History.ofItems(it.lookup(), it.service(), handoff.origin().itemIds())
                        .map(items -> items.importedUngrabbed(handoff.origin().historyMark()));
    }

    /**
     * Any row for one of its items wastes the search, and a refresh clears the rows of torrents that are gone. One of
     * those may be its own: a hybrid magnet can get a new id and be deleted between two looks.
     */
    private static boolean hasOtherStaleRow(HandoffContext it) {
        Handoff handoff = it.handoff();
        return handoff.torrent().isPresent()
                && handoff.sent(Write.REFRESH) <= REFRESHES_FOR_OTHER_ROWS
                && handoff.origin().itemIds().stream()
                        .flatMap(item -> it.view().unlistedFor(new ItemId(it.service(), item)).stream())
                        .anyMatch(other ->
                                other.clientName().equals(handoff.origin().downloadClient()));
    }

    /** A row that is still queued would make the *arr reject its own replacement. */
    private static NextStep awaitRow(HandoffContext it) {
        if (it.handoff().sent(Write.REFRESH) > REFRESHES_FOR_OTHER_ROWS
                && !it.view().services.find(it.download().hashes()).isEmpty()) {
            return new NextStep.Finish(Reason.SUPERSEDED, "its queue row belongs to a copy in another client");
        }
        return it.backOff(Write.REFRESH)
                .map(failed -> {
                    Attempts made = it.handoff().attemptsAt(Write.REFRESH).orElseThrow();
                    Hold hold = made.outcome() == Outcome.ACCEPTED ? new Hold(Reason.AWAITING_ROW, "") : failed;
                    Instant next = Retries.nextRead(made.last(), it.now(), SHORTEST_WAIT);
                    return it.view().hasPassed(Retries.SETTLING, made.last())
                            ? NextStep.waitFor(hold)
                            : NextStep.waitUntil(next, hold);
                })
                .orElseGet(() -> NextStep.send(new Action.RefreshQueue(it.service()), Reason.REFRESHING, ""));
    }
}
