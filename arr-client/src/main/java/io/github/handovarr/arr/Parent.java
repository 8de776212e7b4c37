package io.github.handovarr.arr;

/**
 * A series, movie, artist or author in an *arr's library.
 *
 * @param id its id
 * @param path its folder as the *arr sees it, or empty
 */
public record Parent(long id, String path) {}
