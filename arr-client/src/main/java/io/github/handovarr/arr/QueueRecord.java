package io.github.handovarr.arr;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.github.handovarr.http.Required;
import io.github.handovarr.model.QueueRow;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** A row of {@code queue}. */
record QueueRecord(
        @Required long id,
        String downloadId,
        String title,
        String status,
        String trackedDownloadStatus,
        String trackedDownloadState,
        List<StatusMessage> statusMessages,
        String protocol,
        String downloadClient,
        String errorMessage,
        long size,
        long sizeleft,
        @ArrApi.ParentId long parentId,
        @JsonAlias({"episodeId", "albumId", "bookId"}) long itemId,
        @JsonAlias({"episode", "movie", "album", "book"}) Optional<Embedded> item) {
    record Embedded(Optional<Boolean> monitored) {}

    record StatusMessage(
            String title,
            @JsonSetter(contentNulls = Nulls.SKIP) List<String> messages) {
        /** Beside messages the title is only a file's name. Without any, it is the reason. */
        List<String> reasons() {
            return messages.isEmpty() && !title.isEmpty() ? List.of(title) : messages;
        }
    }

    /** Returns the row, with each text passed through {@code share}, since the rows of a pack repeat them. */
    QueueRow row(App app, UnaryOperator<String> share) {
        return QueueRow.builder()
                .id(id)
                .downloadId(
                        Optional.of(downloadId).filter(text -> !text.isEmpty()).map(share))
                .title(share.apply(title))
                .status(rowStatus())
                .parentId(reference(parentId))
                .itemId(reference(app.itemsHaveParents() ? itemId : parentId))
                .monitored(item.flatMap(Embedded::monitored))
                .importState(importState())
                .messages(statusMessages.stream()
                        .flatMap(entry -> entry.reasons().stream())
                        .map(share)
                        .toList())
                // Lidarr with plugins says UsenetDownloadProtocol.
                .usenet(protocol.toLowerCase(Locale.ROOT).startsWith("usenet"))
                .downloadClient(share.apply(downloadClient))
                .errorMessage(share.apply(errorMessage))
                .size(size)
                .sizeLeft(sizeleft)
                .build();
    }

    private static OptionalLong reference(long id) {
        return id > 0 ? OptionalLong.of(id) : OptionalLong.empty();
    }

    private QueueRow.Status rowStatus() {
        return switch (status.toLowerCase(Locale.ROOT)) {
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

    private QueueRow.Import importState() {
        return switch (trackedDownloadState.toLowerCase(Locale.ROOT)) {
            case "importpending", "importblocked", "importfailed" ->
                trackedDownloadStatus.equalsIgnoreCase("warning") ? QueueRow.Import.STUCK : QueueRow.Import.NONE;
            case "importing" -> QueueRow.Import.RUNNING;
            case "imported" -> QueueRow.Import.DONE;
            default -> QueueRow.Import.NONE;
        };
    }
}
