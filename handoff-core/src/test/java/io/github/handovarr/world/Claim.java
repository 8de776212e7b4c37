package io.github.handovarr.world;

import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;

/** What one *arr makes of one download: what it is for, and how its import goes. */
public final class Claim {
    private final FakeArr arr;
    private final Download download;
    private OptionalLong parentId;
    private List<Long> itemIds;
    private String importProblem = "";

    Claim(FakeArr arr, Download download, OptionalLong parentId, List<Long> itemIds) {
        this.arr = arr;
        this.download = download;
        this.parentId = parentId;
        this.itemIds = itemIds;
    }

    /** Completes the download, and has the *arr refuse its import with this message. */
    public void failImport(String message) {
        download.complete();
        importProblem = message;
    }

    /** Has the *arr find nothing in the way of the import any more. */
    public void unblockImport() {
        importProblem = "";
    }

    /** Completes the download and imports all of it. Its rows leave the queue at the next refresh. */
    public void importAll() {
        download.complete();
        arr.recordImport(this, itemIds, true);
    }

    /** Completes the download, imports the first item of a pack or one track of an album, and gets stuck. */
    public void importPart() {
        failImport("Not an upgrade for existing file");
        arr.recordImport(this, itemIds.subList(0, 1), false);
    }

    public FakeArr arr() {
        return arr;
    }

    public Download download() {
        return download;
    }

    /** Returns the series, movie, artist or author. An unknown item has none. */
    public OptionalLong parentId() {
        return parentId;
    }

    public List<Long> itemIds() {
        return itemIds;
    }

    /** Returns the {@code downloadId} of its grabs: for a hybrid, not the one in the queue. */
    public String grabId() {
        String hash = download.id().v1();
        return download.client().isUsenet() ? hash : hash.toUpperCase(Locale.ROOT);
    }

    /** Returns whether a history row is about this download's hash, under either of its ids. */
    public boolean owns(HistoryRow row) {
        return row.downloadId().equals(download.queueId())
                || row.downloadId().equalsIgnoreCase(download.id().v1());
    }

    void loseParent() {
        parentId = OptionalLong.empty();
        itemIds = List.of();
    }

    /** Returns its rows as a refresh would build them now: one for each item, or one without. */
    List<QueueRow> rows() {
        TorrentState state = download.shownState();
        QueueRow.Status status = status(state);
        boolean stuck = status == QueueRow.Status.COMPLETED && !importProblem.isEmpty();
        List<QueueRow> rows = new ArrayList<>();
        for (int i = 0; i < Math.max(1, itemIds.size()); i++) {
            OptionalLong item = itemIds.isEmpty() ? OptionalLong.empty() : OptionalLong.of(itemIds.get(i));
            // As in the *arr, the id survives a restart and a new grab, but not a change of hash or match.
            int key = Objects.hash(download.client().toString(), download.queueId());
            rows.add(QueueRow.builder()
                    .id(Integer.toUnsignedLong(key) * 1_000 + item.orElse(0))
                    .downloadId(download.queueId())
                    .title(download.name())
                    .status(status)
                    .parentId(parentId)
                    .itemId(item)
                    .importState(stuck ? QueueRow.Import.STUCK : QueueRow.Import.NONE)
                    .messages(stuck ? List.of(importProblem) : List.of())
                    .usenet(download.client().isUsenet())
                    .downloadClient(download.client().toString())
                    .errorMessage(download.client().isUsenet() ? "" : errorMessage(state))
                    .size(download.size())
                    .sizeLeft(download.sizeLeft())
                    .build());
        }
        rows.replaceAll(download::queued);
        return rows;
    }

    private QueueRow.Status status(TorrentState state) {
        return switch (state) {
            case DOWNLOADING -> QueueRow.Status.DOWNLOADING;
            case STALLED, MISSING_FILES -> QueueRow.Status.WARNING;
            case ERROR -> download.client().isUsenet() ? QueueRow.Status.FAILED : QueueRow.Status.WARNING;
            case FETCHING_METADATA -> QueueRow.Status.QUEUED;
            case SEEDING, STOPPED_SEEDING -> QueueRow.Status.COMPLETED;
            case OTHER -> QueueRow.Status.PAUSED;
        };
    }

    private static String errorMessage(TorrentState state) {
        return switch (state) {
            case STALLED -> "The download is stalled with no connections";
            case FETCHING_METADATA -> "qBittorrent is downloading metadata";
            case MISSING_FILES -> "qBittorrent is reporting missing files";
            case ERROR -> "qBittorrent is reporting an error";
            default -> "";
        };
    }
}
