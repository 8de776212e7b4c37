package io.github.handovarr.arr;

import com.fasterxml.jackson.annotation.JsonAlias;
import io.github.handovarr.http.Required;
import io.github.handovarr.model.HistoryRow;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/** A row of {@code history}. A movie is its own parent, so its id counts as the item's. */
record HistoryRecord(
        @Required long id,
        @Required String eventType,
        String downloadId,
        String sourceTitle,
        @Required Instant date,

        @JsonAlias({"episodeId", "movieId", "albumId", "bookId"})
        long itemId,

        Optional<Data> data) {
    /** The guid can be a link that holds a key, so it is only compared, and never kept or shown. */
    record Data(String releaseSource, String indexer, String releaseGroup, String guid) {
        @Override
        public String toString() {
            return indexer;
        }
    }

    HistoryRow row() {
        return new HistoryRow(
                id,
                type(),
                downloadId,
                sourceTitle,
                date,
                itemId > 0 ? OptionalLong.of(itemId) : OptionalLong.empty(),
                data.filter(grab -> grab.releaseSource().equalsIgnoreCase("InteractiveSearch"))
                        .isPresent(),
                data.map(Data::indexer).filter(name -> !name.isEmpty()),
                data.map(Data::releaseGroup).filter(name -> !name.isEmpty()));
    }

    /** Events are told apart by name, since their numbers differ between the apps. */
    private HistoryRow.Type type() {
        return switch (eventType.toLowerCase(Locale.ROOT)) {
            case "grabbed" -> HistoryRow.Type.GRABBED;
            case "downloadfolderimported", "downloadimported" -> HistoryRow.Type.IMPORTED;
            case "trackfileimported", "bookfileimported" -> HistoryRow.Type.PARTLY_IMPORTED;
            case "downloadfailed" -> HistoryRow.Type.FAILED;
            case "downloadignored" -> HistoryRow.Type.IGNORED;
            default -> HistoryRow.Type.OTHER;
        };
    }
}
