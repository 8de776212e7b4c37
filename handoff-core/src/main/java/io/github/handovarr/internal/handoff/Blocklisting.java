package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.History;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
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

/** The third step of a follow-up. The *arr's call is not idempotent, and its 200 proves nothing. */
final class Blocklisting {
    private static final int ATTEMPTS_IN_A_ROW = 3;

    /** How long to hold after those. Holding for good would lose the follow-up. */
    private static final Duration PAUSE = Duration.ofHours(24);

    private Blocklisting() {}

    /** Returns whether anything was sent that could have blocklisted it. */
    static boolean wasSent(Handoff handoff) {
        return handoff.sent(Write.BLOCKLIST) + handoff.sent(Write.REMOVE) > 0;
    }

    static Transition next(Situation it, History history) {
        Optional<HistoryRow> grab = history.newestGrab();
        if (history.failedSinceGrab() && grab.isPresent()) {
            return afterFailure(it, grab);
        } else if (!it.job().blocklist()) {
            return Search.next(it, Reason.NOTHING_TO_FOLLOW_UP, Optional.empty(), false);
        } else if (grab.isEmpty()) {
            return Search.next(it, Reason.NO_GRAB, Optional.empty(), false);
        }
        // An entry without a failure row means that the *arr got no further, and so may not have searched either.
        return Situation.with(
                "blocklist",
                isOnBlocklist(it, grab.get()),
                listed -> listed ? Search.next(it, Reason.BLOCKLISTED, Optional.empty(), false) : post(it, grab.get()));
    }

    private static Transition afterFailure(Situation it, Optional<HistoryRow> grab) {
        Handoff handoff = it.handoff();
        // If someone else marked it as failed, its row may still have been queued, which makes the *arr reject all
        // that its search finds. A row whose status is "failed" does not have that effect.
        boolean bySomeoneElse =
                !wasSent(handoff) && handoff.attemptsAt(Write.BLOCKLIST).isEmpty();
        boolean wasted = (handoff.searchWasted() || bySomeoneElse) && handoff.job() != Job.REMOVE_FAILED_DOWNLOADS;
        boolean ours = wasSent(handoff) && it.job().blocklist() && !wasted;
        Transition search = Search.next(it, ours ? Reason.BLOCKLISTED : Reason.ALREADY_BLOCKLISTED, grab, wasted);
        return search.withRecord(handoff.withSearchWasted(wasted));
    }

    /** The *arr adds the blocklist entry before the failure row, and swallows an error between the two. */
    private static Reading<Boolean> isOnBlocklist(Situation it, HistoryRow grab) {
        OptionalLong parent = it.handoff().parentId();
        if (!wasSent(it.handoff()) || parent.isEmpty()) {
            return Reading.of(false);
        }
        return it.inquiry()
                .ask(new Need.Blocklist(it.service(), parent.getAsLong()))
                .map(entries -> entries.stream()
                        .anyMatch(entry -> entry.sourceTitle().equals(grab.sourceTitle())
                                && !entry.date().isBefore(grab.date())));
    }

    private static Transition post(Situation it, HistoryRow grab) {
        Handoff handoff = it.handoff();
        Optional<Attempts> unsettled =
                handoff.attemptsAt(Write.BLOCKLIST).filter(made -> made.outcome() != Outcome.REFUSED);
        if (unsettled.isPresent()
                && handoff.sent(Write.BLOCKLIST) % ATTEMPTS_IN_A_ROW == 0
                && !it.view().hasPassed(PAUSE, unsettled.get().last())) {
            return Transition.stay(
                    new Hold(Reason.BLOCKLIST_ATTEMPTS, unsettled.get().error()));
        }
        Optional<TorrentRef> recheck = it.download().listed.map(Listed::ref);
        return it.awaitOutcome(unsettled.or(() -> it.attempts(Write.REMOVE, Outcome.UNKNOWN)))
                .or(() -> it.backOff(Write.BLOCKLIST)
                        .filter(hold -> unsettled.isEmpty())
                        .map(Transition::stay))
                // One *arr under two URLs has two handoffs of the torrent. The second must read what the first did.
                .orElseGet(() -> it.blocklisted().contains(handoff.hash())
                        ? Transition.stay(Reason.AWAITING_OUTCOME)
                        : Transition.send(
                                new Action.MarkFailed(it.service(), grab.id(), recheck), Reason.BLOCKLISTING, ""));
    }
}
