package io.github.handovarr.arr;

import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.port.ServiceException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;

/** Reads history and the blocklist. Both are also filtered here, since an app ignores a filter that it lacks. */
final class HistoryReader {
    private HistoryReader() {}

    static List<HistoryRow> history(Session session, String downloadId) throws ServiceException {
        return rows(
                session,
                Map.of("downloadId", downloadId),
                row -> row.downloadId().equals(downloadId));
    }

    static List<HistoryRow> itemHistory(Session session, long itemId) throws ServiceException {
        App app = session.app();
        String filter = app.itemsHaveParents() ? app.itemId : app.itemIds;
        return rows(session, Map.of(filter, itemId), row -> row.itemId().equals(OptionalLong.of(itemId)));
    }

    private static List<HistoryRow> rows(Session session, Map<String, ?> filter, Predicate<HistoryRow> test)
            throws ServiceException {
        App app = session.app();
        Set<String> keep = app.fields("id", "eventType", "downloadId", "sourceTitle", "date", "data", "releaseSource");
        return session.wholePage(
                "history",
                filter,
                keep,
                row -> Optional.of(new HistoryRow(
                                row.id(),
                                type(row),
                                row.text("downloadId"),
                                row.text("sourceTitle"),
                                date(row),
                                row.reference(app.itemId),
                                row.child("data").word("releaseSource").equals("interactivesearch")))
                        .filter(test));
    }

    static List<BlocklistEntry> blocklist(Session session, long parentId) throws ServiceException {
        App app = session.app();
        Map<String, Long> filter = app.filtersBlocklist ? Map.of(app.parent + "Ids", parentId) : Map.of();
        return session.wholePage(
                "blocklist",
                filter,
                app.fields("sourceTitle", "date"),
                row -> row.require(app.parentId, Number.class).longValue() == parentId
                        ? Optional.of(new BlocklistEntry(row.text("sourceTitle"), date(row)))
                        : Optional.empty());
    }

    private static Instant date(Fields row) throws ServiceException {
        return row.time("date").orElseThrow(() -> Json.malformed("date"));
    }

    /** The events' numbers differ between the apps, but their names never clash. */
    private static HistoryRow.Type type(Fields row) throws ServiceException {
        return switch (row.word("eventType")) {
            case "grabbed" -> HistoryRow.Type.GRABBED;
            case "downloadfolderimported", "downloadimported" -> HistoryRow.Type.IMPORTED;
            case "trackfileimported", "bookfileimported" -> HistoryRow.Type.PARTLY_IMPORTED;
            case "downloadfailed" -> HistoryRow.Type.FAILED;
            case "downloadignored" -> HistoryRow.Type.IGNORED;
            case "" -> throw Json.malformed("eventType");
            default -> HistoryRow.Type.OTHER;
        };
    }
}
