package io.github.handovarr.world;

/** The calls that Handovarr can make to a service or to its store. */
public enum Op {
    LISTING,
    TORRENTS,
    NEWEST,
    IS_PRIVATE,
    FILES,
    TRACKERS,
    QUEUE,
    HISTORY,
    ITEM_HISTORY,
    IMPORTS,
    HISTORY_SINCE,
    BLOCKLIST,
    REDOWNLOAD,
    CATEGORY,
    ITEMS,
    WANTED,
    RELEASES,
    LOAD,
    SAVE,
    ADD_TAGS,
    REMOVE_TAGS,
    DESELECT_FILES,
    SET_LIMITS,
    LOOK_FOR_FILES,
    SEND_TO_BACK,
    DELETE,
    REFRESH_QUEUE,
    REMOVE_ROW,
    IGNORE_ROW,
    MARK_FAILED,
    SEARCH;

    /** Returns whether it changes a service. */
    public boolean isWrite() {
        return compareTo(SAVE) > 0;
    }
}
