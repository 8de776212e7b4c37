package io.github.handovarr.internal.view;

/** What an *arr can do with one file of a torrent. */
public enum FileKind {
    /** What this *arr imports: video, audio or a book. */
    MEDIA,
    /** Subtitles, pictures, notes and links, and the index files of a disc or an album. None is a release by itself. */
    COMPANION,
    /** A part of an archive that can be unpacked. */
    ARCHIVE,
    /** A checksum or repair file. It is kept with an archive, but holds nothing itself. */
    CHECKSUM,
    /** A sample or a trailer. */
    SAMPLE,
    /** A program, a script or a shortcut. */
    DANGEROUS,
    /** A disc image that poses as an episode, or a part of an archive that cannot be unpacked. */
    UNUSABLE,
    UNKNOWN;

    public boolean isPartOfArchive() {
        return this == ARCHIVE || this == CHECKSUM;
    }

    public boolean isUnwanted() {
        return this == SAMPLE || this == DANGEROUS;
    }
}
