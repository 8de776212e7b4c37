package io.github.handovarr.ledger;

import java.time.Instant;

/**
 * One line of a handoff's history.
 *
 * @param at when
 * @param reason what happened
 * @param detail the particulars, or empty
 */
public record Event(Instant at, Reason reason, String detail) {}
