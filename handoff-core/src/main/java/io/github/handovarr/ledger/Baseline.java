package io.github.handovarr.ledger;

import java.time.Instant;
import java.util.Optional;

/**
 * What the guards remember of one service. An *arr's is always {@link #NONE}.
 *
 * @param bystanders the torrents of the last listing that were not handed off
 * @param vanished the bystanders from before most of them vanished, while that guard holds
 * @param vanishedAt when they vanished
 * @param stillSince since when nothing has moved, while that guard holds
 */
public record Baseline(Census bystanders, Census vanished, Optional<Instant> vanishedAt, Optional<Instant> stillSince) {
    /** Nothing remembered. */
    public static final Baseline NONE = new Baseline(Census.EMPTY, Census.EMPTY, Optional.empty(), Optional.empty());
}
