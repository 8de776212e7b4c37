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
            noteOverdue(pass, draft, draft.download.isComplete());
            boolean tagged = draft.get().besideCrossSeed() || tag(pass, draft);
            // A tag that never stuck means that no cleaner was ever asked, which is no reason to go further.
            if (tagged) {
                awaitCleaner(pass, draft);
            }
        }
    }

    /** For a handoff that is done while its torrent stays: it awaits the cleaner for as long as it has the tag. */
    static void afterEarlyFollowUp(Pass pass, Draft draft) {
        Handoff done = draft.get();
        boolean awaits = Withdrawal.staysWithCleaner(pass, draft);
        draft.set(done.withReplacedEarly(awaits).withOverdue(awaits && done.overdue()));
        if (awaits) {
            noteOverdue(pass, draft, draft.download.isComplete());
            tag(pass, draft);
        } else if (!Withdrawal.hasTag(draft)) {
            Withdrawal.undo(draft, Reason.TAG_TAKEN_OFF);
        }
        draft.status(done.reason(), done.detail());
    }

    static void noteOverdue(Pass pass, Draft draft, boolean complete) {
        Handoff handoff = draft.get();
        Optional<JobPolicy> job = pass.policy.job(handoff.job());
        if (job.isEmpty()
                || handoff.direct()
                || handoff.withdrawing().isPresent()
                || handoff.missingSince().isPresent()) {
            return;
        }
        boolean overdue = pass.hasPassed(job.get().timeoutFor(complete), handoff.since());
        if (overdue && !handoff.overdue()) {
            draft.set(handoff.withOverdue(true));
            if (handoff.besideCrossSeed()) {
                return;
            }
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
            Reading<Privacy> privacy = Privacies.of(pass, listed, draft.get());
            if (privacy.value().isEmpty()) {
                return Optional.of(Hold.unread("privacy", privacy));
            }
            return draft.get().besideCrossSeed()
                    ? Optional.empty()
                    : pass.clients.crossSeeds().holdBeforeWrite(pass, listed);
        });
    }

    /** Returns whether all of its tags are on, and sends those that are not. */
    private static boolean tag(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        List<String> present = draft.download.torrent().orElseThrow().tags();
        String main = handoff.tags().get(0);
        // Whoever put the private tag on may know more than Handovarr does, so it gets no public tag beside it.
        List<String> missing = handoff.tags().stream()
                .filter(tag -> !present.contains(tag)
                        && !(tag.equals(main + Tags.PUBLIC) && present.contains(main + Tags.PRIVATE)))
                .toList();
        if (handoff.tags().contains(main + Tags.PRIVATE) && present.contains(main + Tags.PUBLIC)) {
            if (draft.mayTryUrgently(Write.UNTAG)) {
                draft.send(
                        new Action.RemoveTags(handoff.torrent().orElseThrow(), List.of(main + Tags.PUBLIC)),
                        Reason.UNTAGGING,
                        "it is private");
            }
            if (missing.isEmpty() || missing.contains(main)) {
                return false;
            }
        } else {
            draft.forgetAttempts(Write.UNTAG);
        }
        if (missing.isEmpty()) {
            draft.forgetAttempts(Write.TAG);
            if (!handoff.tagged()) {
                draft.set(draft.get().withTagged(true));
                String how = handoff.addedTags().isEmpty() ? "; it had the tag " : "; tagged ";
                draft.event(Reason.HANDED_OFF, handoff.cause() + how + String.join(" and ", handoff.tags()));
            }
            return true;
        }
        if (mayAdd(pass, draft, missing)) {
            draft.set(draft.get()
                    .withAddedTags(handoff.tags().stream()
                            .filter(tag ->
                                    missing.contains(tag) || handoff.addedTags().contains(tag))
                            .toList()));
            draft.send(new Action.AddTags(handoff.torrent().orElseThrow(), missing), Reason.TAGGING, handoff.cause());
        }
        return false;
    }

    private static boolean mayAdd(Pass pass, Draft draft, List<String> tags) {
        String main = draft.get().tags().get(0);
        if (tags.contains(main)) {
            return draft.mayTry(Write.TAG) && mayAct(pass, draft);
        }
        // The private tag only makes the cleaner more careful, so nothing holds it back.
        if (tags.contains(main + Tags.PRIVATE)) {
            return draft.mayTryUrgently(Write.TAG);
        }
        if (!draft.mayTry(Write.TAG)) {
            return false;
        }
        Optional<Hold> doubt = doubt(pass, draft);
        doubt.ifPresent(draft::hold);
        return doubt.isEmpty();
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
                && !handoff.besideCrossSeed()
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
        if (draft.get().besideCrossSeed()) {
            draft.status(FollowUp.canRunEarly(draft) ? Reason.BESIDE_CROSS_SEED : Reason.CROSS_SEED, "");
        } else if (pass.isConfigured(draft.service())) {
            draft.status(
                    FollowUp.isDue(draft) && !draft.get().leftover()
                            ? Reason.AWAITING_CLEANER
                            : Reason.AWAITING_REMOVAL_ONLY,
                    "");
        } else {
            draft.status(Reason.SERVICE_NOT_CONFIGURED, draft.service().label());
        }
    }
}
