package io.github.handovarr.internal.view;

import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One *arr's history of one download, under all of the torrent's ids. */
public final class History {
    private final List<HistoryRow> rows;

    private History(List<HistoryRow> rows) {
        this.rows = rows;
    }

    public static Reading<History> read(DetailSource source, Service arr, Download download) {
        return ofAll(ids(download).stream()
                .map(id -> source.ask(new Need.History(arr, id)))
                .toList());
    }

    /** Returns the download ids under which a history may have it. */
    static Set<String> ids(Download download) {
        Set<String> ids = new TreeSet<>();
        if (download.hasArr()) {
            ids.add(download.id.id());
        }
        // A hybrid is grabbed by its v1 hash and imported by its v2 hash. A v2 torrent is grabbed by all 64 digits.
        download.knownId.ifPresent(id -> Stream.concat(id.hashes().stream(), Stream.of(id.v2()))
                .filter(hash -> !hash.isEmpty())
                .forEach(hash -> ids.add(hash.toUpperCase(Locale.ROOT))));
        return ids;
    }

    /** Returns the history of some items, whichever downloads it is about. */
    public static Reading<History> ofItems(DetailSource source, Service arr, List<Long> itemIds) {
        return ofAll(itemIds.stream()
                .map(item -> source.ask(new Need.ItemHistory(arr, item)))
                .toList());
    }

    private static Reading<History> ofAll(List<Reading<List<HistoryRow>>> readings) {
        return readings.stream()
                .filter(reading -> reading.value().isEmpty())
                .reduce((first, last) -> last)
                .orElseGet(() -> Reading.of(readings.stream()
                        .flatMap(reading -> reading.value().orElseThrow().stream())
                        .toList()))
                .map(History::new);
    }

    /**
     * Returns whether something was imported after this row under an id that was never grabbed. That is the only trace
     * of a hybrid, which is grabbed under one id and imported under another.
     */
    public boolean importedUngrabbed(long mark) {
        return rows.stream()
                .filter(row -> !row.downloadId().isEmpty())
                .collect(Collectors.groupingBy(HistoryRow::downloadId))
                .values()
                .stream()
                .map(History::new)
                .anyMatch(other -> other.newestGrab().isEmpty() && other.importedAfter(mark));
    }

    /** Returns whether anything was imported for this item after this row. */
    public boolean importedSince(long itemId, long mark) {
        return of(itemId).importedAfter(mark);
    }

    private History of(long itemId) {
        return new History(rows.stream()
                .filter(row -> row.itemId().orElse(itemId) == itemId)
                .toList());
    }

    /** Returns whether anything was grabbed or imported for this item after this row. */
    public boolean isReplaced(long itemId, long mark) {
        History own = of(itemId);
        return own.has(HistoryRow.Type.GRABBED, mark) || own.importedAfter(mark);
    }

    public long newestId() {
        return rows.stream().mapToLong(HistoryRow::id).max().orElse(0);
    }

    public Optional<HistoryRow> newestGrab() {
        return rows.stream()
                .filter(row -> row.type() == HistoryRow.Type.GRABBED)
                .max(Comparator.comparingLong(HistoryRow::id));
    }

    public boolean has(HistoryRow.Type type, long after) {
        return rows.stream().anyMatch(row -> row.type() == type && row.id() > after);
    }

    /** Returns whether anything at all was imported after this row. */
    public boolean importedAfter(long mark) {
        return has(HistoryRow.Type.IMPORTED, mark) || has(HistoryRow.Type.PARTLY_IMPORTED, mark);
    }

    /** Returns whether anything at all was imported since the newest grab, which rules out the blocklist. */
    public boolean importedSinceGrab() {
        return importedAfter(grabId());
    }

    public boolean failedSinceGrab() {
        return has(HistoryRow.Type.FAILED, grabId());
    }

    /** Returns whether the *arr is finished with the newest grab, one way or another. */
    public boolean isSettled() {
        List<Long> grabbed = rows.stream()
                .filter(row -> row.type() == HistoryRow.Type.GRABBED)
                .flatMap(row -> row.itemId().stream().boxed())
                .toList();
        return importedAll(grabbed) || failedSinceGrab() || has(HistoryRow.Type.IGNORED, grabId());
    }

    /** Returns whether every one of these items has been imported since the newest grab. */
    public boolean importedAll(List<Long> itemIds) {
        long grab = grabId();
        List<HistoryRow> imports = rows.stream()
                .filter(row -> row.type() == HistoryRow.Type.IMPORTED && row.id() > grab)
                .toList();
        return !imports.isEmpty()
                && itemIds.stream()
                        .allMatch(item ->
                                imports.stream().anyMatch(row -> row.itemId().orElse(item) == item));
    }

    /** Returns whether this very row is here. Another server may well have a row with the same id. */
    public boolean contains(HistoryRow grab) {
        return rows.stream()
                .anyMatch(row -> row.id() == grab.id()
                        && row.type() == grab.type()
                        && row.date().equals(grab.date())
                        && row.sourceTitle().equals(grab.sourceTitle()));
    }

    private long grabId() {
        return newestGrab().map(HistoryRow::id).orElse(0L);
    }
}
