package io.github.handovarr.ledger;

import java.time.Instant;

/**
 * One job's strikes against one download. They stop at one more than {@code max_strikes}.
 *
 * @param count how many
 * @param first when the first was counted
 * @param last when the last was counted
 */
public record Strikes(int count, Instant first, Instant last) {}
