package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.TrackerHandling;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An open handoff whose download is still there: tags it, waits for the cleaner, and acts when it is overdue. */
final class Waiting {
    private Waiting() {}

    static void advance(Pass pass, Draft draft) {
        if (draft.get().withdrawing().isPresent()) {
            Withdrawal.advance(draft);
        } else if (draft.get().direct()) {
            Removal.advance(pass, draft);
        } else {
            boolean tagged = tag(pass, draft);
            noteOverdue(pass, draft, draft.download.isComplete());
            // A tag that never stuck means that no cleaner was ever asked, which is no reason to go further.
            if (tagged) {
                awaitCleaner(pass, draft);
            }
        }
    }

    /** For a handoff that is done: its torrent needs the private tag until the cleaner has deleted it. */
    static void keepPrivateTag(Pass pass, Draft draft) {
        Handoff done = draft.get();
        tag(pass, draft);
        draft.status(done.reason(), done.detail());
    }

    static void noteOverdue(Pass pass, Draft draft, boolean complete) {
        Handoff handoff = draft.get();
        Optional<JobPolicy> job = pass.policy.job(handoff.job());
        if (job.isEmpty() || handoff.direct() || handoff.missingSince().isPresent()) {
            return;
        }
        boolean overdue = pass.hasPassed(job.get().timeoutFor(complete), handoff.since());
        if (overdue && !handoff.overdue()) {
            draft.set(handoff.withOverdue(true));
            draft.event(
                    Reason.OVERDUE,
                    "on_timeout is " + job.get().onTimeout().name().toLowerCase(Locale.ROOT));
        } else if (!overdue && draft.download.listed().isPresent()) {
            draft.set(handoff.withOverdue(false));
        }
    }

    /** Returns what must be known, or out of the way, before any write that could cost the torrent. */
    static Optional<Hold> doubt(Pass pass, Draft draft) {
        return draft.download.listed().flatMap(listed -> {
            Reading<Privacy> privacy = draft.get().privacyGuessed()
                    ? Privacies.of(pass, listed)
                    : Reading.of(draft.get().privacy());
            return privacy.value().isEmpty()
                    ? Optional.of(Hold.unread("privacy", privacy))
                    : pass.clients.crossSeeds().hold(pass, listed);
        });
    }

    /** Returns whether all of its tags are on, and sends those that are not. */
    private static boolean tag(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        List<String> present = draft.download.torrent().orElseThrow().tags();
        List<String> missing =
                handoff.tags().stream().filter(tag -> !present.contains(tag)).toList();
        if (missing.isEmpty()) {
            draft.forgetAttempts(Write.TAG);
            if (!handoff.tagged()) {
                draft.set(draft.get().withTagged(true));
                String how = handoff.addedTags().isEmpty() ? "; it had the tag " : "; tagged ";
                draft.event(Reason.HANDED_OFF, handoff.cause() + how + String.join(" and ", handoff.tags()));
            }
            return true;
        }
        // The private tag alone only makes the cleaner more careful, so nothing holds it back.
        boolean exposes = missing.contains(handoff.tags().get(0));
        if (exposes ? draft.mayTry(Write.TAG) && mayAct(pass, draft) : draft.mayTryUrgently(Write.TAG)) {
            draft.set(draft.get()
                    .withAddedTags(handoff.tags().stream()
                            .filter(tag ->
                                    missing.contains(tag) || handoff.addedTags().contains(tag))
                            .toList()));
            draft.send(new Action.AddTags(handoff.torrent().orElseThrow(), missing), Reason.TAGGING, handoff.cause());
        }
        return false;
    }

    /** Returns whether it may be tagged or removed now. If not, the status says why. */
    static boolean mayAct(Pass pass, Draft draft) {
        if (!draft.serviceAnswers()) {
            return false;
        }
        if (draft.service().type().isArr() && draft.download.rows().isEmpty()) {
            draft.status(Reason.NOT_QUEUED, "");
            return false;
        }
        Optional<Hold> hold = doubt(pass, draft).or(() -> Sharing.undecided(pass, draft.download));
        hold.ifPresent(draft::hold);
        return hold.isEmpty() && draft.stillMatches();
    }

    private static void awaitCleaner(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        JobPolicy job = draft.job();
        boolean timedOut = handoff.overdue() && job.onTimeout() != OnTimeout.WARN;
        if (timedOut
                && job.onTimeout() == OnTimeout.REMOVE
                && pass.policy.handling(handoff.privacy()) == TrackerHandling.REMOVE) {
            Removal.advance(pass, draft);
        } else if ((timedOut || job.followupTrigger() == FollowupTrigger.ON_TAGGED) && FollowUp.canRunEarly(draft)) {
            FollowUp.whileItStays(pass, draft);
        } else {
            rest(pass, draft);
        }
    }

    /** Leaves it to the cleaner. */
    static void rest(Pass pass, Draft draft) {
        draft.set(draft.get().withState(HandoffState.WAITING));
        if (pass.isConfigured(draft.service())) {
            draft.status(FollowUp.isDue(draft) ? Reason.AWAITING_CLEANER : Reason.AWAITING_REMOVAL_ONLY, "");
        } else {
            draft.status(Reason.SERVICE_NOT_CONFIGURED, draft.service().label());
        }
    }
}
