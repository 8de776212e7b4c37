package io.github.handovarr.ledger.bookkeeping;

/** What a torrent's file list showed, kept so that it need not be read each cycle. */
public enum FileFact {
    /** The list was read. */
    LISTED,
    /** It has a video, audio or book file that is not a sample or trailer. */
    ACCEPTABLE,
    /** One of those is not even named like a sample. */
    FULL_MEDIA,
    /** It has a small video that is named like a sample. */
    SAMPLE,
    /** Much of it is of a kind that Handovarr does not know, and so may be the release. */
    UNKNOWN,
    /** It has a program, a script or a shortcut. */
    DANGEROUS,
    /** It has a disc image that poses as an episode, or an archive of which a part is skipped or absent. */
    UNUSABLE,
    /** It has an archive that can be unpacked. */
    ARCHIVE,
    /** An archive, or its checksum file, is selected for download. */
    ARCHIVE_SELECTED,
    /** A dangerous file or a sample is selected for download. */
    UNWANTED_SELECTED
}
