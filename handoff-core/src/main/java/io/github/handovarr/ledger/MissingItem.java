package io.github.handovarr.ledger;

import java.time.Instant;
import java.util.Optional;

/**
 * An item whose download was handed off, from then until it has a file or is no longer monitored.
 *
 * @param item the item
 * @param title what to call it
 * @param handoff the id of its last handoff
 * @param since when that ended
 * @param confirmedAt when the *arr last said that it is monitored and has no file. There is none while a download for it
 *     is queued, and until the *arr is asked after that
 */
public record MissingItem(ItemId item, String title, long handoff, Instant since, Optional<Instant> confirmedAt) {
    /** Returns it as the *arr has just shown it, or as not confirmed. */
    public MissingItem withConfirmedAt(Optional<Instant> at) {
        return new MissingItem(item, title, handoff, since, at);
    }
}
