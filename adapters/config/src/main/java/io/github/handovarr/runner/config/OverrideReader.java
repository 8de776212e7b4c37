package io.github.handovarr.runner.config;

import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.PolicyOverride;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads {@code overrides}. */
final class OverrideReader {
    private static final List<JobKey<?>> KEYS = Stream.concat(Keys.JOB_KEYS.stream(), Stream.of(Keys.TRACKER_HANDLING))
            .toList();

    private record Setting<T>(JobKey<T> key, T value) {
        static <T> Optional<Setting<T>> read(JobKey<T> key, Values entry) {
            return entry.get(key.key()).map(value -> new Setting<>(key, value));
        }

        void applyTo(JobPolicy.Builder job) {
            key.setter().accept(job, value);
        }

        @Override
        public String toString() {
            return key.key().name() + ": " + value;
        }
    }

    /** A record rather than a lambda, so that two readings of one config are equal. */
    private record Settings(List<Setting<?>> all) implements UnaryOperator<JobPolicy.Builder> {
        @Override
        public JobPolicy.Builder apply(JobPolicy.Builder job) {
            all.forEach(setting -> setting.applyTo(job));
            return job;
        }
    }

    private OverrideReader() {}

    /** Returns the policy with these overrides. They are added one by one, so that what the core refuses has a line. */
    static Policy addAll(Policy jobs, List<Values> entries, List<ArrConfig> arrs) {
        Policy policy = jobs;
        for (Values entry : entries) {
            Optional<Condition> when = condition(entry, arrs);
            Key<?> suspect = Keys.TRACKER_HANDLING.key();
            try {
                if (when.isPresent()) {
                    var override = new PolicyOverride(when.get(), settings(entry, when.get(), policy));
                    suspect = entry.has(Keys.HANDOFF_TAG.key()) ? Keys.HANDOFF_TAG.key() : Keys.WHEN;
                    policy =
                            Policy.builder().from(policy).addOverrides(override).build();
                }
            } catch (IllegalArgumentException e) {
                entry.error(suspect, String.valueOf(e.getMessage()).replaceFirst("^tracker_handling: ", ""));
            }
        }
        return policy;
    }

    private static Settings settings(Values entry, Condition when, Policy policy) {
        List<Setting<?>> settings = new ArrayList<>();
        KEYS.forEach(key -> Setting.read(key, entry).ifPresent(settings::add));
        if (settings.isEmpty()) {
            entry.notice(Keys.WHEN, "has no key beside it, so this override changes nothing");
        }
        // A search is about no download, so only a condition on the job or the instance can hold for it.
        boolean reachesSearches = Keys.in(Section.WHEN).stream()
                .filter(entry.map(Keys.WHEN, Section.WHEN)::has)
                .allMatch(Set.of(Keys.WHEN_JOB, Keys.WHEN_INSTANCE)::contains);
        List<Job> jobs = Stream.concat(policy.jobs().keySet().stream(), Stream.of(Job.MANUAL))
                .filter(job -> when.covers(job) && (reachesSearches || !job.isSearch()))
                .toList();
        settings.stream()
                .map(Setting::key)
                .filter(key -> jobs.stream().noneMatch(key::isUsedBy))
                .forEach(key -> entry.notice(
                        key.key(), "has no effect: no job that is on, and that this when can hold for, uses it"));
        return new Settings(settings);
    }

    private static Optional<Condition> condition(Values entry, List<ArrConfig> arrs) {
        Values when = entry.map(Keys.WHEN, Section.WHEN);
        List<String> known = arrs.stream()
                .flatMap(arr -> Stream.of(arr.type().name().toLowerCase(Locale.ROOT), arr.name()))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        List<String> instances = when.get(Keys.WHEN_INSTANCE).orElse(List.of());
        if (!instances.stream().allMatch(name -> known.stream().anyMatch(name::equalsIgnoreCase))) {
            when.error(
                    Keys.WHEN_INSTANCE,
                    "must be the type or the name of an *arr under instances"
                            + (known.isEmpty() ? "" : ": " + String.join(", ", known)));
        }
        if (when.get(Keys.PROGRESS_ABOVE).orElse(0.0)
                >= when.get(Keys.PROGRESS_BELOW).orElse(100.0)) {
            neverHolds(when, Keys.PROGRESS_ABOVE, Keys.PROGRESS_BELOW);
        }
        if (when.get(Keys.SIZE_ABOVE).orElse(0L) >= when.get(Keys.SIZE_BELOW).orElse(Long.MAX_VALUE)) {
            neverHolds(when, Keys.SIZE_ABOVE, Keys.SIZE_BELOW);
        }
        if (when.isFaulty() || (entry.isFaulty() && !entry.has(Keys.WHEN))) {
            return Optional.empty();
        }
        if (Keys.in(Section.WHEN).stream().noneMatch(when::has)) {
            entry.error(
                    Keys.WHEN,
                    "is missing or empty: give a condition, or put this entry's keys in job_defaults."
                            + " Only the first line of an entry begins with a dash");
            return Optional.empty();
        }
        Condition.Builder condition = Condition.builder().instances(instances);
        when.get(Keys.WHEN_JOB).ifPresent(condition::jobs);
        when.get(Keys.WHEN_CLIENT).ifPresent(condition::clients);
        when.get(Keys.WHEN_PROTOCOL).ifPresent(condition::protocols);
        when.get(Keys.WHEN_CATEGORY).ifPresent(condition::categories);
        when.get(Keys.WHEN_TAG).ifPresent(condition::tags);
        when.get(Keys.WHEN_TRACKER).ifPresent(condition::trackers);
        when.get(Keys.WHEN_PRIVACY).ifPresent(condition::privacies);
        when.get(Keys.PROGRESS_ABOVE).ifPresent(condition::progressAbove);
        when.get(Keys.PROGRESS_BELOW).ifPresent(condition::progressBelow);
        when.get(Keys.SIZE_ABOVE).ifPresent(condition::sizeAbove);
        when.get(Keys.SIZE_BELOW).ifPresent(condition::sizeBelow);
        return Optional.of(condition.build());
    }

    private static void neverHolds(Values when, Key<?> above, Key<?> below) {
        when.error(
                when.has(above) ? above : below,
                when.has(above) && when.has(below)
                        ? "must be less than " + below.name()
                                + ", since both must hold. For either one, write two overrides"
                        : "can hold for no download");
    }
}
