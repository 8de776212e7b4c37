package io.github.handovarr.sandbox;

import java.time.Instant;
import java.util.List;

/**
 * One entry of an *arr's blocklist.
 *
 * @param downloadId the grab's id, which the API does not show
 */
public record BlocklistEntry(
        int id, String title, String downloadId, int parentId, List<Integer> itemIds, Instant date, String protocol) {}
