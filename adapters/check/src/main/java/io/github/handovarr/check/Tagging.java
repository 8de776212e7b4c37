package io.github.handovarr.check;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * One set of tags with which a torrent can be handed to the cleaner.
 *
 * @param tags the tag that the cleaner acts on, and then the privacy tag if there is one
 * @param privacy whether it is for public or for private torrents
 * @param jobs the jobs that apply these tags; none if only a person does
 */
public record Tagging(List<String> tags, Privacy privacy, List<JobPolicy> jobs) {
    /** Returns every set of tags that a torrent can get under this policy. */
    public static List<Tagging> of(Policy policy) {
        List<Tagging> taggings = new ArrayList<>();
        for (Privacy privacy : List.of(Privacy.PUBLIC, Privacy.PRIVATE)) {
            Map<List<String>, List<JobPolicy>> jobsByTags = new LinkedHashMap<>();
            Job.configurable().stream()
                    .filter(job -> !job.isSearch())
                    .flatMap(job -> policy.job(job).stream())
                    .forEach(job -> jobsByTags
                            .computeIfAbsent(policy.resolve(job, privacy).tags(), tags -> new ArrayList<>())
                            .add(job));
            for (String tag : policy.handoffTags()) {
                JobPolicy request = JobPolicy.builder(Job.MANUAL)
                        .actionMode(ActionMode.TAG_ONLY)
                        .handoffTag(tag)
                        .build();
                jobsByTags.putIfAbsent(policy.resolve(request, privacy).tags(), List.of());
                // A tag that a person adds has no privacy tag beside it until the next cycle, so count it as private.
                if (privacy == Privacy.PRIVATE) {
                    jobsByTags.putIfAbsent(List.of(tag), List.of());
                }
            }
            jobsByTags.remove(List.<String>of());
            jobsByTags.forEach((tags, jobs) -> taggings.add(new Tagging(tags, privacy, List.copyOf(jobs))));
        }
        return taggings;
    }

    /** Returns the handoff tags that jobs apply, among the taggings that pass this test. */
    public static List<String> jobTags(Policy policy, Predicate<Tagging> test) {
        return of(policy).stream()
                .filter(test.and(tagging -> !tagging.byHand()))
                .map(Tagging::tag)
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

    /** Returns whether {@code remove_done_seeding} deletes these torrents, once they stop at their share limit. */
    public boolean cleanedByHandovarr(Policy policy) {
        return policy.job(Job.REMOVE_DONE_SEEDING)
                .filter(job -> policy.resolve(job, privacy).kind() == ResolvedAction.Kind.REMOVE)
                .filter(job -> !Collections.disjoint(policy.targetTags(job), tags))
                .isPresent();
    }
}
