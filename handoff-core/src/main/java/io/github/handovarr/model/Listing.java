package io.github.handovarr.model;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A complete, unfiltered listing of a client. Only this can show that a torrent is gone.
 *
 * @param torrents every torrent, in any order
 * @param transfer the state of the line
 * @param uptime how long the client has been running. One without {@link Ability#KEEP_TAGS_THROUGH_A_CRASH} should say
 */
public record Listing(List<Torrent> torrents, Transfer transfer, Optional<Duration> uptime) {
    /** Copies the list. */
    public Listing {
        torrents = List.copyOf(torrents);
    }

    /** Creates one of a client that does not say how long it has been running. */
    public Listing(List<Torrent> torrents, Transfer transfer) {
        this(torrents, transfer, Optional.empty());
    }
}
