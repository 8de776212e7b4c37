package io.github.handovarr.runner.check;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One way in which a policy hands torrents to the cleaner.
 *
 * @param tags the tag that the cleaner acts on, and then the private tag if there is one
 * @param privacy whether it is for public or for private torrents
 * @param jobs the jobs that tag so
 */
public record Tagging(List<String> tags, Privacy privacy, List<JobPolicy> jobs) {
    /** Returns every way in which this policy can tag, in the jobs' order of precedence. */
    public static List<Tagging> of(Policy policy) {
        List<Tagging> taggings = new ArrayList<>();
        for (Privacy privacy : List.of(Privacy.PUBLIC, Privacy.PRIVATE)) {
            Map<List<String>, List<JobPolicy>> jobsByTags = Arrays.stream(Job.values())
                    .filter(job -> !job.isSearch())
                    .flatMap(job -> policy.job(job).stream())
                    .collect(Collectors.groupingBy(
                            job -> policy.resolve(job, privacy).tags(), LinkedHashMap::new, Collectors.toList()));
            jobsByTags.remove(List.<String>of());
            jobsByTags.forEach((tags, jobs) -> taggings.add(new Tagging(tags, privacy, List.copyOf(jobs))));
        }
        return taggings;
    }

    /** Returns the tag that the cleaner acts on. */
    public String tag() {
        return tags.get(0);
    }

    /** Returns whether {@code remove_done_seeding} deletes these torrents, once they stop at their share limit. */
    public boolean cleanedByHandovarr(Policy policy) {
        return policy.job(Job.REMOVE_DONE_SEEDING)
                .filter(job -> policy.resolve(job, privacy).kind() == ResolvedAction.Kind.REMOVE)
                .filter(job -> !Collections.disjoint(policy.targetTags(job), tags))
                .isPresent();
    }
}
