package io.github.handovarr.policy;

import io.github.handovarr.model.Privacy;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Settings for just some downloads. They win over a job's own, and a later override wins over an earlier one.
 *
 * @param when which downloads
 * @param settings sets the keys that differ, on a builder that holds the job's settings so far
 */
public record PolicyOverride(Condition when, UnaryOperator<JobPolicy.Builder> settings) {
    /** Refuses one that could have a private torrent removed without naming its tracker. */
    public PolicyOverride {
        boolean removes = settings.apply(JobPolicy.builder(Job.MANUAL))
                .build()
                .trackerHandling()
                .equals(Optional.of(TrackerHandling.REMOVE));
        Checks.that(
                !removes || !when.trackers().isEmpty() || when.privacies().equals(List.of(Privacy.PUBLIC)),
                "tracker_handling: remove needs a tracker, or privacy: public, in its when: without one it could remove any private torrent");
    }

    JobPolicy applyTo(JobPolicy job) {
        return settings.apply(new JobPolicy.Builder().from(job))
                .job(job.job())
                .addOverrides(when.text())
                .build();
    }
}
