package io.github.handovarr.simulation;

import java.util.Optional;

/** What a release really is. Only the simulation knows: Handovarr sees no more than the services show. */
enum Release {
    PLAIN(true, "a.mkv"),
    WITH_JUNK(true, "a.mkv", "a.nfo", "a.exe"),
    ARCHIVE(true, "a.rar", "a.r00", "a.sfv"),
    ARCHIVE_WITH_SAMPLE(true, "a.rar", "a.r00", "a.sfv", "a.sample.mkv"),
    ARCHIVE_WITH_SCRIPT(true, "a.rar", "a.r00", "unpack.bat"),
    USENET(true, "a.mkv"),
    /** It has a name that the *arr cannot parse. */
    ODDLY_NAMED(true, "a.mkv"),
    /** It is below the least speed, but will finish within the hour. */
    NEARLY_DONE(true, "a.mkv"),
    /** A person added it, and is content to wait for a seeder. */
    ADDED_BY_HAND(true, "a.mkv"),
    /** It is unmonitored, but a person picked it. */
    PICKED_BY_HAND(true, "a.mkv"),
    /** All but one of its episodes import. What is left may be cleaned up, but never blocklisted. */
    PACK(true, "a.mkv", "b.mkv"),
    /** A film's parts that no *arr imports, but that a person may want. */
    WITH_AUDIO_AND_FONTS(true, "a.mkv", "a.eac3", "fonts/a.ttf"),
    UNKNOWN_FORMAT(true, "a.xyz"),
    /** A magnet with no tracker. It gets its metadata as soon as there is a line. */
    DHT_MAGNET(true, "a.mkv"),
    /** Another *arr with the same category grabs and imports it between two cycles. */
    OF_ANOTHER_ARR(true, "a.mkv"),
    DISC_IMAGE(false, "a.iso"),
    /** The client skips its only archive. */
    SKIPPED_RAR(false, "a.rar", "a.nfo"),
    DEAD(false, "a.mkv"),
    DEAD_MAGNET(false, "a.mkv"),
    TRICKLE(false, "a.mkv"),
    FAKE(false, "a.mkv.lnk", "a.srt"),
    ONLY_A_SAMPLE(false, "a.sample.mkv"),
    NO_UPGRADE(false, "a.mkv");

    final boolean good;
    private final String files;

    Release(boolean good, String... files) {
        this.good = good;
        this.files = String.join(" ", files);
    }

    String[] files() {
        return files.split(" ", -1);
    }

    boolean isArchive() {
        return name().startsWith("ARCHIVE");
    }

    boolean canFinish() {
        return this != DEAD && this != DEAD_MAGNET && this != TRICKLE && this != ADDED_BY_HAND;
    }

    /** Returns what the *arr says of it once it has finished, when it can see it and before any unpacking. */
    Optional<String> objection() {
        return Optional.ofNullable(
                switch (this) {
                    case ARCHIVE -> "Found archive file, might need to be extracted";
                    case ARCHIVE_WITH_SAMPLE, ONLY_A_SAMPLE -> "Sample";
                    case ARCHIVE_WITH_SCRIPT -> "Caution: Found executable file";
                    case ODDLY_NAMED -> "Unable to parse file";
                    case FAKE -> "Caution: Found potentially dangerous file";
                    case UNKNOWN_FORMAT, SKIPPED_RAR -> "No files found are eligible for import in /data";
                    case DISC_IMAGE -> "Unable to determine if file is a sample";
                    case NO_UPGRADE, OF_ANOTHER_ARR -> "Not an upgrade for existing episode file(s)";
                    default -> null;
                });
    }
}
