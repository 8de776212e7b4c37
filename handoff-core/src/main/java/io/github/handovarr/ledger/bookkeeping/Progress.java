package io.github.handovarr.ledger.bookkeeping;

import io.github.handovarr.ledger.Ledger;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How far a download had come at {@link Ledger#sampledAt()}. The time is kept once for all downloads, so that one
 * that stands still is not written again.
 *
 * @param bytes how much was downloaded
 * @param running whether it was free to download, so that a speed can be measured from here
 * @param progressing whether it had really progressed up to here
 * @param speed the bytes a second measured up to here, if that was a fair measure
 * @param stuckSince since when it has gained nothing, with no sign of trouble on the user's side
 */
public record Progress(
        long bytes, boolean running, boolean progressing, OptionalLong speed, Optional<Instant> stuckSince) {
    /** Returns it with another time since which it is stuck. */
    public Progress withStuckSince(Optional<Instant> since) {
        return new Progress(bytes, running, progressing, speed, since);
    }
}
