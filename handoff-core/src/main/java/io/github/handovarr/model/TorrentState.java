package io.github.handovarr.model;

/** A client's state of a torrent, reduced to what the jobs tell apart. */
public enum TorrentState {
    /** {@code downloading}, or {@code forcedDL} while data arrives. */
    DOWNLOADING,
    /** {@code stalledDL}, or {@code forcedDL} while no data arrives. */
    STALLED,
    /** {@code metaDL} or {@code forcedMetaDL}. */
    FETCHING_METADATA,
    /** {@code uploading}, {@code stalledUP}, {@code forcedUP} or {@code queuedUP}. */
    SEEDING,
    /** {@code pausedUP} or {@code stoppedUP}. */
    STOPPED_SEEDING,
    /** {@code missingFiles}. */
    MISSING_FILES,
    /** {@code error}. */
    ERROR,
    /** Paused or queued before it finished, checking, moving, or in a state that Handovarr does not know. */
    OTHER;

    /** Returns whether a torrent in this state is trying to download. */
    public boolean isFreeToDownload() {
        return this == DOWNLOADING || this == STALLED || this == FETCHING_METADATA;
    }
}
