package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One *arr's history of one download, under all of the torrent's ids. */
final class History {
    private final List<HistoryRow> rows;

    private History(List<HistoryRow> rows) {
        this.rows = rows;
    }

    static Reading<History> read(Pass pass, Service arr, Download download) {
        return read(pass::ask, arr, download);
    }

    static Reading<History> read(
            Function<Need.History, Reading<List<HistoryRow>>> source, Service arr, Download download) {
        Set<String> ids = new TreeSet<>();
        if (download.id().service().type().isArr()) {
            ids.add(download.id().id());
        }
        // A hybrid is grabbed under its v1 hash and imported under its v2 one; a v2 torrent is grabbed under all 64
        // digits.
        download.torrent()
                .map(Torrent::id)
                .or(() ->
                        download.draft().flatMap(draft -> draft.get().torrent()).map(TorrentRef::id))
                .ifPresent(id -> Stream.concat(id.hashes().stream(), Stream.of(id.v2()))
                        .filter(hash -> !hash.isEmpty())
                        .forEach(hash -> ids.add(hash.toUpperCase(Locale.ROOT))));
        List<HistoryRow> rows = new ArrayList<>();
        Optional<String> problem = Optional.empty();
        for (String id : ids) {
            Reading<List<HistoryRow>> reading = source.apply(new Need.History(arr, id));
            reading.value().ifPresent(rows::addAll);
            problem = reading.value().isEmpty() ? Optional.of(reading.problem()) : problem;
        }
        return problem.map(Reading::<History>unavailable).orElseGet(() -> Reading.of(new History(rows)));
    }

    /**
     * Returns whether one of a handoff's items has since been imported under an id that was never grabbed. That is the
     * only trace of a hybrid, which is grabbed under one id and imported under another.
     */
    static Reading<Boolean> importedUngrabbed(Pass pass, Handoff handoff) {
        List<Reading<List<HistoryRow>>> readings = handoff.itemIds().stream()
                .map(item -> pass.ask(new Need.ItemHistory(handoff.download().service(), item)))
                .toList();
        List<HistoryRow> rows = new ArrayList<>();
        for (Reading<List<HistoryRow>> reading : readings) {
            if (reading.value().isEmpty()) {
                return Reading.unavailable(reading.problem());
            }
            rows.addAll(reading.value().get());
        }
        return Reading.of(rows.stream()
                .filter(row -> !row.downloadId().isEmpty())
                .collect(Collectors.groupingBy(HistoryRow::downloadId))
                .values()
                .stream()
                .map(History::new)
                .anyMatch(other -> other.newestGrab().isEmpty() && other.importedAfter(handoff.historyMark())));
    }

    long newestId() {
        return rows.stream().mapToLong(HistoryRow::id).max().orElse(0);
    }

    Optional<HistoryRow> newestGrab() {
        return rows.stream()
                .filter(row -> row.type() == HistoryRow.Type.GRABBED)
                .max(Comparator.comparingLong(HistoryRow::id));
    }

    boolean has(HistoryRow.Type type, long after) {
        return rows.stream().anyMatch(row -> row.type() == type && row.id() > after);
    }

    /** Returns whether anything at all was imported after this row. */
    boolean importedAfter(long mark) {
        return has(HistoryRow.Type.IMPORTED, mark) || has(HistoryRow.Type.PARTLY_IMPORTED, mark);
    }

    /** Returns whether anything at all was imported since the newest grab, which rules out the blocklist. */
    boolean importedSinceGrab() {
        return importedAfter(grabId());
    }

    /** Returns those of these items that nothing was grabbed or imported for after this row. */
    static Reading<List<Long>> unreplaced(Pass pass, Service arr, List<Long> itemIds, long mark) {
        List<Long> left = new ArrayList<>();
        Optional<String> problem = Optional.empty();
        for (long item : itemIds) {
            Reading<History> reading = pass.ask(new Need.ItemHistory(arr, item)).map(History::new);
            problem = reading.value().isEmpty() ? Optional.of(reading.problem()) : problem;
            reading.value()
                    .filter(history -> !history.has(HistoryRow.Type.GRABBED, mark) && !history.importedAfter(mark))
                    .ifPresent(history -> left.add(item));
        }
        return problem.map(Reading::<List<Long>>unavailable).orElseGet(() -> Reading.of(left));
    }

    boolean failedSinceGrab() {
        return has(HistoryRow.Type.FAILED, grabId());
    }

    /** Returns whether the *arr is finished with the newest grab, one way or another. */
    boolean isSettled() {
        List<Long> grabbed = rows.stream()
                .filter(row -> row.type() == HistoryRow.Type.GRABBED)
                .flatMap(row -> row.itemId().stream().boxed())
                .toList();
        return importedAll(grabbed) || failedSinceGrab() || has(HistoryRow.Type.IGNORED, grabId());
    }

    /** Returns whether every one of these items has been imported since the newest grab. */
    boolean importedAll(List<Long> itemIds) {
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
    boolean contains(HistoryRow grab) {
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
