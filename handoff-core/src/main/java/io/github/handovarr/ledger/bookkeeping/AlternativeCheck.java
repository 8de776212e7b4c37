package io.github.handovarr.ledger.bookkeeping;

import java.time.Instant;

/**
 * What came of asking an *arr whether another release exists for a download.
 *
 * @param at when it answered, or failed to
 * @param found whether every item has one that the *arr would grab
 * @param problem why there is no answer, or empty
 * @param since when the asking began, moved on by any time in which nobody asked
 */
public record AlternativeCheck(Instant at, boolean found, String problem, Instant since) {}
