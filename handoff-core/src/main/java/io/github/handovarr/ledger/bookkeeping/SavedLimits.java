package io.github.handovarr.ledger.bookkeeping;

import io.github.handovarr.model.ShareLimits;
import java.util.List;
import java.util.Optional;

/**
 * What it takes to undo a cleaner's changes to a waiting torrent. qbit_manage gives it the share limits of its handoff
 * group, and a tag that names the group.
 *
 * @param original the limits from before the cleaner touched it
 * @param earlierTags the tags that are not the cleaner's answer to the handoff: it had them before, or they came alone
 * @param groupTag the tag of the group that has claimed it since
 * @param imposed the limits that came with the cleaner's tag. Any others are the user's
 */
public record SavedLimits(
        ShareLimits original, List<String> earlierTags, Optional<String> groupTag, Optional<ShareLimits> imposed) {
    /** Stands for an original upload limit that was not noted, as in a ledger of format 2. It is then left as it is. */
    public static final long UPLOAD_NOT_NOTED = -1;

    /** Copies the list. */
    public SavedLimits {
        earlierTags = List.copyOf(earlierTags);
    }

    /** Returns whether these limits differ from the original ones. */
    public boolean haveChanged(ShareLimits now) {
        return !now.equals(original.withUploadLimit(originalUpload(now)));
    }

    /** Returns these limits without the cleaner's changes. The upload limit counts apart, since a user sets it apart. */
    public ShareLimits restored(ShareLimits now) {
        return imposed.map(cleaners -> {
                    long upload = now.uploadLimit() == cleaners.uploadLimit() ? originalUpload(now) : now.uploadLimit();
                    boolean untouched = now.equals(cleaners.withUploadLimit(now.uploadLimit()));
                    return (untouched ? original : now).withUploadLimit(upload);
                })
                .orElse(now);
    }

    private long originalUpload(ShareLimits now) {
        return original.uploadLimit() == UPLOAD_NOT_NOTED ? now.uploadLimit() : original.uploadLimit();
    }
}
