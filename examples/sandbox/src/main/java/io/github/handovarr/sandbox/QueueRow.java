package io.github.handovarr.sandbox;

/**
 * One row of an *arr's queue. A pending release has an empty {@code downloadId} and {@code state}, and an unknown item
 * has the ids 0.
 *
 * @param state its {@code trackedDownloadState}
 */
public record QueueRow(
        int id, String downloadId, String title, int parentId, int itemId, String status, String state) {}
