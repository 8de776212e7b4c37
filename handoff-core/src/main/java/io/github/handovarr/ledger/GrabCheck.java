package io.github.handovarr.ledger;

import java.time.Instant;

/**
 * What the *arr's histories said of a download without a parent.
 *
 * @param grabbed whether any had a grab of it
 * @param at when they were read
 */
public record GrabCheck(boolean grabbed, Instant at) {}
