package io.github.handovarr.model;

import java.util.OptionalLong;

/**
 * An action, and whom it is for.
 *
 * @param download the download that it concerns; for a search of wanted items, the *arr with an empty id
 * @param handoff the id of the handoff that it advances, if any
 * @param action what to send
 */
public record Step(DownloadId download, OptionalLong handoff, Action action) {}
