package io.github.handovarr.sandbox;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The ways an *arr gives up on a download: deleting its queue row, and marking its grab as failed. */
final class Failures {
    private final ArrState arr;
    private final App app;

    Failures(ArrState arr, App app) {
        this.arr = arr;
        this.app = app;
    }

    /** Any one row acts on its whole download, and one unknown id stops them all. */
    void deleteRows(List<Integer> ids, Request request) {
        boolean remove = ArrHttp.flag(request, "removeFromClient", true);
        boolean blocklist = ArrHttp.flag(request, "blocklist", false);
        boolean search = !ArrHttp.flag(request, "skipRedownload", false);
        boolean changeCategory = app != App.WHISPARR_2 && ArrHttp.flag(request, "changeCategory", false);
        var byId = arr.queue.rows().stream()
                .collect(Collectors.toMap(DownloadQueue.Row::id, row -> row, (first, second) -> first));
        var rows = ids.stream()
                .map(id -> Optional.ofNullable(byId.get(id)).orElseThrow(ArrHttp::notFound))
                .toList();
        var handled = new HashSet<String>();
        for (var row : rows) {
            var download = row.download();
            if (download == null) {
                dropPending(row, blocklist || app.older);
            } else if (handled.add(download.downloadId())) {
                delete(download, remove, changeCategory, blocklist, search);
            }
        }
    }

    private void dropPending(DownloadQueue.Row row, boolean blocklist) {
        if (arr.queue.pending.remove(row.id()) != null && blocklist) {
            arr.history.block(row.view().title(), "", List.of(requireNonNull(row.item())), "torrent");
        }
    }

    private void delete(
            DownloadQueue.Tracked download, boolean remove, boolean changeCategory, boolean blocklist, boolean search) {
        var entry = download.client();
        String id = download.downloadId();
        String hash = download.torrent().hash();
        if ((remove || changeCategory) && !entry.client.isReachable()) {
            throw new IllegalStateException("Failed to connect to " + entry.name + ", please check your settings.");
        }
        if (remove) {
            entry.client.delete(hash);
        } else if (changeCategory && !entry.importedCategory.isEmpty()) {
            entry.client.setCategory(hash, entry.importedCategory);
        }
        arr.queue.stopTracking(entry, id);
        if (blocklist) {
            boolean failed = failTracked(id, search);
            if (!failed && app == App.SONARR_5) {
                throw app.invalidOperation("Unable to mark download as failed, no history item was found");
            }
            if (failed
                    && !remove
                    && entry.removeFailed
                    && entry.client.isReachable()
                    && arr.queue.isRemovable(entry, download.torrent())) {
                entry.client.delete(hash);
            }
        } else if (!remove && !changeCategory) {
            ignore(download);
        }
    }

    /** An unknown item cannot be ignored, so its row comes back. */
    private void ignore(DownloadQueue.Tracked download) {
        var items =
                download.items().stream().filter(item -> !item.parent().deleted).toList();
        if (!items.isEmpty()) {
            arr.history.add(
                    "downloadIgnored",
                    download.downloadId(),
                    download.torrent().name(),
                    items,
                    Map.of("message", "Manually ignored"));
            arr.history.hiddenLog.put(download.downloadId(), History.Stage.IGNORED);
        }
    }

    /** Fails a download that is in the queue, which also hides it. Without a grab under that id, nothing happens. */
    boolean failTracked(String downloadId, boolean search) {
        var grab = arr.history.newestGrab(downloadId);
        grab.ifPresent(row -> {
            arr.history.hiddenLog.put(downloadId, History.Stage.FAILED);
            fail(row, search);
        });
        return grab.isPresent();
    }

    /** Not idempotent, and it touches neither the queue, the hidden log nor the client. */
    Reply markFailed(int historyId) {
        var row = arr.history.rows.get(historyId);
        if (row == null) {
            return Reply.json(
                    404,
                    Json.object(
                            "message",
                            "History with ID " + historyId + " does not exist",
                            "description",
                            "ModelNotFoundException"));
        }
        if ((app.older && app != App.WHISPARR_2) || (!row.isGrab() && (app.older || app == App.SONARR_5))) {
            row = arr.history
                    .newestGrab(row.downloadId())
                    .orElseThrow(() -> app.invalidOperation("Sequence contains no elements"));
        }
        if (!arr.settings.swallowFailures) {
            fail(row, true);
        }
        return Reply.json(Json.object());
    }

    private void fail(HistoryRow row, boolean search) {
        var grabbed = arr.history.grabbedItems(row.downloadId());
        var items = app.isFlat() || grabbed.isEmpty()
                ? arr.library.item(row.itemId()).stream().toList()
                : grabbed;
        if (row.isGrab()) {
            arr.history.block(
                    row.title(),
                    row.downloadId(),
                    items,
                    "1".equals(row.data().get("protocol")) ? "usenet" : "torrent");
        }
        arr.history.add("downloadFailed", row.downloadId(), row.title(), items, Map.of("message", History.MANUAL));
        boolean interactive = "InteractiveSearch".equals(row.data().get("releaseSource"));
        if (search && arr.settings.redownload && (!interactive || arr.settings.redownloadInteractive)) {
            arr.commands.searchAgain(items);
        }
    }
}
