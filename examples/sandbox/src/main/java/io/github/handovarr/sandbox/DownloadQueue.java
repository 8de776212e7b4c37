package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An *arr's snapshot of its clients. It changes only on a refresh, a grab by the test, or a DELETE. */
final class DownloadQueue {
    /** A download as the last refresh saw it. Its row fields are fixed then too. */
    record Tracked(ClientEntry client, String downloadId, Torrent torrent, List<Item> items, ObjectNode fields) {}

    /** A row. A pending release has no download. */
    record Row(int id, @Nullable Tracked download, @Nullable Item item, ObjectNode fields) {
        QueueRow view() {
            return new QueueRow(
                    id,
                    fields.path("downloadId").asText(),
                    fields.path("title").asText(),
                    item == null ? 0 : item.parent().id(),
                    item == null ? 0 : item.id(),
                    fields.path("status").asText(),
                    fields.path("trackedDownloadState").asText());
        }
    }

    /** Why a complete download was not imported. The *arr would find the same again, so it outlasts restarts. */
    record ImportProblem(String state, List<StatusMessage> entries) {}

    /** An entry of {@code statusMessages}. The title names a file or the download, unless there are no messages. */
    record StatusMessage(String title, List<String> messages) {}

    final Map<String, ImportProblem> importProblems = new HashMap<>();
    final Map<String, Consumer<ObjectNode>> edits = new HashMap<>();
    final Set<String> ambiguousTitles = new HashSet<>();
    final Map<Integer, Row> pending = new LinkedHashMap<>();
    final Set<String> unreachable = new TreeSet<>();
    /** Once a download is cached as finished in any way, it stays hidden until a restart, even if grabbed again. */
    final Map<String, History.Stage> cache = new HashMap<>();

    private final Map<String, List<Row>> snapshot = new LinkedHashMap<>();
    private final ArrState arr;
    private final App app;
    private int reads;

    DownloadQueue(ArrState arr, App app) {
        this.arr = arr;
        this.app = app;
    }

    void refresh() {
        snapshot.clear();
        unreachable.clear();
        for (var entry : arr.clients) {
            if (entry.enabled && !entry.client.isReachable()) {
                unreachable.add(entry.name);
            } else if (entry.enabled) {
                entry.client.torrents().stream()
                        .filter(torrent -> entry.category.isEmpty() || entry.client.isIn(entry.category, torrent))
                        .forEach(torrent -> track(entry, torrent));
            }
        }
    }

    /** Refreshes one download. */
    void track(ClientEntry client, Torrent torrent) {
        String id = client.downloadId(torrent.hash());
        var stage = cache.getOrDefault(id, arr.history.hiddenLog.getOrDefault(id, History.Stage.DOWNLOADING));
        var status = ClientStatus.of(app, client, torrent);
        if (stage != History.Stage.DOWNLOADING) {
            cache.put(id, stage);
        }
        if (stage == History.Stage.IMPORTED && client.removeCompleted && isRemovable(client, torrent)) {
            client.client.delete(torrent.hash());
            cache.remove(id);
        }
        if (stage != History.Stage.DOWNLOADING || (status.is("completed") && !arr.settings.completedDownloadHandling)) {
            snapshot.remove(key(client, id));
            return;
        }
        var items = match(torrent, id);
        var download = new Tracked(client, id, torrent, items, fields(client, id, torrent, status));
        snapshot.put(
                key(client, id),
                items.isEmpty()
                        ? List.of(new Row(app.rowId(client.id, id, 0), download, null, download.fields()))
                        : items.stream()
                                .map(item ->
                                        new Row(app.rowId(client.id, id, item.id()), download, item, download.fields()))
                                .toList());
    }

    boolean isRemovable(ClientEntry client, Torrent torrent) {
        return torrent.isRemovable() && (app.older ? torrent.state().equals("pausedUP") : client.removeCompleted);
    }

    void stopTracking(ClientEntry client, String downloadId) {
        snapshot.remove(key(client, downloadId));
        cache.remove(downloadId);
    }

    void restart() {
        snapshot.clear();
        cache.clear();
    }

    List<Row> rows() {
        return Stream.concat(snapshot.values().stream().flatMap(List::stream), pending.values().stream())
                .toList();
    }

    /** Whether a download of this item is in the snapshot, which makes searches reject its replacements. */
    boolean holds(Item item) {
        return snapshot.values().stream().flatMap(List::stream).anyMatch(row -> item.equals(row.item()));
    }

    Row addPending(String title, String status, Item item) {
        var row = new Row(
                app.rowId(0, title, item.id()),
                null,
                item,
                Json.object(
                        "title",
                        title,
                        "status",
                        status,
                        "size",
                        1 << 30,
                        "sizeleft",
                        1 << 30,
                        "timeleft",
                        "01:00:00",
                        "protocol",
                        "torrent",
                        "indexer",
                        ArrSettings.INDEXER));
        pending.put(row.id(), row);
        return row;
    }

    Reply page(Request request) {
        boolean unknown = ArrHttp.flag(request, app.unknownItemsFlag(), false);
        var rows = new ArrayList<>(
                rows().stream().filter(row -> unknown || row.item() != null).toList());
        var paging = Paging.of(request, "timeleft", true).withinQueue(rows.size());
        int drift = arr.settings.restlessQueue ? ++reads : 0;
        if (drift > 0) {
            Collections.shuffle(rows, new Random(drift));
        }
        Comparator<Row> order = paging.sortKey().equals("title")
                ? Comparator.comparing(row -> row.fields().path("title").asText())
                : Comparator.comparingLong(row ->
                        row.download() == null ? 0 : row.download().torrent().eta());
        return paging.reply(
                rows,
                order.thenComparingDouble(row ->
                        row.download() == null ? 0 : row.download().torrent().progress()),
                row -> json(row, request, drift));
    }

    private ObjectNode json(Row row, Request request, int drift) {
        var json = arr.library.withQuality(row.fields().deepCopy().put("id", row.id()));
        json.put("sizeleft", Math.max(0, json.path("sizeleft").asLong() - drift));
        var item = row.item();
        if (item != null) {
            arr.library.describe(json, item, request);
            if (app.media == App.Media.TV) {
                json.put("seasonNumber", item.season).put("episodeHasFile", item.hasFile);
            }
        }
        edits.getOrDefault(json.path("title").asText(), unchanged -> {}).accept(json);
        return json;
    }

    /** By name, and failing that by history. A name that fits several parents skips the history. */
    private List<Item> match(Torrent torrent, String downloadId) {
        if (ambiguousTitles.contains(torrent.name())) {
            return List.of();
        }
        var byName = arr.library.match(torrent.name());
        return byName.isEmpty() ? arr.history.grabbedItems(downloadId) : byName;
    }

    private ObjectNode fields(ClientEntry client, String id, Torrent torrent, ClientStatus status) {
        var grab = arr.history.newestGrab(id);
        var problem = status.is("completed") ? importProblems.get(id) : null;
        String state = status.is("completed")
                ? "importPending"
                : status.is("failed") ? app.media.failedPending : "downloading";
        boolean known = torrent.eta() != Torrent.UNKNOWN_ETA;
        boolean timed = status.is("completed") || known || client.implementation.equals("Deluge");
        long secondsLeft = known && !status.is("completed") ? torrent.eta() : 0;
        return Json.object(
                "customFormatScore",
                0,
                "estimatedCompletionTime",
                timed ? arr.settings.now().plusSeconds(secondsLeft) : null,
                "title",
                torrent.name(),
                "size",
                torrent.size(),
                "sizeleft",
                (long) (torrent.size() * (1 - torrent.progress())),
                "timeleft",
                timed ? duration(secondsLeft) : null,
                "added",
                app.showsAdded() ? grab.map(HistoryRow::date).orElse(null) : null,
                "status",
                status.status(),
                "trackedDownloadStatus",
                problem == null || problem.entries().isEmpty() ? "ok" : "warning",
                "trackedDownloadState",
                problem == null ? state : problem.state(),
                "statusMessages",
                problem == null
                        ? List.of()
                        : problem.entries().stream()
                                .map(entry -> Json.object("title", entry.title(), "messages", entry.messages()))
                                .toList(),
                "errorMessage",
                (arr.settings.uiLanguage != 1 && app.translates() ? status.translated() : status).message(),
                "downloadId",
                id,
                "protocol",
                client.protocol(),
                "downloadClient",
                client.name,
                "downloadClientHasPostImportCategory",
                app == App.WHISPARR_2 ? null : Boolean.valueOf(!client.importedCategory.isEmpty()),
                "indexer",
                grab.isPresent() ? ArrSettings.INDEXER : null,
                "outputPath",
                status.is("completed") || client.isOtherTorrentClient() ? torrent.contentPath() : null);
    }

    private static String duration(long seconds) {
        var time = Duration.ofSeconds(seconds);
        return (time.toDays() > 0 ? time.toDays() + "." : "")
                + String.format(
                        Locale.ROOT, "%02d:%02d:%02d", time.toHoursPart(), time.toMinutesPart(), time.toSecondsPart());
    }

    private static String key(ClientEntry client, String downloadId) {
        return client.id + "-" + downloadId;
    }
}
