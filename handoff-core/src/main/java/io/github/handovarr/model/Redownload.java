package io.github.handovarr.model;

/**
 * Whether an *arr searches by itself after a failure.
 *
 * @param automatic its {@code autoRedownloadFailed}
 * @param afterInteractiveSearch its {@code autoRedownloadFailedFromInteractiveSearch}
 */
public record Redownload(boolean automatic, boolean afterInteractiveSearch) {}
