package io.github.handovarr.model;

/** Something that a download client can do. The core asks for these, and never which product a client is. */
public enum Ability {
    /** It stores tags. Without this, a torrent's tags are kept in the ledger, where no cleaner sees them. */
    TAG,
    /** A crash loses no tag. Without this, a tag that is missing after a restart is put back, and is no veto. */
    KEEP_TAGS_THROUGH_A_CRASH,
    /**
     * Its tags are apart from its categories. Without this, the first tag would take a torrent out of the *arr's queue,
     * so the *arr's category is written along with it.
     */
    TAG_APART_FROM_CATEGORY,
    /** It can stop single files from downloading. */
    DESELECT_FILES,
    /** It can look again for a torrent's missing files, and changes nothing if they are still away. */
    LOOK_FOR_FILES
}
