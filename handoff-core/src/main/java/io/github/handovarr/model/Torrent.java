package io.github.handovarr.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** One torrent, as a client listed it. */
@Value.Immutable
@ValueStyle
public interface Torrent extends WithTorrent {
    /** Returns its ids. */
    TorrentId id();

    /** Returns its name. */
    String name();

    /** Returns its state. */
    TorrentState state();

    /** Returns its tags. */
    List<String> tags();

    /** Returns the host names, in lower case, of all trackers that it announces to. */
    List<String> trackerHosts();

    /** Returns whether one of its announce URLs holds a passkey, which only a private tracker hands out. */
    @Value.Default
    default boolean hasPasskey() {
        return false;
    }

    /** Returns what it last heard from its trackers or the DHT, if the listing says. Otherwise the client is asked about its trackers when that matters. */
    Optional<TrackerReply> trackerReply();

    /** Returns its category, or empty. */
    @Value.Default
    default String category() {
        return "";
    }

    /** Returns false for a magnet that does not know its files yet. */
    @Value.Default
    default boolean hasMetadata() {
        return state() != TorrentState.FETCHING_METADATA;
    }

    /** Returns its privacy, if the listing says so. qBittorrent 4's does not, and none does without metadata. */
    @Value.Default
    default Privacy privacy() {
        return Privacy.UNKNOWN;
    }

    /** Returns whether all of its selected files are downloaded. */
    @Value.Default
    default boolean complete() {
        return state() == TorrentState.SEEDING || state() == TorrentState.STOPPED_SEEDING;
    }

    /** Returns whether the client is checking it, and so may show less of it as downloaded than there is. */
    @Value.Default
    default boolean checking() {
        return false;
    }

    /** Returns the size of all its files, selected or not, in bytes. Zero means that it is not known. */
    @Value.Default
    default long size() {
        return 0;
    }

    /** Returns how many bytes of its selected files are still to download. */
    @Value.Default
    default long bytesLeft() {
        return 0;
    }

    /** Returns how many bytes of it are downloaded. */
    @Value.Default
    default long completedBytes() {
        return 0;
    }

    /** Returns false only if the client says that it has never received any of its data from a peer. */
    @Value.Default
    default boolean hasEverDownloaded() {
        return true;
    }

    /** Returns whether it is unfinished, and waits in the client's own queue for a free slot. */
    @Value.Default
    default boolean waitsForSlot() {
        return false;
    }

    /** Returns its place in that queue. A lower one gets a slot first. */
    @Value.Default
    default int queuePosition() {
        return 0;
    }

    /** Returns its download speed now, in bytes a second. */
    @Value.Default
    default long downloadSpeed() {
        return 0;
    }

    /** Returns its own download limit, in bytes a second. Zero or less means none. */
    @Value.Default
    default long downloadLimit() {
        return 0;
    }

    /** Returns its upload speed now, in bytes a second. */
    @Value.Default
    default long uploadSpeed() {
        return 0;
    }

    /** Returns the folder that its file paths are relative to now, with forward slashes and none at the end. */
    @Value.Default
    default String savePath() {
        return "";
    }

    /**
     * Returns its file or folder, written as {@link #savePath()} is. It equals that for a torrent of several files
     * without a folder of its own, and is empty without metadata.
     */
    @Value.Default
    default String contentPath() {
        return "";
    }

    /** Returns its share ratio; infinite where the client has stopped counting. */
    @Value.Default
    default double ratio() {
        return 0;
    }

    /** Returns the ratio limit in effect: its own, else the global one. Less than zero means none. */
    @Value.Default
    default double ratioLimit() {
        return -1;
    }

    /** Returns how long it has seeded, in seconds. */
    @Value.Default
    default long seedingSeconds() {
        return 0;
    }

    /** Returns when it finished downloading, in seconds since 1970. Zero means that it is not known. */
    @Value.Default
    default long finishedSecond() {
        return 0;
    }

    /** Returns the earliest time at which it can have begun to seed: when it finished, or else when it was added. */
    default Instant seedsSince() {
        Instant finished = Instant.ofEpochSecond(finishedSecond());
        return finished.isAfter(id().addedOn()) ? finished : id().addedOn();
    }

    /** Returns the seeding time limit in effect, in seconds. Less than zero means none. */
    @Value.Default
    default long seedingLimitSeconds() {
        return -1;
    }

    /** Returns when it last sent or received data, in seconds since 1970. Zero means that it is not known. */
    @Value.Default
    default long lastActiveSecond() {
        return 0;
    }

    /** Returns the limit in effect on seeding without any transfer, in seconds. Less than zero means none. */
    @Value.Default
    default long inactiveLimitSeconds() {
        return -1;
    }

    /** Returns whether its client may keep it seeding until it has reached all of its limits, rather than any one. */
    @Value.Default
    default boolean needsAllLimits() {
        return false;
    }

    /** Returns the share limits that are set on the torrent itself. */
    @Value.Default
    default ShareLimits shareLimits() {
        return ShareLimits.GLOBAL;
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Torrent}. */
    final class Builder extends ImmutableTorrent.Builder {}
}
