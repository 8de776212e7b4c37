package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.SavedLimits;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.Write;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Notes what qbit_manage does to a waiting torrent's share limits, and undoes that when the handoff is called off. */
final class CleanerLimits {
    private static final String GROUP_TAG = "~share_limit_";

    /** The group's priority, which may be a fraction, stands between that prefix and its name. */
    private static final Pattern BEFORE_NAME = Pattern.compile("^" + GROUP_TAG + "(-?\\d+(\\.\\d+)?\\.)?");

    /** Limits that do not go back only pause a torrent early, so they must not keep a handoff open for ever. */
    private static final int MOST_ATTEMPTS = 3;

    private CleanerLimits() {}

    /** Returns what to remember before the cleaner acts. If it has acted already, the global limits are the best guess. */
    static SavedLimits save(Torrent torrent) {
        Map<Boolean, List<String>> byHandoff =
                groupTags(torrent).collect(Collectors.partitioningBy(tag -> tag.contains("handoff")));
        boolean claimed = !byHandoff.getOrDefault(true, List.of()).isEmpty();
        return new SavedLimits(
                claimed ? ShareLimits.GLOBAL : torrent.shareLimits(),
                byHandoff.getOrDefault(false, List.of()),
                Optional.empty(),
                Optional.empty());
    }

    /** For a torrent that is listed. qbit_manage takes its tags off for a moment on each run, so the last one seen is kept. */
    static void observe(Draft draft) {
        Handoff handoff = draft.get();
        if (handoff.tags().isEmpty()) {
            return;
        }
        Torrent torrent = draft.download.torrent().orElseThrow();
        groupTags(torrent)
                .findFirst()
                .ifPresent(tag -> draft.set(
                        draft.get().withCleanerGroup(BEFORE_NAME.matcher(tag).replaceFirst(""))));
        boolean tagged = torrent.tags().contains(handoff.tags().get(0));
        if (handoff.savedLimits().isEmpty()
                && !tagged
                && (handoff.tagged() || !handoff.state().isOpen())) {
            return;
        }
        SavedLimits saved = handoff.savedLimits().orElseGet(() -> save(torrent));
        Optional<String> group = groupTags(torrent)
                .filter(tag -> !saved.earlierGroupTags().contains(tag))
                .findFirst();
        // Once the handoff tag is off, another group that claims the torrent is one of the user's own.
        boolean claimed = group.isPresent()
                && (group.equals(saved.groupTag())
                        ? saved.imposed().isEmpty()
                        : tagged || saved.groupTag().isEmpty());
        Optional<ShareLimits> imposed =
                Optional.of(torrent.shareLimits()).filter(limits -> !limits.equals(saved.original()));
        draft.set(draft.get()
                .withSavedLimits(
                        claimed ? new SavedLimits(saved.original(), saved.earlierGroupTags(), group, imposed) : saved));
    }

    /** Returns the tag of the group that claimed the torrent for its handoff, if it is still on. */
    static Optional<String> groupTag(Draft draft) {
        return draft.get()
                .savedLimits()
                .flatMap(SavedLimits::groupTag)
                .filter(draft.download.torrent().orElseThrow().tags()::contains);
    }

    /** Returns whether the torrent still has the limits that the cleaner gave it. */
    static boolean areImposed(Draft draft) {
        return draft.get()
                .savedLimits()
                .flatMap(SavedLimits::imposed)
                .filter(imposed ->
                        imposed.equals(draft.download.torrent().orElseThrow().shareLimits()))
                .isPresent();
    }

    /** Puts the limits back, and returns whether nothing more is to be done about them. */
    static boolean restore(Draft draft) {
        if (!areImposed(draft)
                || draft.attempts(Write.RESTORE_LIMITS)
                        .filter(made -> made.count() >= MOST_ATTEMPTS)
                        .isPresent()) {
            return true;
        }
        if (draft.mayTryUrgently(Write.RESTORE_LIMITS)) {
            Handoff handoff = draft.get();
            draft.send(
                    new Action.SetShareLimits(
                            handoff.torrent().orElseThrow(),
                            handoff.savedLimits().orElseThrow().original()),
                    Reason.RESTORING_LIMITS,
                    "");
        }
        return false;
    }

    private static Stream<String> groupTags(Torrent torrent) {
        return torrent.tags().stream().filter(tag -> tag.startsWith(GROUP_TAG)).sorted();
    }
}
