package io.github.handovarr.model;

/** The kinds of write whose attempts are counted. */
public enum Write {
    TAG,
    UNTAG,
    REMOVE,
    DESELECT,
    REFRESH,
    IGNORE,
    BLOCKLIST,
    SEARCH,
    RESTORE_LIMITS,
    LOOK_FOR_FILES,
    SEND_TO_BACK
}
