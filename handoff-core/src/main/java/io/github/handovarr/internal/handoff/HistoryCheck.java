package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.History;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Write;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Reads a download's history before a write to its *arr, and makes sure that this is the *arr that grabbed it. */
final class HistoryCheck {
    /** How long a user has to point Handovarr at the right *arr again. A deleted parent looks the same as a wrong one. */
    private static final Duration LONGEST_MISMATCH = Duration.ofDays(30);

    private HistoryCheck() {}

    /** Goes on with the history, if it was read and holds the stored grab. */
    static NextStep with(HandoffContext it, Function<History, NextStep> next) {
        Handoff handoff = it.handoff();
        return NextStep.onceRead("history", it.lookup().history(it.download()), history -> {
            // At the same address and with no grab at all, the parent was deleted, and its history with it.
            boolean parentDeleted = handoff.origin().url().equals(it.service().url())
                    && history.newestGrab().isEmpty();
            if (parentDeleted || handoff.origin().grab().map(history::contains).orElse(true)) {
                return next.apply(history);
            }
            return it.view().hasPassed(LONGEST_MISMATCH, handoff.phase().missingSince())
                    ? NextStep.finish(Reason.NO_GRAB)
                    : NextStep.waitFor(
                            new Hold(Reason.GRAB_MISMATCH, it.service().label()));
        });
    }

    /** The same while the download is still there. If it has imported since its handoff, it is withdrawn as recovered. */
    static NextStep whileItStays(HandoffContext it, Function<History, NextStep> next) {
        Handoff handoff = it.handoff();
        return with(it, history -> {
            if (history.importedAfter(handoff.origin().historyMark())) {
                return new NextStep.Withdraw(Reason.RECOVERED);
            }
            boolean wasted = history.failedSinceGrab()
                    && it.download().isQueued()
                    && handoff.attemptsAt(Write.BLOCKLIST).isEmpty();
            return NextStep.noting(
                            handoff,
                            handoff.updateFollowUp(followUp -> followUp.withLeftover(
                                            handoff.followUp().leftover() || history.importedSinceGrab()))
                                    .updateFollowUp(followUp -> followUp.withSearchWasted(
                                            handoff.followUp().searchWasted() || wasted)))
                    .orElseGet(() -> next.apply(history));
        });
    }

    /** Returns the ending that is due if the same torrent was grabbed again since the handoff. */
    static Optional<NextStep> grabbedAgain(HandoffContext it, History history) {
        long mark = it.handoff().origin().historyMark();
        // The search that follows a blocklisting can find the same torrent under another listing.
        boolean ours = Blocklisting.wasSent(it.handoff()) && history.has(HistoryRow.Type.FAILED, mark);
        return history.has(HistoryRow.Type.GRABBED, mark)
                ? Optional.of(NextStep.finish(ours ? Reason.BLOCKLISTED : Reason.GRABBED_AGAIN))
                : Optional.empty();
    }
}
