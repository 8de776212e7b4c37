package io.github.handovarr.ledger.bookkeeping;

import io.github.handovarr.model.Outcome;
import java.time.Instant;

/**
 * The attempts at one kind of write. Each is saved before it is sent, with an unknown outcome.
 *
 * @param count how many there were
 * @param refused how many of them certainly had no effect
 * @param last when the last one was made
 * @param outcome what is known of the last one
 * @param error why the last one was not accepted, or empty
 */
public record Attempts(int count, int refused, Instant last, Outcome outcome, String error) {}
