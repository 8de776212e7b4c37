package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.ResolvedAction;
import io.github.handovarr.policy.TrackerHandling;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** Calls a handoff off, takes its tags off, and undoes what the cleaner did meanwhile. */
final class Withdrawal {
    private Withdrawal() {}

    /** For a download that is still there: begins to withdraw its handoff, or resumes it, as the facts now ask. */
    static void consider(Pass pass, Draft draft) {
        boolean vetoed = draft.get().state() == HandoffState.WITHDRAWN
                || draft.get().withdrawing().equals(Optional.of(Reason.TAG_TAKEN_OFF));
        if (vetoed && hasTag(draft)) {
            draft.set(reopened(draft.get()).withWithdrawing(Optional.empty()).withSince(pass.now));
            draft.event(Reason.RESUMED, "");
        } else if (vetoed) {
            return;
        }
        readPrivacy(pass, draft);
        Handoff handoff = draft.get();
        if (handoff.state() == HandoffState.DONE) {
            // Its follow-up is over, but the tag can still cost the user a torrent that they now want.
            handsOff(pass, draft)
                    .or(() -> crossSeed(pass, draft))
                    .filter(cause ->
                            hasTag(draft) && !removableTags(draft, cause).isEmpty())
                    .ifPresent(cause -> begin(draft, cause));
            return;
        }
        handsOff(pass, draft)
                .or(handoff::withdrawing)
                .or(() -> handoff.tagged() && !hasTag(draft) ? Optional.of(Reason.TAG_TAKEN_OFF) : Optional.empty())
                .or(() -> crossSeed(pass, draft))
                .or(() -> recovery(pass, draft))
                .or(() -> Sharing.isWantedElsewhere(pass, draft.download)
                        ? Optional.of(Reason.NOW_SHARED)
                        : Optional.empty())
                .ifPresent(found -> begin(draft, found));
    }

    /** Withdraws a handoff whose torrent another *arr's handoff is letting go of. */
    static void followSiblings(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        boolean affected = handoff.state().isOpen() || (handoff.state() == HandoffState.DONE && hasTag(draft));
        if (affected && handoff.withdrawing().isEmpty()) {
            pass.downloads().draftsOf(draft.download).stream()
                    // That remove_done_seeding lets go says nothing about the download.
                    .filter(other -> other.service().type().isArr())
                    .flatMap(other -> other.get().withdrawing().stream())
                    .filter(cause -> cause != Reason.TAG_TAKEN_OFF)
                    .findFirst()
                    .ifPresent(cause -> begin(draft, draft.service().type().isArr() ? Reason.NOW_SHARED : cause));
        }
    }

    static void begin(Draft draft, Reason cause) {
        draft.set((draft.get().state().isOpen() ? draft.get() : reopened(draft.get()))
                .withState(HandoffState.WAITING)
                .withOverdue(false)
                .withWithdrawing(cause));
    }

    /** Takes the tags off and puts the share limits back, and ends the handoff once that is seen. */
    static void advance(Draft draft) {
        Reason cause = draft.get().withdrawing().orElseThrow();
        boolean limitsStay = !hasTag(draft) && CleanerLimits.areImposed(draft);
        if (undo(draft, cause)) {
            String detail = limitsStay ? "its share limits could not be put back: set them in the client" : "";
            draft.end(
                    cause,
                    hasTag(draft)
                            ? "Handovarr did not add " + draft.get().tags().get(0)
                                    + ": take it off, or the cleaner still deletes it"
                            : detail);
        }
    }

    /** Sends the next write that undoes the handoff, and returns whether none is left. */
    static boolean undo(Draft draft, Reason cause) {
        List<String> tags = new ArrayList<>(removableTags(draft, cause));
        boolean stays = hasTag(draft) && !tags.contains(draft.get().tags().get(0));
        if (!stays && draft.get().savedLimits().isPresent()) {
            CleanerLimits.groupTag(draft).ifPresent(tags::add);
        }
        if (!tags.isEmpty()) {
            if (draft.mayTryUrgently(Write.UNTAG)) {
                draft.send(
                        new Action.RemoveTags(draft.get().torrent().orElseThrow(), tags),
                        Reason.UNTAGGING,
                        cause.text().substring(cause.text().indexOf(' ') + 1));
            }
            return false;
        }
        if (!stays && !CleanerLimits.restore(draft)) {
            return false;
        }
        draft.set(draft.get().withSavedLimits(Optional.empty()));
        draft.forgetAttempts(Write.UNTAG);
        draft.forgetAttempts(Write.RESTORE_LIMITS);
        return true;
    }

    /** For a handoff that has ended while its torrent is there: returns whether the cleaner is still asked to act. */
    static boolean staysWithCleaner(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        return handoff.state() == HandoffState.DONE
                && !handoff.direct()
                && hasTag(draft)
                && handsOff(pass, draft).isEmpty();
    }

    /** For a download that is gone: returns why it must never be followed up, if that is so. */
    static Optional<Reason> forbidsFollowUp(Pass pass, Draft draft) {
        return draft.get()
                .withdrawing()
                .filter(cause -> EnumSet.of(
                                Reason.NOW_PROTECTED, Reason.CONFIG_CHANGED, Reason.TAG_TAKEN_OFF, Reason.NOT_AT_FAULT)
                        .contains(cause))
                .or(() -> isLeftAlone(pass, draft) ? Optional.of(Reason.CONFIG_CHANGED) : Optional.empty());
    }

    private static Handoff reopened(Handoff handoff) {
        return handoff.withState(HandoffState.WAITING)
                .withEnded(Optional.empty())
                .withReplacedEarly(false)
                .withLingering(false);
    }

    static boolean hasTag(Draft draft) {
        List<String> tags = draft.get().tags();
        return !tags.isEmpty() && draft.download.torrent().orElseThrow().tags().contains(tags.get(0));
    }

    private static List<String> removableTags(Draft draft, Reason cause) {
        Handoff handoff = draft.get();
        // After a veto the privacy tag stays, for the cleaner to see if the handoff tag is put back.
        if (handoff.tags().isEmpty() || cause == Reason.TAG_TAKEN_OFF) {
            return List.of();
        }
        String main = handoff.tags().get(0);
        List<String> family = Tags.familyOn(draft.download.torrent().orElseThrow(), main);
        // These two causes say nothing of the torrent's worth, so a tag that someone else put on stays.
        boolean onlyOwn = cause == Reason.CONFIG_CHANGED
                || (cause == Reason.RECOVERED && handoff.job() == Job.REMOVE_DONE_SEEDING);
        if (onlyOwn && hasTag(draft) && !handoff.addedTags().contains(main)) {
            return family.stream()
                    .filter(tag -> tag.equals(main + Tags.PUBLIC)
                            && (handoff.addedTags().contains(tag) || handoff.privacy() != Privacy.PUBLIC))
                    .toList();
        }
        return family;
    }

    /** A torrent that counted as public may turn out to be private, and its privacy tag must then say so. */
    private static void readPrivacy(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        Optional<JobPolicy> job = pass.policy.job(handoff.job());
        if (handoff.torrent().isEmpty() || handoff.privacy() == Privacy.UNKNOWN) {
            return;
        }
        Listed listed = draft.download.listed().orElseThrow();
        Privacies.of(pass, listed, handoff).value().ifPresent(privacy -> {
            draft.set(handoff.withPrivacyGuessed(
                    handoff.privacyGuessed() && !listed.torrent().hasMetadata()));
            if (privacy == Privacy.PRIVATE && handoff.privacy() != Privacy.PRIVATE) {
                draft.set(draft.get().withPrivacy(privacy));
                boolean sameTag = job.flatMap(it ->
                                pass.policy.resolve(it, privacy).tags().stream().findFirst())
                        .filter(handoff.tags()::contains)
                        .isPresent();
                if (!sameTag && handoff.job() != Job.MANUAL && !handoff.besideCrossSeed()) {
                    begin(draft, Reason.CONFIG_CHANGED);
                }
            }
        });
        if (!handoff.tags().isEmpty()
                && (handoff.tags().size() > 1
                        || isHandoffTag(pass, job, handoff.tags().get(0)))) {
            draft.set(draft.get()
                    .withTags(Tags.marked(handoff.tags().get(0), draft.get().privacy())));
        }
    }

    /** The obsolete tag gets no privacy tag. A public handoff in a ledger of format 1 has none either, and needs one. */
    private static boolean isHandoffTag(Pass pass, Optional<JobPolicy> job, String tag) {
        Optional<JobPolicy> tagging = job.filter(it -> it.actionMode() == ActionMode.TAG_ONLY);
        return tag.equals(pass.policy.obsoleteTag())
                ? tagging.filter(it -> it.handoffTag().equals(tag)).isPresent()
                : tagging.isPresent() || pass.handoffTags.contains(tag);
    }

    private static Optional<Reason> handsOff(Pass pass, Draft draft) {
        if (draft.download.handsOff().equals(Optional.of(Reason.PROTECTED))) {
            return Optional.of(Reason.NOW_PROTECTED);
        }
        boolean changed = draft.download.handsOff().isPresent()
                || isLeftAlone(pass, draft)
                || (draft.get().direct() && !stillRemoves(pass, draft))
                || (draft.get().besideCrossSeed() && !FollowUp.isEarly(draft.job()) && !isIgnored(draft));
        return changed ? Optional.of(Reason.CONFIG_CHANGED) : Optional.empty();
    }

    private static boolean isLeftAlone(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        Policy policy = pass.policy;
        Optional<JobPolicy> job = policy.job(handoff.job());
        return job.isEmpty()
                || (job.get().actionMode() == ActionMode.SKIP && handoff.job() != Job.MANUAL)
                || policy.ignores(handoff.downloadClient())
                || (!handoff.usenet() && policy.handling(handoff.privacy()) == TrackerHandling.SKIP);
    }

    private static boolean stillRemoves(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        if (handoff.torrent().isPresent()) {
            return pass.policy.resolve(draft.job(), handoff.privacy()).kind() == ResolvedAction.Kind.REMOVE;
        }
        // If its client is configured now, it is flagged anew, with its tags and privacy in view.
        return draft.download.listed().isEmpty()
                && Flag.refusal(pass.policy, draft.download, draft.job(), handoff.privacy())
                        .isEmpty();
    }

    private static Optional<Reason> crossSeed(Pass pass, Draft draft) {
        Optional<Hold> hold = draft.download
                .listed()
                .flatMap(listed -> pass.clients.crossSeeds().hold(pass, listed));
        if (draft.get().besideCrossSeed()) {
            return hold.isEmpty() && draft.get().state().isOpen() && !isIgnored(draft)
                    ? Optional.of(Reason.CROSS_SEED_LEFT)
                    : Optional.empty();
        }
        return hold.filter(it -> it.reason() == Reason.CROSS_SEED).map(it -> Reason.CROSS_SEED_APPEARED);
    }

    /** Once the *arr ignores a download it never imports it, however well it goes on. */
    private static boolean isIgnored(Draft draft) {
        return draft.download.rows().isEmpty() && Retries.sent(draft.attempts(Write.IGNORE)) > 0;
    }

    private static Optional<Reason> recovery(Pass pass, Draft draft) {
        Download download = draft.download;
        Verdict verdict = isIgnored(draft) ? Verdict.NO_EVIDENCE : Rules.unguarded(pass, download, draft.job());
        if (verdict.spares()) {
            return Optional.of(Reason.NOT_AT_FAULT);
        }
        // An imported download leaves the queue, but so does every download when the *arr restarts.
        boolean recovered = download.isImported()
                || verdict.clears()
                || (download.rows().isEmpty()
                        && draft.service().type().isArr()
                        && pass.snapshot.full()
                        && draft.history()
                                .value()
                                .filter(history ->
                                        history.importedAfter(draft.get().historyMark()))
                                .isPresent());
        return recovered ? Optional.of(Reason.RECOVERED) : Optional.empty();
    }
}
