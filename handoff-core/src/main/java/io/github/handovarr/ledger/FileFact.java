package io.github.handovarr.ledger;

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
    /** It has an archive. */
    ARCHIVE,
    /** An archive, or its checksum file, is selected for download. */
    ARCHIVE_SELECTED,
    /** A file that is of no use to an *arr is selected for download. */
    UNWANTED_SELECTED
}
