package io.github.handovarr.ledger.bookkeeping;

import java.time.Instant;
import java.util.Optional;

/**
 * One job's strikes against one download. They stop at one more than {@code max_strikes}.
 *
 * @param count how many
 * @param first when the trouble began, moved on by any time that does not count towards {@code patience}
 * @param last when the last was counted
 * @param pausedAt since when the job has had no evidence either way, as while the line is down
 */
public record Strikes(int count, Instant first, Instant last, Optional<Instant> pausedAt) {
    /** Creates strikes whose job still matches. */
    public Strikes(int count, Instant first, Instant last) {
        this(count, first, last, Optional.empty());
    }
}
