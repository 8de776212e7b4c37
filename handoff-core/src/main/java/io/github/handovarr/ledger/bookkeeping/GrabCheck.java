package io.github.handovarr.ledger.bookkeeping;

import java.time.Instant;

/**
 * What the *arr's histories said of how a download came to be.
 *
 * @param grabbed whether any had a grab of it. If not, someone added it by hand
 * @param byAnother whether only another *arr had the grab, as when two share a category
 * @param interactive whether a person picked it in an interactive search
 * @param at when they were read
 */
public record GrabCheck(boolean grabbed, boolean byAnother, boolean interactive, Instant at) {}
