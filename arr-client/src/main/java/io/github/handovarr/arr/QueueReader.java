package io.github.handovarr.arr;

import io.github.handovarr.model.QueueRow;
import io.github.handovarr.port.ServiceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads the rows of one queue, which share the strings that repeat. */
final class QueueReader {
    /** Each row also becomes a part of the ledger, and so costs far more than what is kept of the reply. */
    private static final int MOST_ROWS = 50_000;

    private final App app;
    private final Map<String, String> strings = new HashMap<>();
    private int rows;

    private QueueReader(App app) {
        this.app = app;
    }

    static List<QueueRow> read(Session session, boolean withMonitored) throws ServiceException {
        App app = session.app();
        Map<String, Boolean> flags = new HashMap<>(Map.of(app.unknownItemsFlag(), true));
        Set<String> keep = app.fields(
                "id",
                "downloadId",
                "title",
                "status",
                "trackedDownloadStatus",
                "trackedDownloadState",
                "statusMessages",
                "messages",
                "protocol",
                "downloadClient",
                "errorMessage",
                "size",
                "sizeleft");
        if (withMonitored) {
            flags.put(app.embedItemFlag(), true);
            keep.addAll(List.of(app.item, "monitored"));
        }
        QueueReader reader = new QueueReader(app);
        return session.wholePage("queue", flags, keep, row -> Optional.of(reader.row(row)));
    }

    private QueueRow row(Fields row) throws ServiceException {
        if (++rows > MOST_ROWS) {
            throw new ServiceException(
                    ServiceException.Kind.BAD_ANSWER, "the reply is over a limit: the queue has more than 50,000 rows");
        }
        QueueRow.Builder builder = QueueRow.builder();
        for (Fields entry : row.list("statusMessages", Fields.class)) {
            List<String> messages = entry.list("messages", String.class);
            messages.forEach(message -> builder.addMessages(share(message)));
            // Beside messages, the title is only a file's name.
            if (messages.isEmpty() && !entry.text("title").isEmpty()) {
                builder.addMessages(share(entry.text("title")));
            }
        }
        return builder.id(row.id())
                .downloadId(row.find("downloadId", String.class)
                        .filter(id -> !id.isEmpty())
                        .map(this::share))
                .title(share(row.text("title")))
                .status(status(row.word("status")))
                .parentId(row.reference(app.parentId))
                .itemId(row.reference(app.itemId))
                .monitored(row.child(app.item).find("monitored", Boolean.class))
                .importState(importState(row))
                // Lidarr with plugins says UsenetDownloadProtocol.
                .usenet(row.word("protocol").startsWith("usenet"))
                .downloadClient(share(row.text("downloadClient")))
                .errorMessage(share(row.text("errorMessage")))
                .size(row.number("size", 0).longValue())
                .sizeLeft(row.number("sizeleft", 0).longValue())
                .build();
    }

    private static QueueRow.Status status(String status) {
        return switch (status) {
            case "queued" -> QueueRow.Status.QUEUED;
            case "paused" -> QueueRow.Status.PAUSED;
            case "downloading" -> QueueRow.Status.DOWNLOADING;
            case "completed" -> QueueRow.Status.COMPLETED;
            case "failed" -> QueueRow.Status.FAILED;
            case "warning" -> QueueRow.Status.WARNING;
            case "delay", "downloadclientunavailable", "fallback" -> QueueRow.Status.PENDING;
            default -> QueueRow.Status.UNKNOWN;
        };
    }

    private static QueueRow.Import importState(Fields row) {
        return switch (row.word("trackedDownloadState")) {
            case "importpending", "importblocked", "importfailed" ->
                row.word("trackedDownloadStatus").equals("warning") ? QueueRow.Import.STUCK : QueueRow.Import.NONE;
            case "importing" -> QueueRow.Import.RUNNING;
            case "imported" -> QueueRow.Import.DONE;
            default -> QueueRow.Import.NONE;
        };
    }

    private String share(String text) {
        return strings.computeIfAbsent(text, Function.identity());
    }
}
