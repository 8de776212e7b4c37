package io.github.handovarr.internal.job;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request.Wish;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;

/** The settings of a handoff that a person asked for. */
public final class ManualJobSettings {
    private ManualJobSettings() {}

    /** Returns the settings that carry out a wish for a replacement. */
    public static JobPolicy settings(JobPolicy defaults, Wish wish, Privacy privacy, boolean usenet) {
        return wish.handoffTag()
                .map(tag -> tagged(defaults, tag))
                .orElseGet(() -> requested(defaults, privacy, usenet));
    }

    /** Returns the cause that users see for a handoff which this wish began. */
    public static String cause(Wish wish) {
        return wish.replacesAtOnce() ? Reason.REQUESTED.text() : "someone put the handoff tag on";
    }

    /** For a handoff tag that a person put on: it asks the cleaner, whatever {@code action_mode} says. */
    private static JobPolicy tagged(JobPolicy defaults, String tag) {
        return new JobPolicy.Builder()
                .from(defaults)
                .actionMode(ActionMode.TAG_ONLY)
                .handoffTag(tag)
                .build();
    }

    /** For {@code replace}: it blocklists and searches at once. A private torrent seeds on, and usenet has no tags. */
    private static JobPolicy requested(JobPolicy defaults, Privacy privacy, boolean usenet) {
        ActionMode mode = defaults.actionMode();
        if (mode != ActionMode.SKIP && (usenet || privacy == Privacy.PRIVATE)) {
            mode = usenet ? ActionMode.REMOVE : ActionMode.TAG_ONLY;
        }
        return new JobPolicy.Builder()
                .from(defaults)
                .job(Job.MANUAL)
                .actionMode(mode)
                .blocklist(true)
                .deferredArrFollowup(true)
                .followupTrigger(FollowupTrigger.ON_TAGGED)
                .ensureSearch(true)
                .build();
    }
}
