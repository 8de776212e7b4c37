package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;

/** The first two steps of a follow-up: get the row out of the queue, and see what history says now. */
final class FollowUp {
    /** How long a user has to point Handovarr at the right *arr again. A deleted parent looks the same. */
    private static final Duration LONGEST_MISMATCH = Duration.ofDays(30);

    private static final Duration ROW_LEAVES_WITHIN = Duration.ofSeconds(15);

    /** A row that outlasts these is not stale: the *arr now knows another server by its client's name. */
    private static final int REFRESHES_FOR_OTHER_ROWS = 2;

    private FollowUp() {}

    /** Returns whether the *arr is to be told anything at all. */
    static boolean isDue(Draft draft) {
        return isOn(draft) && (draft.job().blocklist() || draft.job().ensureSearch());
    }

    static boolean blocklists(Draft draft) {
        return isOn(draft) && draft.job().blocklist() && !draft.get().leftover();
    }

    /** Returns whether the user chose a follow-up that need not wait until the torrent is gone. */
    static boolean isEarly(JobPolicy job) {
        return job.blocklist()
                && job.deferredArrFollowup()
                && (job.followupTrigger() == FollowupTrigger.ON_TAGGED || job.onTimeout() != OnTimeout.WARN);
    }

    /** Taking the row out of the queue cannot be undone, so it is only done for a release that will be blocklisted. */
    static boolean canRunEarly(Draft draft) {
        Download download = draft.download;
        return blocklists(draft)
                && draft.get().grab().isPresent()
                && (download.rows().isEmpty() || download.parentId().isPresent());
    }

    /** Follows up a download that is gone. */
    static void afterRemoval(Pass pass, Draft draft) {
        Optional<Reason> ending = Withdrawal.forbidsFollowUp(pass, draft);
        if (ending.isPresent()) {
            draft.end(ending.get());
            return;
        }
        if (!isDue(draft)) {
            boolean off = draft.service().type().isArr() && !isOn(draft);
            draft.end(off ? Reason.FOLLOW_UP_OFF : Reason.NOTHING_TO_FOLLOW_UP);
            return;
        }
        draft.set(draft.get().withWithdrawing(Optional.empty()));
        if (!draft.serviceAnswers() || !begin(pass, draft)) {
            return;
        }
        if (!draft.download.rows().isEmpty() || hasOtherStaleRow(pass, draft)) {
            awaitRow(pass, draft);
            return;
        }
        history(pass, draft)
                .ifPresent(history -> wasImported(pass, draft, history).ifPresent(imported -> {
                    if (imported) {
                        draft.end(Reason.IMPORTED);
                    } else if (!endIfGrabbedAgain(draft, history)) {
                        Blocklisting.advance(pass, draft, history);
                    }
                }));
    }

    /** Returns whether any of it has imported. If that could not be read, the status says so. */
    private static Optional<Boolean> wasImported(Pass pass, Draft draft, History history) {
        Handoff handoff = draft.get();
        boolean imported =
                handoff.leftover() || history.importedAfter(handoff.historyMark()) || history.importedSinceGrab();
        // Last seen as a magnet, it may since have become a hybrid, with an id that no listing showed.
        boolean mayHaveOtherId = handoff.privacyGuessed()
                && handoff.torrent().orElseThrow().id().v2().isEmpty()
                && history.newestGrab().isPresent()
                && !history.failedSinceGrab();
        return imported || !mayHaveOtherId
                ? Optional.of(imported)
                : draft.require("history", History.importedUngrabbed(pass, handoff));
    }

    /** Follows up a download whose torrent stays: {@code on_tagged}, or {@code on_timeout: follow_up}. */
    static void whileItStays(Pass pass, Draft draft) {
        boolean queued = !draft.download.rows().isEmpty();
        boolean ready = queued ? draft.mayTry(Write.IGNORE) && Waiting.mayAct(pass, draft) : draft.serviceAnswers();
        if (!ready || !begin(pass, draft)) {
            return;
        }
        historyWhileItStays(pass, draft).ifPresent(history -> {
            Handoff handoff = draft.get();
            if (history.newestGrab().isEmpty() || handoff.leftover()) {
                Waiting.rest(pass, draft);
            } else if (endIfGrabbedAgain(draft, history)) {
                return;
            } else if (queued) {
                long row = draft.download.rows().get(0).id();
                draft.send(new Action.IgnoreRow(draft.service(), row, handoff.torrent()), Reason.IGNORING, "");
            } else if (history.has(HistoryRow.Type.IGNORED, handoff.historyMark()) || history.failedSinceGrab()) {
                Waiting.doubt(pass, draft)
                        .ifPresentOrElse(draft::hold, () -> Blocklisting.advance(pass, draft, history));
            } else {
                // A restart hides the row too. It would come back, block the replacement, and could still import.
                draft.status(Reason.NOT_QUEUED, "");
            }
        });
    }

    /** Returns the history, unless it stops any further write: a download that has imported is withdrawn. */
    static Optional<History> historyWhileItStays(Pass pass, Draft draft) {
        Optional<History> history = history(pass, draft);
        if (history.filter(read -> read.importedAfter(draft.get().historyMark()))
                .isPresent()) {
            Withdrawal.begin(draft, Reason.RECOVERED);
            Withdrawal.advance(draft);
            return Optional.empty();
        }
        history.ifPresent(read -> {
            Handoff handoff = draft.get();
            boolean wasted = read.failedSinceGrab()
                    && !draft.download.rows().isEmpty()
                    && draft.attempts(Write.BLOCKLIST).isEmpty();
            draft.set(handoff.withLeftover(handoff.leftover() || read.importedSinceGrab())
                    .withSearchWasted(handoff.searchWasted() || wasted));
        });
        return history;
    }

    /** A direct removal defers nothing, so {@code deferred_arr_followup} does not reach it. */
    private static boolean isOn(Draft draft) {
        return draft.service().type().isArr()
                && (draft.get().direct() || draft.job().deferredArrFollowup());
    }

    /** Returns whether the follow-up has begun. What was paid for as a handoff or a removal is not counted again. */
    private static boolean begin(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        boolean paid = handoff.state() == HandoffState.FOLLOWING_UP
                || handoff.removal().equals(Optional.of(Reason.REMOVED_BY_HANDOVARR))
                || !handoff.since().isBefore(pass.cycleAt());
        if (!paid) {
            Optional<Hold> limit = pass.actionLimit();
            if (limit.isPresent()) {
                draft.hold(limit.get());
                return false;
            }
            pass.useAction();
        }
        draft.set(handoff.withState(HandoffState.FOLLOWING_UP));
        return true;
    }

    /**
     * Any row for one of its items wastes the search, and a refresh clears those that its client no longer lists. One
     * of them may be its own: a hybrid magnet can get a new id and be deleted between two looks.
     */
    private static boolean hasOtherStaleRow(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        return handoff.torrent().isPresent()
                && Retries.sent(draft.attempts(Write.REFRESH)) <= REFRESHES_FOR_OTHER_ROWS
                && pass.downloads().all().stream()
                        .filter(other ->
                                other.listed().isEmpty() && !other.rows().isEmpty())
                        .anyMatch(other ->
                                other.id().service().equals(handoff.download().service())
                                        && other.clientName().equals(handoff.downloadClient())
                                        && !Collections.disjoint(other.watch().itemIds(), handoff.itemIds()));
    }

    /** A row that is still queued would make the *arr reject its own replacement. */
    private static void awaitRow(Pass pass, Draft draft) {
        Optional<Attempts> earlier = draft.attempts(Write.REFRESH);
        // The row is another client's copy's, and will never leave for this one.
        if (Retries.sent(earlier) > REFRESHES_FOR_OTHER_ROWS
                && !pass.clients.find(draft.download.hashes()).isEmpty()) {
            draft.end(Reason.SUPERSEDED, "its queue row belongs to a copy in another client");
            return;
        }
        if (draft.mayTry(Write.REFRESH)) {
            draft.send(new Action.RefreshQueue(draft.service()), Reason.REFRESHING, "");
            return;
        }
        if (earlier.orElseThrow().outcome() == Outcome.ACCEPTED) {
            draft.status(Reason.AWAITING_ROW, "");
        }
        if (!pass.hasPassed(Retries.SETTLING, earlier.get().last())) {
            pass.wakeAt(pass.now.plus(ROW_LEAVES_WITHIN));
        }
    }

    /** Returns the history, if it was read, and from the server that made the grab. If not, the status says why. */
    private static Optional<History> history(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        Optional<History> read = draft.require("history", draft.history());
        if (read.isEmpty() || handoff.grab().map(read.get()::contains).orElse(true)) {
            return read;
        }
        boolean moved = !handoff.originUrl().equals(draft.service().url());
        // At the same address and with no grab at all, the parent was deleted, and its history with it.
        if (!moved && read.get().newestGrab().isEmpty()) {
            return read;
        }
        if (handoff.missingSince()
                .filter(since -> pass.hasPassed(LONGEST_MISMATCH, since))
                .isPresent()) {
            draft.end(Reason.NO_GRAB);
        } else {
            draft.status(Reason.GRAB_MISMATCH, draft.service().label());
        }
        return Optional.empty();
    }

    private static boolean endIfGrabbedAgain(Draft draft, History history) {
        long mark = draft.get().historyMark();
        if (!history.has(HistoryRow.Type.GRABBED, mark)) {
            return false;
        }
        // The search that follows a blocklisting can find the same torrent under another listing.
        boolean ours = Blocklisting.wasSent(draft) && history.has(HistoryRow.Type.FAILED, mark);
        draft.end(ours ? Reason.BLOCKLISTED : Reason.GRABBED_AGAIN);
        return true;
    }
}
