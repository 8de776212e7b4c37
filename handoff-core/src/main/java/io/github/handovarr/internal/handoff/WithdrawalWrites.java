package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Tags;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.SavedLimits;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes a handoff's tags off, and then puts back the share limits that the cleaner overwrote. */
final class WithdrawalWrites {
    /** Limits that do not go back only pause a torrent early, so they must not keep a handoff open for ever. */
    private static final int MOST_ATTEMPTS_AT_LIMITS = 3;

    private WithdrawalWrites() {}

    /** Returns the next write, or nothing once all is undone. */
    static Optional<NextStep> next(HandoffContext it, Reason cause) {
        Optional<SavedLimits> saved = it.handoff().cleaner().savedLimits();
        List<String> tags = new ArrayList<>(removableTags(it, cause));
        boolean staysWithCleaner = it.hasTag() && !tags.contains(it.mainTag());
        saved.flatMap(SavedLimits::groupTag)
                .filter(tag -> !staysWithCleaner && it.torrent().tags().contains(tag))
                .ifPresent(tags::add);
        if (!tags.isEmpty()) {
            String why = cause.text().substring(cause.text().indexOf(' ') + 1);
            return Optional.of(it.briefBackOff(Write.UNTAG)
                    .map(NextStep::waitFor)
                    .orElseGet(() -> NextStep.send(new Action.RemoveTags(it.ref(), tags), Reason.UNTAGGING, why)));
        }
        boolean givenUp = it.handoff()
                .attemptsAt(Write.RESTORE_LIMITS)
                .filter(made -> made.count() >= MOST_ATTEMPTS_AT_LIMITS)
                .isPresent();
        if (staysWithCleaner || givenUp || !hasImposedLimits(it)) {
            return Optional.empty();
        }
        return Optional.of(it.briefBackOff(Write.RESTORE_LIMITS)
                .map(NextStep::waitFor)
                .orElseGet(() -> NextStep.send(
                        new Action.SetShareLimits(
                                it.ref(),
                                saved.orElseThrow().restored(it.torrent().shareLimits())),
                        Reason.RESTORING_LIMITS,
                        "")));
    }

    /** Returns the record without what only these writes needed. */
    static Handoff tidied(HandoffContext it) {
        return it.withoutAttempts(Write.UNTAG, Write.RESTORE_LIMITS)
                .updateCleaner(cleaner -> cleaner.withSavedLimits(Optional.empty()));
    }

    /** Returns what could not be undone, in words, or an empty string. */
    static String leftToUser(HandoffContext it) {
        if (it.hasTag()) {
            return "Handovarr did not add " + it.mainTag() + ": take it off, or the cleaner still deletes it";
        }
        if (hasImposedLimits(it)) {
            return "its limits could not be put back: set them in the client";
        }
        boolean byUnknown = it.handoff()
                .cleaner()
                .savedLimits()
                .filter(saved -> saved.imposed().isEmpty()
                        && it.download()
                                .torrent
                                .map(Torrent::shareLimits)
                                .filter(saved::haveChanged)
                                .isPresent())
                .isPresent();
        return byUnknown
                ? "its limits changed while it waited, and are left so: if that was not you, set them in the client"
                : "";
    }

    static List<String> removableTags(HandoffContext it, Reason cause) {
        Handoff handoff = it.handoff();
        // After a veto the privacy tag stays, for the cleaner to see if the handoff tag is put back.
        if (handoff.tags().isEmpty()
                || cause == Reason.TAG_TAKEN_OFF
                || !it.download().clientCan(Ability.TAG)) {
            return List.of();
        }
        List<String> family = Tags.familyOn(it.torrent(), it.mainTag());
        // Neither cause shows that the torrent should be kept, so a handoff tag that someone else put on stays.
        boolean onlyOwn = cause == Reason.CONFIG_CHANGED
                || (cause == Reason.RECOVERED && handoff.job() == Job.REMOVE_DONE_SEEDING);
        if (onlyOwn && it.hasTag() && !handoff.tagging().added().contains(it.mainTag())) {
            return family.stream()
                    .filter(tag -> tag.equals(it.mainTag() + Tags.PUBLIC)
                            && (handoff.tagging().added().contains(tag) || handoff.privacy() != Privacy.PUBLIC))
                    .toList();
        }
        return family;
    }

    private static boolean hasImposedLimits(HandoffContext it) {
        return it.handoff()
                .cleaner()
                .savedLimits()
                .filter(saved -> !saved.restored(it.torrent().shareLimits())
                        .equals(it.torrent().shareLimits()))
                .isPresent();
    }
}
