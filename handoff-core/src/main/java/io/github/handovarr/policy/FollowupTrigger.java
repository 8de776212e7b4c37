package io.github.handovarr.policy;

/** When the *arr is told: {@code followup_trigger}. */
public enum FollowupTrigger {
    ON_DOWNLOAD_REMOVED,
    ON_TAGGED
}
