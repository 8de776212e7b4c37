package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/** The third step of a follow-up. The *arr's call is not idempotent, and its 200 proves nothing. */
final class Blocklisting {
    private static final int ATTEMPTS_IN_A_ROW = 3;
    /** Holding for good would lose the follow-up. Every attempt is still preceded by a look at what came of the last. */
    private static final Duration PAUSE = Duration.ofHours(24);

    private Blocklisting() {}

    /** Returns whether anything was sent that could have blocklisted it. */
    static boolean wasSent(Draft draft) {
        return Retries.sent(draft.attempts(Write.BLOCKLIST)) + Retries.sent(draft.attempts(Write.REMOVE)) > 0;
    }

    static void advance(Pass pass, Draft draft, History history) {
        Optional<HistoryRow> grab = history.newestGrab();
        if (history.failedSinceGrab() && grab.isPresent()) {
            // Whoever marked it as failed before Handovarr could may have done so while its row was still queued.
            if (!wasSent(draft) && draft.attempts(Write.BLOCKLIST).isEmpty()) {
                draft.set(draft.get().withSearchWasted(true));
            }
            // A row that has failed blocks no search.
            if (draft.get().job() == Job.REMOVE_FAILED_DOWNLOADS) {
                draft.set(draft.get().withSearchWasted(false));
            }
            boolean ours =
                    wasSent(draft) && draft.job().blocklist() && !draft.get().searchWasted();
            EnsuredSearch.advance(pass, draft, ours ? Reason.BLOCKLISTED : Reason.ALREADY_BLOCKLISTED, grab);
        } else if (!draft.job().blocklist()) {
            EnsuredSearch.advance(pass, draft, Reason.NOTHING_TO_FOLLOW_UP, Optional.empty());
        } else if (grab.isEmpty()) {
            EnsuredSearch.advance(pass, draft, Reason.NO_GRAB, Optional.empty());
        } else {
            isOnBlocklist(pass, draft, grab.get()).ifPresent(listed -> {
                if (listed) {
                    // The *arr got no further than the entry, so it may not have searched either.
                    EnsuredSearch.advance(pass, draft, Reason.BLOCKLISTED, Optional.empty());
                } else {
                    post(pass, draft, grab.get());
                }
            });
        }
    }

    /** The *arr adds the blocklist entry before the failure row, and swallows an error between the two. */
    private static Optional<Boolean> isOnBlocklist(Pass pass, Draft draft, HistoryRow grab) {
        OptionalLong parent = draft.get().parentId();
        if (!wasSent(draft) || parent.isEmpty()) {
            return Optional.of(false);
        }
        return draft.require("blocklist", pass.ask(new Need.Blocklist(draft.service(), parent.getAsLong())))
                .map(entries -> entries.stream()
                        .anyMatch(entry -> entry.sourceTitle().equals(grab.sourceTitle())
                                && !entry.date().isBefore(grab.date())));
    }

    private static void post(Pass pass, Draft draft, HistoryRow grab) {
        Optional<Attempts> posts = draft.attempts(Write.BLOCKLIST);
        Optional<Attempts> unsettled = posts.filter(made -> made.outcome() != Outcome.REFUSED);
        if (unsettled.isPresent()
                && Retries.sent(posts) % ATTEMPTS_IN_A_ROW == 0
                && !pass.hasPassed(PAUSE, unsettled.get().last())) {
            draft.status(Reason.BLOCKLIST_ATTEMPTS, unsettled.get().error());
            return;
        }
        Optional<Attempts> inFlight = unsettled
                .or(() -> draft.attempts(Write.REMOVE).filter(made -> made.outcome() == Outcome.UNKNOWN))
                .filter(made -> !pass.hasPassed(Retries.SETTLING, made.last()));
        if (inFlight.isPresent()) {
            draft.status(Reason.AWAITING_OUTCOME, inFlight.get().error());
            pass.wakeAt(inFlight.get().last().plus(Retries.SETTLING));
        } else if (unsettled.isPresent() || draft.mayTry(Write.BLOCKLIST)) {
            // One *arr under two URLs has two handoffs of the torrent. The second must read what the first did.
            if (pass.claim(draft.get().hash())) {
                Optional<TorrentRef> stays = draft.download.listed().map(Listed::ref);
                draft.send(new Action.MarkFailed(draft.service(), grab.id(), stays), Reason.BLOCKLISTING, "");
            } else {
                draft.status(Reason.AWAITING_OUTCOME, "");
            }
        }
    }
}
