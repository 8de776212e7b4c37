package io.github.handovarr.sandbox;

import java.time.Instant;
import java.util.Map;

/**
 * One row of an *arr's history.
 *
 * @param event its name in replies, such as {@code grabbed} or {@code downloadFailed}
 */
public record HistoryRow(
        int id,
        String event,
        String downloadId,
        String title,
        int parentId,
        int itemId,
        Instant date,
        Map<String, String> data) {
    boolean isGrab() {
        return event.equals("grabbed");
    }
}
