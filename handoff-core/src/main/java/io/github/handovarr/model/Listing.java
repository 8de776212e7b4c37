package io.github.handovarr.model;

import java.util.List;

/**
 * A complete, unfiltered listing of a client. Only this can show that a torrent is gone.
 *
 * @param torrents every torrent, in any order
 * @param transfer the state of the line
 */
public record Listing(List<Torrent> torrents, Transfer transfer) {
    /** Copies the list. */
    public Listing {
        torrents = List.copyOf(torrents);
    }
}
