package io.github.handovarr.ledger;

import io.github.handovarr.model.ShareLimits;
import java.util.List;
import java.util.Optional;

/**
 * What it takes to undo a cleaner's changes to a waiting torrent. qbit_manage gives it the share limits of its handoff
 * group, and a tag that names the group.
 *
 * @param original the share limits from before the cleaner touched it
 * @param earlierGroupTags the group tags that it had by then, which are not the handoff's
 * @param groupTag the tag of the group that has claimed it since
 * @param imposed the share limits that came with that tag. Any others are the user's
 */
public record SavedLimits(
        ShareLimits original, List<String> earlierGroupTags, Optional<String> groupTag, Optional<ShareLimits> imposed) {
    /** Copies the list. */
    public SavedLimits {
        earlierGroupTags = List.copyOf(earlierGroupTags);
    }
}
