package io.github.handovarr.model;

/** Whether a torrent belongs to a private tracker. */
public enum Privacy {
    PUBLIC,
    PRIVATE,
    /** Not read, or not a torrent. */
    UNKNOWN
}
