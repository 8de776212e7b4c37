package io.github.handovarr.sandbox;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A qBittorrent, real or stand-in, as a test reads and changes it. None of these calls reaches a request log. */
public interface Qbit extends DownloadClient, AutoCloseable {
    /** The user name that both kinds start with. */
    String USERNAME = "admin";

    /** The password that both kinds start with. */
    String PASSWORD = "test-password";

    /** Raw access to its HTTP API. */
    QbitDriver driver();

    /** The torrent with this id or v1 hash. */
    default Optional<Torrent> find(String hash) {
        return torrents().stream().filter(torrent -> torrent.isKnownAs(hash)).findFirst();
    }

    /** Whether it holds a torrent with this id or v1 hash. */
    default boolean has(String hash) {
        return find(hash).isPresent();
    }

    /** The sorted tags of a torrent, which must exist. */
    default List<String> tags(String hash) {
        return find(hash)
                .orElseThrow(() -> new IllegalStateException("No torrent " + hash))
                .tags();
    }

    /** Adds a torrent that no *arr knows: it has no category. */
    default Torrent add(Release release) {
        return add(List.of(release), "").get(0);
    }

    /** Adds this many stalled torrents that no *arr knows. */
    default List<Torrent> addMany(int count) {
        return add(Release.many("Other", count), "");
    }

    /** Tags a torrent, as a user would. */
    void addTags(String hash, String... tags);

    /** Untags a torrent, as a user would. */
    void removeTags(String hash, String... tags);

    /** The priority of each of a torrent's files, by path. Zero means unwanted. */
    Map<String, Integer> filePriorities(String hash);

    /** Restarts on the same port. Sessions and bans end, and a resume store that was away is put back. */
    void restart();

    /** Restarts with the resume store moved away, so that it lists no torrents until the next {@link #restart}. */
    void restartWithoutResumeStore();

    @Override
    void close();
}
