package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.sandbox.DownloadQueue.StatusMessage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One download of an *arr: its torrent, its history and its queue rows. */
public final class Download {
    final ClientEntry client;
    final Release release;
    final Torrent added;
    private final ArrState arr;
    private final List<Item> items;
    private final Optional<SandboxTorrent> live;

    Download(ArrState arr, ClientEntry client, Release release, Torrent added, List<Item> items) {
        this.arr = arr;
        this.client = client;
        this.release = release;
        this.added = added;
        this.items = items;
        live = client.live(added.hash());
    }

    /** The release's title. */
    public String title() {
        return release.title;
    }

    /** Its id in the client, in lower case. A hybrid magnet's follows the change in the sandbox's client only. */
    public String hash() {
        return live.map(torrent -> torrent.view().hash()).orElse(added.hash());
    }

    /** Its id in the queue. */
    public String downloadId() {
        return client.downloadId(hash());
    }

    /** The id that its grab is under in history, which differs from the queue's for hybrid and v2 torrents. */
    public String grabId() {
        return client.downloadId(added.infohashV1().isEmpty() ? added.infohashV2() : added.infohashV1());
    }

    /** Its newest grab row. */
    public HistoryRow grab() {
        return arr.get(() -> arr.history.newestGrab(grabId()).orElseThrow());
    }

    /** What it is for. An unknown item has none. */
    public List<Item> items() {
        return items;
    }

    /** Its first or only item. */
    public Item item() {
        return items.get(0);
    }

    /** The series, movie, artist or author that it is for. */
    public Parent parent() {
        return item().parent();
    }

    /** The live torrent, to change it. There is none in the real qBittorrent. */
    public SandboxTorrent torrent() {
        return live.orElseThrow(
                () -> new IllegalStateException(title() + " is in the real qBittorrent: use its driver"));
    }

    /** Whether its client holds it now. */
    public boolean exists() {
        return client.current(hash()).isPresent();
    }

    /** Its tags now. It must exist. */
    public List<String> tags() {
        return current().tags();
    }

    /** Deletes it from the client behind the *arr's back, so that its rows stay until the next refresh. */
    public void delete() {
        client.current(hash()).ifPresent(torrent -> client.client.delete(torrent.hash()));
    }

    /** Its rows in the queue snapshot. */
    public List<QueueRow> rows() {
        return arr.get(() -> arr.queue.rows().stream()
                .map(DownloadQueue.Row::view)
                .filter(row -> row.title().equals(title()))
                .toList());
    }

    /** Its history under any of its ids, oldest first. */
    public List<HistoryRow> history() {
        return arr.get(() -> Stream.of(grabId(), downloadId())
                .distinct()
                .flatMap(id -> arr.history.of(id).stream())
                .sorted(Comparator.comparingInt(HistoryRow::id))
                .toList());
    }

    /** Its blocklist entries. */
    public List<BlocklistEntry> blocklist() {
        return arr.get(() -> arr.history.blocklist.stream()
                .filter(entry -> entry.downloadId().equals(grabId()))
                .toList());
    }

    /** The searches that covered any of its items. */
    public List<Search> searches() {
        return arr.get(() -> arr.commands.searches.stream()
                .filter(search ->
                        items.stream().anyMatch(item -> search.itemIds().contains(item.id())))
                .toList());
    }

    /** Lets searches for its items find a stalled release with this title. */
    public Download offer(String title) {
        return offer(Release.of(title));
    }

    /** Lets searches for its items find this release, after the earlier offers. */
    public Download offer(Release replacement) {
        items.forEach(item -> item.offer(replacement));
        return this;
    }

    /**
     * Completes it, and fails its import with one message for each rejected file, in the state that this app would
     * show. In the real qBittorrent it must be complete already.
     */
    public Download failImport(String... messages) {
        boolean pending = messages.length == 1
                && (messages[0].startsWith("No files found")
                        || (arr.app.isSonarrOrRadarr() && arr.app != App.SONARR_5 && !wasApproved(messages[0])));
        return importState(pending ? "importPending" : arr.app.blockedImport, messages);
    }

    /** Completes it, and blocks its import with these messages for each file, by the file's name. */
    public Download rejectFiles(Map<String, List<String>> messagesByFile) {
        var entries = heading();
        messagesByFile.forEach((file, messages) -> entries.add(new StatusMessage(file, messages)));
        return importProblem(arr.app.blockedImport, entries);
    }

    /**
     * Completes it, and shows this {@code trackedDownloadState}. With messages, its tracked status is a warning. Lidarr
     * and Whisparr give a text about the whole folder as a title without messages.
     */
    public Download importState(String state, String... messages) {
        boolean headed = messages.length > 1 || (messages.length == 1 && wasApproved(messages[0]));
        var entries = headed ? heading() : new ArrayList<StatusMessage>();
        for (String message : messages) {
            entries.add(
                    arr.app.saysAsTitle(message)
                            ? new StatusMessage(message, List.of())
                            : new StatusMessage(headed ? title() + ".mkv" : title(), List.of(message)));
        }
        return importProblem(state, entries);
    }

    /** Completes it, and imports only these items of a pack. It stays in the queue. */
    public Download importOnly(List<Item> imported) {
        return afterCompletion(id -> {
            arr.history.add(
                    arr.app.media.fileImported, id, title(), imported, Map.of("downloadClientName", client.name));
            imported.forEach(item -> item.hasFile(true));
        });
    }

    /** Completes and imports it. It leaves the queue, and goes on seeding. */
    public Download importFiles() {
        return afterCompletion(id -> {
            arr.history.add(arr.app.media.fileImported, id, title(), items, Map.of("downloadClientName", client.name));
            if (arr.app.media.logsWholeImports()) {
                arr.history.add("downloadImported", id, title(), items, Map.of());
            }
            arr.history.hiddenLog.put(id, History.Stage.IMPORTED);
            items.forEach(item -> item.hasFile(true));
            if (!client.importedCategory.isEmpty()) {
                client.client.setCategory(current().hash(), client.importedCategory);
            }
        });
    }

    /** The import finds an executable. If {@code failDownloads} covers those, the *arr fails and deletes it by itself. */
    public Download findExecutable() {
        if (!arr.app.isSonarrOrRadarr() || !arr.settings.failDownloads.contains(0)) {
            return failImport("Caution: Found executable file");
        }
        return afterCompletion(id -> {
            if (arr.failures.failTracked(id, true) && client.removeFailed) {
                delete();
            }
        });
    }

    /** Makes its name fit several parents, so that it is an unknown item although its grab is in history, or undoes that. */
    public Download ambiguous(boolean on) {
        arr.change(() -> {
            if (on) {
                arr.queue.ambiguousTitles.add(title());
            } else {
                arr.queue.ambiguousTitles.remove(title());
            }
        });
        return refresh();
    }

    /** Removes its rows from history, as if it had been added by hand under a name that the *arr recognises. */
    public Download forgetHistory() {
        arr.change(() -> arr.history.forget(history()::contains));
        return refresh();
    }

    /** Changes its rows as they are sent, for a field or value that nothing else here produces. */
    public Download editRows(Consumer<ObjectNode> edit) {
        arr.change(() -> arr.queue.edits.put(title(), edit));
        return this;
    }

    /** Refreshes its own rows, and leaves the rest of the snapshot stale. */
    public Download refresh() {
        arr.change(() -> client.current(hash())
                .ifPresentOrElse(
                        torrent -> arr.queue.track(client, torrent),
                        () -> arr.queue.stopTracking(client, downloadId())));
        return this;
    }

    @Override
    public String toString() {
        return title();
    }

    /** A file that passed the checks and then failed is listed like the files of a pack, even if it is the only one. */
    private static boolean wasApproved(String message) {
        return message.startsWith("Failed to import");
    }

    private List<StatusMessage> heading() {
        var entries = new ArrayList<StatusMessage>();
        if (!arr.app.importHeading().isEmpty()) {
            entries.add(new StatusMessage(arr.app.importHeading(), List.of()));
        }
        return entries;
    }

    private Download importProblem(String state, List<StatusMessage> entries) {
        return afterCompletion(id -> {
            arr.queue.importProblems.put(id, new DownloadQueue.ImportProblem(state, entries));
            if (state.equals("importFailed") && arr.app.media.logsWholeImports()) {
                arr.history.add(arr.app.media.item + "ImportIncomplete", id, title(), items, Map.of());
            }
        });
    }

    private Download afterCompletion(Consumer<String> change) {
        live.filter(torrent -> torrent.view().progress() < 1).ifPresent(SandboxTorrent::complete);
        arr.change(() -> {
            var torrent = current();
            change.accept(client.downloadId(torrent.hash()));
            arr.queue.track(client, torrent);
        });
        return this;
    }

    private Torrent current() {
        return client.current(hash()).orElseThrow(() -> new IllegalStateException(title() + " is not in its client"));
    }
}
