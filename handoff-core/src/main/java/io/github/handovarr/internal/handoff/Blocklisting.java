package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.History;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/** Has the *arr mark a grab as failed. That call is not idempotent and its 200 proves nothing, so history is read first. */
final class Blocklisting {
    private static final int ATTEMPTS_IN_A_ROW = 3;

    /** How long to pause after that many attempts. Giving up for good would lose the follow-up. */
    private static final Duration PAUSE = Duration.ofHours(24);

    private Blocklisting() {}

    /** Returns whether anything was sent that could have blocklisted it. */
    static boolean wasSent(Handoff handoff) {
        return handoff.sent(Write.BLOCKLIST) + handoff.sent(Write.REMOVE) > 0;
    }

    static NextStep next(HandoffContext it, History history) {
        Optional<HistoryRow> grab = history.newestGrab();
        if (history.failedSinceGrab() && grab.isPresent()) {
            return afterFailure(it, grab);
        } else if (!it.job().blocklist()) {
            return ReplacementSearch.next(it, Reason.NOTHING_TO_FOLLOW_UP, Optional.empty(), false);
        } else if (grab.isEmpty()) {
            return ReplacementSearch.next(it, Reason.NO_GRAB, Optional.empty(), false);
        }
        // An entry without a failure row means that the *arr got no further, and so may not have searched either.
        return NextStep.onceRead(
                "blocklist",
                isOnBlocklist(it, grab.get()),
                listed -> listed
                        ? ReplacementSearch.next(it, Reason.BLOCKLISTED, Optional.empty(), false)
                        : post(it, grab.get()));
    }

    private static NextStep afterFailure(HandoffContext it, Optional<HistoryRow> grab) {
        Handoff handoff = it.handoff();
        // If someone else marked it as failed, its row may still have been queued, which makes the *arr reject all
        // that its search finds. A row whose status is "failed" does not have that effect.
        boolean bySomeoneElse =
                !wasSent(handoff) && handoff.attemptsAt(Write.BLOCKLIST).isEmpty();
        boolean wasted =
                (handoff.followUp().searchWasted() || bySomeoneElse) && handoff.job() != Job.REMOVE_FAILED_DOWNLOADS;
        boolean ours = wasSent(handoff) && it.job().blocklist() && !wasted;
        return NextStep.noting(handoff, handoff.updateFollowUp(followUp -> followUp.withSearchWasted(wasted)))
                .orElseGet(() -> ReplacementSearch.next(
                        it, ours ? Reason.BLOCKLISTED : Reason.ALREADY_BLOCKLISTED, grab, wasted));
    }

    /** The *arr adds the blocklist entry before the failure row, and swallows an error between the two. */
    private static Reading<Boolean> isOnBlocklist(HandoffContext it, HistoryRow grab) {
        OptionalLong parent = it.handoff().origin().parentId();
        if (!wasSent(it.handoff()) || parent.isEmpty()) {
            return Reading.of(false);
        }
        return it.lookup()
                .ask(new Need.Blocklist(it.service(), parent.getAsLong()))
                .map(entries -> entries.stream()
                        .anyMatch(entry -> entry.sourceTitle().equals(grab.sourceTitle())
                                && !entry.date().isBefore(grab.date())));
    }

    private static NextStep post(HandoffContext it, HistoryRow grab) {
        Handoff handoff = it.handoff();
        Optional<Attempts> unsettled =
                handoff.attemptsAt(Write.BLOCKLIST).filter(made -> made.outcome() != Outcome.REFUSED);
        if (unsettled.isPresent()
                && handoff.sent(Write.BLOCKLIST) % ATTEMPTS_IN_A_ROW == 0
                && !it.view().hasPassed(PAUSE, unsettled.get().last())) {
            return NextStep.waitFor(
                    new Hold(Reason.BLOCKLIST_ATTEMPTS, unsettled.get().error()));
        }
        Optional<TorrentRef> recheck = it.download().listed.map(Listed::ref);
        return it.awaitOutcome(unsettled.or(() -> it.attempts(Write.REMOVE, Outcome.UNKNOWN)))
                .or(() -> it.backOff(Write.BLOCKLIST)
                        .filter(hold -> unsettled.isEmpty())
                        .map(NextStep::waitFor))
                // One *arr under two URLs has two handoffs of the torrent. The second must read what the first did.
                .orElseGet(() -> it.blocklisted().contains(handoff.hash())
                        ? NextStep.waitFor(Reason.AWAITING_OUTCOME)
                        : NextStep.send(
                                new Action.MarkFailed(it.service(), grab.id(), recheck), Reason.BLOCKLISTING, ""));
    }
}
