package io.github.handovarr.check;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.PolicyOverride;
import io.github.handovarr.policy.ResolvedAction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One set of tags with which a torrent can be handed to the cleaner.
 *
 * @param policy the policy that applies them
 * @param tags the tag that the cleaner acts on, and then the privacy tag if there is one
 * @param privacy whether it is for public or for private torrents
 * @param jobs the settings, under any override, with which a job applies these tags; none if only a person does
 */
public record HandoffTags(Policy policy, List<String> tags, Privacy privacy, List<JobPolicy> jobs) {
    /** The remedy for two cleaners on one tag. */
    public static final String ONE_CLEANER =
            "take one of the two out, or, beside remove_after_seeding, set action_mode:"
                    + " tag_only and a handoff_tag that the other does not act on";

    static final List<Privacy> PRIVACIES = List.of(Privacy.PUBLIC, Privacy.PRIVATE);

    /** Returns every set of tags that a torrent can get under this policy. */
    public static List<HandoffTags> of(Policy policy) {
        List<HandoffTags> all = new ArrayList<>();
        for (Privacy privacy : PRIVACIES) {
            Map<List<String>, List<JobPolicy>> jobsByTags = removeJobs(policy, privacy)
                    .collect(Collectors.groupingBy(
                            job -> policy.resolve(job, privacy).tags(), LinkedHashMap::new, Collectors.toList()));
            for (String tag : policy.handoffTags()) {
                for (JobPolicy manual : policy.variants(policy.manual(), privacy)) {
                    JobPolicy request = JobPolicy.builder(Job.MANUAL)
                            .from(manual)
                            .actionMode(ActionMode.TAG_ONLY)
                            .handoffTag(tag)
                            .build();
                    jobsByTags.putIfAbsent(policy.resolve(request, privacy).tags(), List.of());
                }
                // A tag that a person adds has no privacy tag beside it until the next cycle, so count it as private.
                if (privacy == Privacy.PRIVATE) {
                    jobsByTags.putIfAbsent(List.of(tag), List.of());
                }
            }
            jobsByTags.remove(List.<String>of());
            jobsByTags.forEach((tags, jobs) -> all.add(new HandoffTags(policy, tags, privacy, List.copyOf(jobs))));
        }
        return all;
    }

    /** Returns the settings that the remove jobs can have for a torrent of this privacy. */
    static Stream<JobPolicy> removeJobs(Policy policy, Privacy privacy) {
        return Job.configurable().stream()
                .filter(job -> !job.isSearch())
                .flatMap(job -> policy.job(job).stream())
                .flatMap(job -> policy.variants(job, privacy).stream());
    }

    /** Returns these settings as they are and under each override, for the keys that {@link Policy#variants} does not tell apart. */
    static Stream<JobPolicy> underEachOverride(Policy policy, JobPolicy job, Privacy privacy) {
        return Stream.concat(
                Stream.of(job),
                policy.overrides().stream()
                        .map(PolicyOverride::when)
                        .filter(when -> when.covers(job.job()) && !when.asksOnlyJobAndPrivacy())
                        .filter(when ->
                                when.privacies().isEmpty() || when.privacies().contains(privacy))
                        .map(Condition::text)
                        .map(when -> policy.forDownload(job, List.of(when))));
    }

    /** Returns the handoff tags that jobs apply, among the sets that pass this test. */
    public static List<String> jobTags(Policy policy, Predicate<HandoffTags> test) {
        return of(policy).stream()
                .filter(test.and(handoff -> !handoff.byHand()))
                .map(HandoffTags::tag)
                .distinct()
                .toList();
    }

    /** Returns the tag that the cleaner acts on. */
    public String tag() {
        return tags.get(0);
    }

    /** Returns whether only a person, and no job, applies these tags. */
    public boolean byHand() {
        return jobs.isEmpty();
    }

    /** Returns whether the torrent may owe seeding time. */
    public boolean isPrivate() {
        return privacy == Privacy.PRIVATE;
    }

    /** Returns whether Handovarr is itself the cleaner of all these torrents, so that they need no other. */
    public boolean cleanedByHandovarr() {
        return allRemovedAfterSeeding()
                || (someRemovedAtShareLimit() && !doneSeeding().contains(false));
    }

    /** Returns whether {@code remove_done_seeding} can delete one of these torrents, once it stops at its share limit. */
    public boolean someRemovedAtShareLimit() {
        return doneSeeding().contains(true);
    }

    /** Returns whether each of these torrents has a {@code remove_after_seeding}. */
    public boolean allRemovedAfterSeeding() {
        return isPrivate()
                && settings().allMatch(job -> job.removeAfterSeeding().isPresent());
    }

    /** Returns the shortest {@code remove_after_seeding} that one of these torrents can have. */
    public Optional<Duration> removeAfterSeeding() {
        return settings()
                .filter(job -> isPrivate())
                .flatMap(job -> job.removeAfterSeeding().stream())
                .min(Duration::compareTo);
    }

    private Stream<JobPolicy> settings() {
        if (!byHand()) {
            return jobs.stream();
        }
        // A person's request takes the settings that name its tag, or else any.
        List<JobPolicy> all = policy.variants(policy.manual(), privacy);
        List<JobPolicy> own =
                all.stream().filter(job -> job.handoffTag().equals(tag())).toList();
        return (own.isEmpty() ? all : own).stream();
    }

    /** Returns, for each of the settings that {@code remove_done_seeding} can have, whether it deletes these torrents. */
    private List<Boolean> doneSeeding() {
        return removeJobs(policy, privacy)
                .filter(job -> job.job() == Job.REMOVE_DONE_SEEDING)
                .flatMap(job -> underEachOverride(policy, job, privacy))
                .map(job -> policy.resolve(job, privacy).kind() == ResolvedAction.Kind.REMOVE
                        && !Collections.disjoint(policy.targetTags(job), tags))
                .toList();
    }
}
