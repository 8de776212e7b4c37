package io.github.handovarr.model;

import java.time.Instant;

/**
 * One entry of an *arr's blocklist, which shows no hash.
 *
 * @param sourceTitle the release's title
 * @param date when it was added, by the *arr's clock
 */
public record BlocklistEntry(String sourceTitle, Instant date) {}
