package io.github.handovarr.internal.handoff;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.SavedLimits;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Notes what qbit_manage does to a waiting torrent: it gives it a group's share limits, and a tag that names the group. */
final class CleanerChanges {
    private static final String GROUP_TAG = "~share_limit_";

    /** The group's priority, which may be a fraction, stands between that prefix and its name. */
    private static final Pattern BEFORE_NAME = Pattern.compile("^" + GROUP_TAG + "(-?\\d+(\\.\\d+)?\\.)?");

    private CleanerChanges() {}

    /** qbit_manage takes its tags off for a moment on each run, so the last one seen is kept. */
    static Handoff note(Handoff old, Torrent torrent) {
        if (old.tags().isEmpty()) {
            return old;
        }
        List<String> groupTags = torrent.tags().stream()
                .filter(tag -> tag.startsWith(GROUP_TAG))
                .sorted()
                .toList();
        Handoff handoff = groupTags.isEmpty()
                ? old
                : old.withCleanerGroup(BEFORE_NAME.matcher(groupTags.get(0)).replaceFirst(""));
        boolean tagged = torrent.tags().contains(handoff.tags().get(0));
        if (handoff.savedLimits().isEmpty() && !tagged && !(handoff.phase().lastSeen() instanceof Phase.Tagging)) {
            return handoff;
        }
        SavedLimits saved = handoff.savedLimits().orElseGet(() -> before(torrent, groupTags));
        Optional<String> group = groupTags.stream()
                .filter(tag -> !saved.earlierGroupTags().contains(tag))
                .findFirst();
        // Once the handoff tag is off, another group that claims the torrent is one of the user's own.
        boolean claimed = group.isPresent()
                && (group.equals(saved.groupTag())
                        ? saved.imposed().isEmpty()
                        : tagged || saved.groupTag().isEmpty());
        Optional<ShareLimits> imposed =
                Optional.of(torrent.shareLimits()).filter(limits -> !limits.equals(saved.original()));
        return handoff.withSavedLimits(
                claimed ? new SavedLimits(saved.original(), saved.earlierGroupTags(), group, imposed) : saved);
    }

    /** Returns what to remember before the cleaner acts. If it has acted already, the global limits are the best guess. */
    private static SavedLimits before(Torrent torrent, List<String> groupTags) {
        List<String> own =
                groupTags.stream().filter(tag -> !tag.contains("handoff")).toList();
        return new SavedLimits(
                own.equals(groupTags) ? torrent.shareLimits() : ShareLimits.GLOBAL,
                own,
                Optional.empty(),
                Optional.empty());
    }
}
