package io.github.handovarr.ledger.bookkeeping;

import io.github.handovarr.model.Service;
import io.github.handovarr.model.Wanted;
import java.time.Instant;

/**
 * How far a search job has come in its round through a wanted list of several pages.
 *
 * @param arr whose list it is
 * @param list which list
 * @param page the page to read next, beside the first
 * @param since when the round began. An item that was searched for since then has had its turn
 * @param failures in how many cycles in a row that page could not be read
 */
public record Bookmark(Service arr, Wanted list, int page, Instant since, int failures) {}
