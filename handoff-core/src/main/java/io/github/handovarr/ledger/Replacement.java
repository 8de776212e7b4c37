package io.github.handovarr.ledger;

import java.time.Instant;

/**
 * The next release that the *arr grabbed for a handoff's items.
 *
 * @param title its title
 * @param downloadId its id in the *arr
 * @param state what has become of it
 * @param at when that was first seen
 */
public record Replacement(String title, String downloadId, State state, Instant at) {
    /** What has become of it. */
    public enum State {
        GRABBED,
        IMPORTED,
        /** It was marked as failed, or taken out of the queue, without an import. */
        FAILED
    }
}
