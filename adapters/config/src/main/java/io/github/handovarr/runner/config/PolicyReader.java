package io.github.handovarr.runner.config;

import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Builds the core's policy from {@code general}, {@code job_defaults} and {@code jobs}. */
final class PolicyReader {
    private final Values general;
    private final Values defaults;
    private final Values jobs;
    private final Set<Place> blamed = new HashSet<>();

    PolicyReader(Values general, Values defaults, Values jobs) {
        this.general = general;
        this.defaults = defaults;
        this.jobs = jobs;
    }

    Policy policy() {
        Policy.Builder builder = Policy.builder();
        general.get(Keys.TIMER).ifPresent(builder::timer);
        general.get(Keys.PRIVATE_HANDLING).ifPresent(builder::privateTrackerHandling);
        general.get(Keys.PUBLIC_HANDLING).ifPresent(builder::publicTrackerHandling);
        general.get(Keys.OBSOLETE_TAG).ifPresent(builder::obsoleteTag);
        general.get(Keys.PROTECTED_TAG).ifPresent(builder::protectedTag);
        general.get(Keys.IGNORED_CLIENTS).ifPresent(builder::ignoredDownloadClients);
        general.get(Keys.DEBRID_CLIENTS).ifPresent(builder::debridClients);
        general.get(Keys.CONFIRM_REMOVAL_AFTER).ifPresent(builder::confirmRemovalAfter);
        general.get(Keys.MAX_ACTIONS).ifPresent(builder::maxActionsPerCycle);
        general.get(Keys.HARDLINKS).ifPresent(builder::crossSeedsAreHardlinks);
        builder.manual(manual());
        Policy policy = Policy.builder().build();
        try {
            policy = builder.build();
        } catch (IllegalArgumentException e) {
            general.error(Keys.PROTECTED_TAG, String.valueOf(e.getMessage()));
        }
        for (var job : Keys.JOB_SWITCHES.entrySet()) {
            Optional<Values> own = ifOn(job.getValue());
            if (own.isPresent()) {
                policy = with(policy, job.getKey(), job.getValue(), own.get());
            }
        }
        return policy;
    }

    boolean detectDeletions() {
        if (!jobs.has(Keys.DETECT_DELETIONS)) {
            return general.get(Keys.GENERAL_DETECT_DELETIONS).orElse(false);
        }
        Optional<Values> own = ifOn(Keys.DETECT_DELETIONS);
        own.ifPresent(values -> Keys.JOB_KEYS.forEach(key -> misplaced(key, values, false)));
        return own.isPresent();
    }

    /** A person's request has no key under {@code jobs}, and no strikes, so it takes only the defaults. */
    private JobPolicy manual() {
        JobPolicy.Builder settings = JobPolicy.builder(Job.MANUAL);
        Keys.JOB_KEYS.stream()
                .filter(key -> key.isUsedBy(Job.MANUAL))
                .forEach(key -> set(key, Job.MANUAL, defaults, settings));
        return settings.build();
    }

    /** A job is on when its key is empty, true, or a map without {@code enabled: false}. */
    private Optional<Values> ifOn(Key<Node> job) {
        return jobs.get(job).flatMap(node -> {
            if (node instanceof Node.Mapping || node instanceof Node.Empty) {
                return Optional.of(jobs.map(job, Section.JOB))
                        .filter(own -> own.get(Keys.ENABLED).orElse(true));
            }
            try {
                return Kinds.BOOLEAN.read(node) ? Optional.of(jobs.nothing(job, Section.JOB)) : Optional.empty();
            } catch (BadValue e) {
                jobs.error(job, e.problem() + ", or a map of the job's keys, such as 'action_mode: tag_only'");
                return Optional.empty();
            }
        });
    }

    /** Jobs are added one by one, so that what the core refuses can be traced to a line. */
    private Policy with(Policy policy, Job job, Key<Node> jobKey, Values own) {
        JobPolicy.Builder settings = JobPolicy.builder(job);
        for (JobKey<?> key : Keys.JOB_KEYS) {
            if (key.appliesTo().test(job)) {
                set(key, job, own, settings);
            } else {
                misplaced(key, own, !job.isSearch());
            }
        }
        try {
            return Policy.builder().from(policy).putJobs(job, settings.build()).build();
        } catch (IllegalArgumentException e) {
            refused(String.valueOf(e.getMessage()), jobKey, own);
            return policy;
        }
    }

    private <T> void set(JobKey<T> key, Job job, Values own, JobPolicy.Builder settings) {
        boolean inherits = !key.equals(Keys.MAX_STRIKES) || job.takesDefaultMaxStrikes();
        own.get(key.key())
                .or(() -> inherits ? defaults.get(key.key()) : Optional.empty())
                .ifPresent(value -> key.setter().accept(settings, value));
    }

    /**
     * Reports a key that this job does not use. Another job's list or threshold is an error on a job that removes, since
     * the user may think that it limits what is removed. Any other such key is harmless, and gets a notice.
     */
    private static void misplaced(JobKey<?> key, Values own, boolean removes) {
        if (!own.has(key.key())) {
            return;
        }
        List<Job> takers = key.jobs();
        if (removes && takers.size() == 1 && !key.key().kind().equals(Kinds.BOOLEAN)) {
            own.error(key.key(), "only " + takers.get(0).key() + " takes this key. It would not limit this job");
        } else {
            own.notice(key.key(), "has no effect on this job");
        }
    }

    /**
     * Each value is valid by now, so the core can only have refused tags that clash. The error goes to the first such
     * tag that the user set, and only once, however many jobs it affects.
     */
    private void refused(String problem, Key<Node> job, Values own) {
        Key<String> handoffTag = Keys.HANDOFF_TAG.key();
        List<Map.Entry<Values, Key<?>>> suspects = List.of(
                Map.entry(general, Keys.PROTECTED_TAG),
                Map.entry(own, handoffTag),
                Map.entry(defaults, handoffTag),
                Map.entry(general, Keys.OBSOLETE_TAG));
        Map.Entry<Values, Key<?>> culprit = suspects.stream()
                .filter(suspect -> suspect.getKey().has(suspect.getValue()))
                .findFirst()
                .orElse(Map.entry(jobs, job));
        if (blamed.add(culprit.getKey().place(culprit.getValue()))) {
            culprit.getKey().error(culprit.getValue(), problem);
        }
    }
}
