package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What survives an *arr's restart: its history, its blocklist, and the hidden log of each download's last event. */
final class History {
    static final String MANUAL = "Manually marked as failed";

    /** Where a download stands. In the hidden log, {@code DOWNLOADING} is a grab. */
    enum Stage {
        DOWNLOADING,
        IMPORTED,
        FAILED,
        IGNORED
    }

    final Map<Integer, HistoryRow> rows = new LinkedHashMap<>();
    final List<BlocklistEntry> blocklist = new ArrayList<>();
    final Map<String, Stage> hiddenLog = new HashMap<>();
    private final Map<String, List<HistoryRow>> byDownload = new HashMap<>();
    private final App app;
    private final ArrSettings settings;
    private final Library library;
    private int nextRowId = 1;
    private int nextEntryId = 1;

    History(App app, ArrSettings settings, Library library) {
        this.app = app;
        this.settings = settings;
        this.library = library;
    }

    void add(String event, String downloadId, String title, List<Item> items, Map<String, String> data) {
        for (var item : items) {
            var row = new HistoryRow(
                    nextRowId++, event, downloadId, title, item.parent().id(), item.id(), settings.now(), data);
            rows.put(row.id(), row);
            byDownload.computeIfAbsent(downloadId, id -> new ArrayList<>()).add(row);
        }
    }

    List<HistoryRow> of(String downloadId) {
        return byDownload.getOrDefault(downloadId, List.of());
    }

    Optional<HistoryRow> newestGrab(String downloadId) {
        return of(downloadId).stream().filter(HistoryRow::isGrab).reduce((older, newer) -> newer);
    }

    /** Every item that was ever grabbed under this id. */
    List<Item> grabbedItems(String downloadId) {
        return of(downloadId).stream()
                .filter(HistoryRow::isGrab)
                .map(HistoryRow::itemId)
                .distinct()
                .flatMap(id -> library.item(id).stream())
                .toList();
    }

    void block(String title, String downloadId, List<Item> items, String protocol) {
        blocklist.add(new BlocklistEntry(
                nextEntryId++,
                title,
                downloadId,
                items.get(0).parent().id(),
                items.stream().map(Item::id).toList(),
                settings.now(),
                protocol));
    }

    /** The indexer gives no hashes, so another listing of a blocklisted torrent gets through unless grabs are checked. */
    boolean blocks(Release release, Item item) {
        return blocklist.stream()
                .anyMatch(entry -> entry.parentId() == item.parent().id()
                        && (entry.title().equals(release.title)
                                || (settings.rejectBlocklistedHashes
                                        && entry.downloadId().equalsIgnoreCase(release.inventedHash()))));
    }

    void forget(Predicate<HistoryRow> test) {
        rows.values().removeIf(test);
        byDownload.values().forEach(download -> download.removeIf(test));
    }

    Reply page(Request request) {
        var events = ArrHttp.numbers(request, "eventType").stream()
                .limit(app == App.WHISPARR_2 ? 1 : Long.MAX_VALUE)
                .toList();
        var itemIds = ArrHttp.numbers(request, app.isFlat() ? "movieIds" : app.itemId());
        var parentIds = app.older ? List.<Integer>of() : ArrHttp.numbers(request, app.parentId() + "s");
        var matches = request
                .param("downloadId")
                .filter(id -> !id.isBlank())
                .<Collection<HistoryRow>>map(this::of)
                .orElse(rows.values())
                .stream()
                .filter(row -> allows(events, app.media.eventNumber(row.event()))
                        && allows(itemIds, row.itemId())
                        && allows(parentIds, row.parentId()))
                .toList();
        var paging = Paging.of(request, "date", true);
        // The sort is stable and dates are whole seconds, so rows of one second come oldest first even when descending.
        return paging.reply(matches, Comparator.comparing(HistoryRow::date), row -> json(row, request));
    }

    /** It is inclusive, unpaged and oldest first. */
    Reply since(Request request) {
        var date = request.param("date").map(Instant::parse).orElse(Instant.MIN);
        return Reply.json(rows.values().stream()
                .filter(row -> !row.date().isBefore(date))
                .sorted(Comparator.comparing(HistoryRow::date))
                .map(row -> json(row, request))
                .toList());
    }

    Reply blocklistPage(Request request) {
        var parentIds = app.isSonarrOrRadarr() ? ArrHttp.numbers(request, app.parentId() + "s") : List.<Integer>of();
        return Paging.of(request, "date", true)
                .reply(blocked(parentIds), Comparator.comparing(BlocklistEntry::date), this::json);
    }

    Reply movieBlocklist(Request request) {
        var ids = ArrHttp.numbers(request, "movieId");
        return Reply.json(blocked(ids.isEmpty() ? List.of(0) : ids).stream()
                .map(this::json)
                .toList());
    }

    private List<BlocklistEntry> blocked(List<Integer> parentIds) {
        return blocklist.stream()
                .filter(entry -> allows(parentIds, entry.parentId()))
                .toList();
    }

    private ObjectNode json(HistoryRow row, Request request) {
        var json = Json.object(
                "id",
                row.id(),
                "sourceTitle",
                row.title(),
                "qualityCutoffNotMet",
                false,
                "date",
                row.date(),
                "downloadId",
                row.downloadId(),
                "eventType",
                row.event(),
                "data",
                row.data());
        library.describe(json, library.item(row.itemId()).orElseThrow(), request);
        if (row.event().equals("downloadFailed")) {
            // Only here does an *arr send nulls.
            json.withObjectProperty("data")
                    .putNull("downloadClientName")
                    .putNull("releaseGroup")
                    .putNull("size");
        }
        return library.withQuality(json.put("customFormatScore", 0));
    }

    private ObjectNode json(BlocklistEntry entry) {
        return library.withQuality(Json.object(
                app.media.parent,
                library.parent(entry.parentId()).map(library::json).orElse(null),
                "id",
                entry.id(),
                app.parentId(),
                entry.parentId(),
                app.itemId() + "s",
                app.isFlat() ? null : entry.itemIds(),
                "sourceTitle",
                entry.title(),
                "date",
                entry.date(),
                "protocol",
                entry.protocol(),
                "indexer",
                ArrSettings.INDEXER,
                "message",
                MANUAL));
    }

    private static boolean allows(List<Integer> filter, int value) {
        return filter.isEmpty() || filter.contains(value);
    }
}
