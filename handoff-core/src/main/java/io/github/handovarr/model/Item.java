package io.github.handovarr.model;

import java.time.Instant;
import java.util.Optional;

/**
 * An episode, movie, album or book.
 *
 * @param id its id
 * @param title what to call it
 * @param monitored whether it is monitored
 * @param lastSearch when the *arr last searched for it, if it says
 * @param available false for a movie that is not out yet, for which a search would find only fakes
 * @param hasFile whether the library has a file for it
 */
public record Item(
        long id, String title, boolean monitored, Optional<Instant> lastSearch, boolean available, boolean hasFile) {
    /** Creates one that has no file. */
    public Item(long id, String title, boolean monitored, Optional<Instant> lastSearch, boolean available) {
        this(id, title, monitored, lastSearch, available, false);
    }
}
