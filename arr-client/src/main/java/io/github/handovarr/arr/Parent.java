package io.github.handovarr.arr;

import io.github.handovarr.http.Required;

/**
 * A series, movie, artist or author in an *arr's library.
 *
 * @param id its id
 * @param path its folder as the *arr sees it, or empty
 */
public record Parent(@Required long id, String path) {}
