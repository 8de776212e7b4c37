package io.github.handovarr.runner.config;

import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * A key that stands in {@code job_defaults} or under a job.
 *
 * @param key its row in the table
 * @param appliesTo the jobs on which it has an effect
 * @param setter puts its value in a job's policy
 */
record JobKey<T>(Key<T> key, Predicate<Job> appliesTo, BiConsumer<JobPolicy.Builder, T> setter) {
    /** Returns whether it affects this job. The manual job, which is a person's request, counts no strikes. */
    boolean isUsedBy(Job job) {
        return appliesTo.test(job) && !(job == Job.MANUAL && (equals(Keys.MAX_STRIKES) || equals(Keys.PATIENCE)));
    }

    List<Job> jobs() {
        return Job.configurable().stream().filter(appliesTo).toList();
    }
}
