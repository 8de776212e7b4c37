package io.github.handovarr.ledger;

import io.github.handovarr.model.Service;

/**
 * An episode, movie, album or book in one *arr.
 *
 * @param arr the *arr
 * @param id its id there
 */
public record ItemId(Service arr, long id) {}
