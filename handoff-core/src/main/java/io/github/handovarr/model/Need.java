package io.github.handovarr.model;

import java.util.List;

/**
 * A costly detail, which is fetched only when the reconciler asks for it.
 *
 * @param <T> the answer
 */
// The parameter ties each need to the type of its answer in Details.
@SuppressWarnings("UnusedTypeParameter")
public sealed interface Need<T> {
    /** The reason to give when a detail is unavailable because its torrent has left the client since the listing. */
    String TORRENT_LEFT = "the torrent is no longer listed";

    /** Returns the service that can answer. */
    Service service();

    /** Whether a torrent that has metadata is private. The answer never changes. */
    record IsPrivate(Service service, String hash) implements Need<Boolean> {}

    /** Whether one of a torrent's trackers answers, if only to refuse it. A "no" is remembered for a while. */
    record TrackerAnswers(Service service, String hash) implements Need<Boolean> {}

    /** A torrent's files, where an answer from an earlier cycle will do. */
    record KnownFiles(Service service, String hash) implements Need<List<TorrentFile>> {}

    /** A torrent's files as they are now. */
    record FileList(Service service, String hash) implements Need<List<TorrentFile>> {}

    /** The first part of each file's path, for a torrent without a folder of its own. An earlier answer will do. */
    record TopLevel(Service service, String hash) implements Need<List<String>> {}

    /** All history under one {@code downloadId}, which is case-sensitive. */
    record History(Service service, String downloadId) implements Need<List<HistoryRow>> {}

    /** All history of one episode, movie, album or book. */
    record ItemHistory(Service service, long itemId) implements Need<List<HistoryRow>> {}

    /** The blocklist of one series, movie, artist or author. */
    record Blocklist(Service service, long parentId) implements Need<List<BlocklistEntry>> {}

    /** Whether the *arr searches by itself after a failure. */
    record RedownloadSetting(Service service) implements Need<Redownload> {}

    /** Those of some items that still exist. */
    record Items(Service service, List<Long> itemIds) implements Need<List<Item>> {}

    /** One whole list of wanted items. */
    record WantedItems(Service service, Wanted list) implements Need<List<Item>> {}
}
