package io.github.handovarr.sandbox;

import java.util.List;

/**
 * A search that an *arr ran.
 *
 * @param command such as {@code EpisodeSearch}
 * @param automatic whether the *arr started it itself, after a failure
 * @param wasted whether a download of one of its items was still in the queue, so that nothing could be grabbed for it
 * @param grabbed what it grabbed
 */
public record Search(
        String command, List<Integer> itemIds, boolean automatic, boolean wasted, List<Download> grabbed) {}
