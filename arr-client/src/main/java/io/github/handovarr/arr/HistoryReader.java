package io.github.handovarr.arr;

import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.port.ServiceException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads history and the blocklist. Both are also filtered here, since an app ignores a filter that it lacks. */
final class HistoryReader {
    private HistoryReader() {}

    static List<HistoryRow> history(Session session, String downloadId) throws ServiceException {
        App app = session.app();
        Set<String> keep = app.fields("id", "eventType", "downloadId", "sourceTitle", "date", "data", "releaseSource");
        return session.wholePage(
                "history",
                Map.of("downloadId", downloadId),
                keep,
                row -> row.text("downloadId").equals(downloadId)
                        ? Optional.of(new HistoryRow(
                                row.id(),
                                type(row),
                                downloadId,
                                row.text("sourceTitle"),
                                date(row),
                                row.reference(app.itemId),
                                row.child("data").word("releaseSource").equals("interactivesearch")))
                        : Optional.empty());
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
            case "trackfileimported", "bookfileimported", "albumimportincomplete", "bookimportincomplete" ->
                HistoryRow.Type.PARTLY_IMPORTED;
            case "downloadfailed" -> HistoryRow.Type.FAILED;
            case "downloadignored" -> HistoryRow.Type.IGNORED;
            case "" -> throw Json.malformed("eventType");
            default -> HistoryRow.Type.OTHER;
        };
    }
}
