package io.github.handovarr.model;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One row of an *arr's history.
 *
 * @param id its id; later rows have higher ones
 * @param type what happened
 * @param downloadId the download it belongs to
 * @param sourceTitle the release's title
 * @param date when, by the *arr's clock
 * @param itemId the episode, movie, album or book
 * @param interactive whether a grab came from an interactive search
 * @param indexer the indexer that a grab came from
 * @param releaseGroup the group that made a grabbed release
 */
public record HistoryRow(
        long id,
        Type type,
        String downloadId,
        String sourceTitle,
        Instant date,
        OptionalLong itemId,
        boolean interactive,
        Optional<String> indexer,
        Optional<String> releaseGroup) {
    /** Creates one that names no indexer or release group. */
    public HistoryRow(
            long id,
            Type type,
            String downloadId,
            String sourceTitle,
            Instant date,
            OptionalLong itemId,
            boolean interactive) {
        this(id, type, downloadId, sourceTitle, date, itemId, interactive, Optional.empty(), Optional.empty());
    }

    /** What happened. */
    public enum Type {
        GRABBED,
        /** The whole item was imported: {@code downloadFolderImported} or {@code downloadImported}. */
        IMPORTED,
        /** One track or book file was imported. */
        PARTLY_IMPORTED,
        FAILED,
        IGNORED,
        OTHER
    }
}
