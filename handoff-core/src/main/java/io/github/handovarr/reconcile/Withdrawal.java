package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.ResolvedAction;
import io.github.handovarr.policy.TrackerHandling;
import java.util.List;
import java.util.Optional;

/** Calls a handoff off, and takes off the tags that Handovarr added. */
final class Withdrawal {
    private Withdrawal() {}

    /** For a download that is still there: begins to withdraw its handoff, or resumes it, as the facts now ask. */
    static void consider(Pass pass, Draft draft) {
        if (draft.get().state() == HandoffState.WITHDRAWN) {
            if (!hasTag(draft)) {
                return;
            }
            draft.set(reopened(draft.get()).withSince(pass.now));
            draft.event(Reason.RESUMED, "");
        }
        readPrivacy(pass, draft);
        Handoff handoff = draft.get();
        if (handoff.state() == HandoffState.DONE) {
            // Its follow-up is over, but the tag can still cost the user a torrent that they now want.
            if (!removableTags(draft).isEmpty()) {
                handsOff(pass, draft).or(() -> crossSeed(pass, draft)).ifPresent(cause -> begin(draft, cause));
            }
            return;
        }
        Optional<Reason> cause = handsOff(pass, draft).or(handoff::withdrawing);
        if (cause.isEmpty() && handoff.tagged() && !hasTag(draft)) {
            // The private tag stays, so that the cleaner never sees the other one alone if it is put back.
            draft.end(Reason.TAG_TAKEN_OFF);
            return;
        }
        cause.or(() -> crossSeed(pass, draft))
                .or(() -> hasRecovered(pass, draft) ? Optional.of(Reason.RECOVERED) : Optional.empty())
                .or(() -> Sharing.isWantedElsewhere(pass, draft.download)
                        ? Optional.of(Reason.NOW_SHARED)
                        : Optional.empty())
                .ifPresent(found -> begin(draft, found));
    }

    /** Withdraws a handoff whose torrent another *arr's handoff is letting go of. */
    static void followSiblings(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        boolean affected = handoff.state().isOpen()
                || (handoff.state() == HandoffState.DONE
                        && !removableTags(draft).isEmpty());
        if (affected && handoff.withdrawing().isEmpty()) {
            pass.downloads().draftsOf(draft.download).stream()
                    // That remove_done_seeding lets go says nothing about the download.
                    .filter(other -> other.service().type().isArr())
                    .flatMap(other -> other.get().withdrawing().stream())
                    .findFirst()
                    .ifPresent(cause -> begin(draft, draft.service().type().isArr() ? Reason.NOW_SHARED : cause));
        }
    }

    static void begin(Draft draft, Reason cause) {
        draft.set((draft.get().state().isOpen() ? draft.get() : reopened(draft.get()))
                .withState(HandoffState.WAITING)
                .withWithdrawing(cause));
    }

    /** Takes the tags off, and ends the handoff once they are seen to be off. */
    static void advance(Draft draft) {
        Reason cause = draft.get().withdrawing().orElseThrow();
        List<String> tags = removableTags(draft);
        if (tags.isEmpty()) {
            boolean stays = !draft.get().direct() && hasTag(draft);
            draft.end(
                    cause,
                    stays
                            ? "Handovarr did not add " + draft.get().tags().get(0)
                                    + ": take it off, or the cleaner still deletes it"
                            : "");
        } else if (draft.mayTryUrgently(Write.UNTAG)) {
            draft.send(
                    new Action.RemoveTags(draft.get().torrent().orElseThrow(), tags),
                    Reason.UNTAGGING,
                    cause.text().substring(cause.text().indexOf(' ') + 1));
        }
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
                .filter(cause -> cause == Reason.NOW_PROTECTED || cause == Reason.CONFIG_CHANGED)
                .or(() -> isLeftAlone(pass, draft) ? Optional.of(Reason.CONFIG_CHANGED) : Optional.empty());
    }

    private static Handoff reopened(Handoff handoff) {
        return handoff.withState(HandoffState.WAITING)
                .withEnded(Optional.empty())
                .withLingering(false);
    }

    private static boolean hasTag(Draft draft) {
        return draft.download
                .torrent()
                .orElseThrow()
                .tags()
                .contains(draft.get().tags().get(0));
    }

    private static List<String> removableTags(Draft draft) {
        Handoff handoff = draft.get();
        // Without its private tag, someone else's handoff tag would have the cleaner delete it as public.
        if (handoff.direct()
                || (hasTag(draft)
                        && !handoff.addedTags().contains(handoff.tags().get(0)))) {
            return List.of();
        }
        List<String> present = draft.download.torrent().orElseThrow().tags();
        return handoff.addedTags().stream().filter(present::contains).toList();
    }

    /** A magnet that counted as public may turn out to be private, and then needs the private tag too. */
    private static void readPrivacy(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        if (!handoff.privacyGuessed()) {
            return;
        }
        Listed listed = draft.download.listed().orElseThrow();
        Privacies.of(pass, listed).value().ifPresent(privacy -> {
            boolean known = listed.torrent().hasMetadata();
            draft.set(handoff.withPrivacyGuessed(!known));
            if (privacy == Privacy.PRIVATE && handoff.privacy() != Privacy.PRIVATE) {
                draft.set(draft.get().withPrivacy(privacy));
                List<String> tags = pass.policy
                        .job(handoff.job())
                        .map(job -> pass.policy.resolve(job, privacy).tags())
                        .orElse(List.of());
                if (!handoff.direct() && tags.containsAll(handoff.tags())) {
                    draft.set(draft.get().withTags(tags));
                } else {
                    begin(draft, Reason.CONFIG_CHANGED);
                }
            }
        });
    }

    private static Optional<Reason> handsOff(Pass pass, Draft draft) {
        if (draft.download.handsOff().equals(Optional.of(Reason.PROTECTED))) {
            return Optional.of(Reason.NOW_PROTECTED);
        }
        boolean changed = draft.download.handsOff().isPresent()
                || isLeftAlone(pass, draft)
                || (draft.get().direct() && !stillRemoves(pass, draft));
        return changed ? Optional.of(Reason.CONFIG_CHANGED) : Optional.empty();
    }

    private static boolean isLeftAlone(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        Policy policy = pass.policy;
        Optional<JobPolicy> job = policy.job(handoff.job());
        return job.isEmpty()
                || job.get().actionMode() == ActionMode.SKIP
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
        return draft.download
                .listed()
                .flatMap(listed -> pass.clients.crossSeeds().hold(pass, listed))
                .filter(hold -> hold.reason() == Reason.CROSS_SEED)
                .map(hold -> Reason.CROSS_SEED_APPEARED);
    }

    private static boolean hasRecovered(Pass pass, Draft draft) {
        Download download = draft.download;
        boolean unqueued = download.rows().isEmpty() && draft.service().type().isArr();
        // Once the *arr ignores a download it never imports it, however well it goes on.
        boolean ignored = unqueued && Retries.sent(draft.attempts(Write.IGNORE)) > 0;
        if (download.isImported()
                || (!ignored && Rules.judge(pass, download, draft.job()).clears())) {
            return true;
        }
        // An imported download leaves the queue, but so does every download when the *arr restarts.
        return unqueued
                && pass.snapshot.full()
                && draft.history()
                        .value()
                        .filter(history -> history.importedAfter(draft.get().historyMark()))
                        .isPresent();
    }
}
