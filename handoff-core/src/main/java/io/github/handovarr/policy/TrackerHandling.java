package io.github.handovarr.policy;

/** The most that may happen to a private or a public torrent. The gentler of this and the action mode wins. */
public enum TrackerHandling {
    REMOVE,
    SKIP,
    OBSOLETE_TAG
}
