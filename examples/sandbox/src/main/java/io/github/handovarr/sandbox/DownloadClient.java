package io.github.handovarr.sandbox;

import java.util.List;

/** What an *arr needs of a download client. */
public interface DownloadClient {
    /** Its address. */
    String url();

    /** Whether the *arr can reach it now. */
    boolean isReachable();

    /** Everything it holds. */
    List<Torrent> torrents();

    /** Whether an *arr with this category queues the torrent. */
    default boolean isIn(String category, Torrent torrent) {
        return torrent.category().equals(category);
    }

    /** Adds the releases, and returns them in order once each is in its wanted state. */
    List<Torrent> add(List<Release> releases, String category);

    /** Deletes a download and its data. An unknown hash is ignored. */
    void delete(String hash);

    /** Moves a download to another category. */
    void setCategory(String hash, String category);
}
