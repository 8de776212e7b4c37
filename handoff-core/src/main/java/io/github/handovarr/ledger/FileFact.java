package io.github.handovarr.ledger;

/** What a torrent's file list showed, kept so that it need not be read each cycle. */
public enum FileFact {
    /** The list was read. */
    LISTED,
    /** It has a video, audio, subtitle or book file that is not a sample or trailer. */
    ACCEPTABLE,
    /** It has an archive. */
    ARCHIVE,
    /** An archive is selected for download. */
    ARCHIVE_SELECTED,
    /** A file that is neither acceptable nor an archive is selected for download. */
    UNWANTED_SELECTED,
    /** A video, audio or book file is downloaded. */
    FINISHED_MEDIA,
    /** No video, audio or book file is left to download, so the list will show nothing new. */
    FINISHED
}
