package io.github.handovarr.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.immutables.value.Value;

/** One row of an *arr's queue. A download has one for each episode, movie, album or book. */
@Value.Immutable
@ValueStyle
public interface QueueRow extends WithQueueRow {
    /** The row's {@code status}. */
    enum Status {
        QUEUED,
        PAUSED,
        DOWNLOADING,
        COMPLETED,
        FAILED,
        WARNING,
        /** {@code delay}, {@code downloadClientUnavailable} or {@code fallback}: not sent to a client yet. */
        PENDING,
        UNKNOWN
    }

    /** How far the import has come. */
    enum Import {
        /** Not begun, or in a state that Handovarr does not know. */
        NONE,
        /** {@code importPending}, {@code importBlocked} or {@code importFailed}, with tracked status {@code warning}. */
        STUCK,
        /** {@code importing}. */
        RUNNING,
        /** {@code imported}. */
        DONE
    }

    /** Returns the row's id. */
    long id();

    /** Returns the download's id, exactly as the *arr wrote it. A pending release has none. */
    Optional<String> downloadId();

    /** Returns the release's title. */
    String title();

    /** Returns the row's status. */
    Status status();

    /** Returns the id of the series, movie, artist or author. An unknown item has none. */
    OptionalLong parentId();

    /** Returns the id of the episode, movie, album or book. */
    OptionalLong itemId();

    /** Returns whether the item (not its parent) is monitored, if that was asked for. */
    Optional<Boolean> monitored();

    /** Returns all strings of {@code statusMessages[].messages[]}, and the title of each entry that has none. */
    List<String> messages();

    /** Returns how far the import has come. */
    @Value.Default
    default Import importState() {
        return Import.NONE;
    }

    /** Returns true only where the protocol is known to be usenet. Anything else may be a private torrent. */
    @Value.Default
    default boolean usenet() {
        return false;
    }

    /** Returns the *arr's name for the download client, or empty. */
    @Value.Default
    default String downloadClient() {
        return "";
    }

    /** Returns the *arr's text for the client's state, or empty. */
    @Value.Default
    default String errorMessage() {
        return "";
    }

    /** Returns the size of the whole download, in bytes. */
    @Value.Default
    default long size() {
        return 0;
    }

    /** Returns how many bytes are left to download. */
    @Value.Default
    default long sizeLeft() {
        return 0;
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link QueueRow}. */
    final class Builder extends ImmutableQueueRow.Builder {}
}
