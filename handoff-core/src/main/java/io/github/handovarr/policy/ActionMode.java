package io.github.handovarr.policy;

/** What a job does with a download that it flags: {@code action_mode}. */
public enum ActionMode {
    REMOVE,
    SKIP,
    TAG_ONLY
}
