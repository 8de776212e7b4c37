package io.github.handovarr.simulation;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.PolicyOverride;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Draws overrides, and works out which of them hold from the world's truth, without the core's own resolution. */
final class Overrides {
    /** One override. */
    record Entry(When when, Effect effect) {
        /** Returns whether a configuration may have it. */
        boolean isValid() {
            return effect != Effect.HANDLING_REMOVE
                    || EnumSet.of(When.PUBLIC, When.PRIVATE_TRACKER, When.PUBLIC_TRACKER)
                            .contains(when);
        }

        PolicyOverride build() {
            return new PolicyOverride(when.condition(), effect::apply);
        }
    }

    enum When {
        PRIVATE,
        PUBLIC,
        PRIVATE_TRACKER,
        PUBLIC_TRACKER,
        RADARR,
        STALLED_JOB,
        CATEGORY_DONE,
        TAG_MINE,
        PRIVATE_AND_FINISHED;

        Condition condition() {
            Condition.Builder when = Condition.builder();
            return (switch (this) {
                        case PRIVATE -> when.addPrivacies(Privacy.PRIVATE);
                        case PUBLIC -> when.addPrivacies(Privacy.PUBLIC);
                        case PRIVATE_TRACKER -> when.addTrackers("private.test");
                        case PUBLIC_TRACKER -> when.addTrackers("public.test");
                        case RADARR -> when.addInstances("radarr");
                        case STALLED_JOB -> when.addJobs(Job.REMOVE_STALLED);
                        case CATEGORY_DONE -> when.addCategories("done");
                        case TAG_MINE -> when.addTags("mine");
                        case PRIVATE_AND_FINISHED ->
                            when.addPrivacies(Privacy.PRIVATE).progressAbove(99.999);
                    })
                    .build();
        }

        boolean holds(Job job, Download download, FakeArr arr, boolean isPrivate) {
            boolean torrent = !download.client().isUsenet();
            return switch (this) {
                case PRIVATE -> torrent && isPrivate;
                case PUBLIC -> torrent && !isPrivate;
                case PRIVATE_TRACKER -> torrent && download.isPrivate();
                case PUBLIC_TRACKER -> torrent && !download.isPrivate() && download.hasTracker();
                case RADARR -> arr != null && arr.service().type() == ServiceType.RADARR;
                case STALLED_JOB -> job == Job.REMOVE_STALLED;
                case CATEGORY_DONE -> torrent && download.category().equals("done");
                case TAG_MINE -> torrent && download.tags().contains("mine");
                case PRIVATE_AND_FINISHED -> torrent && isPrivate && download.isComplete();
            };
        }
    }

    enum Effect {
        SKIP,
        TAG_ONLY,
        REMOVE,
        HANDLING_REMOVE,
        HANDLING_TAG,
        HANDLING_SKIP,
        TWO_STRIKES,
        NO_BLOCKLIST,
        ON_TAGGED,
        TAGS_AS_BIN,
        SEEDS_15_MINUTES,
        SEEDS_2_DAYS;

        JobPolicy.Builder apply(JobPolicy.Builder job) {
            return switch (this) {
                case SKIP -> job.actionMode(ActionMode.SKIP);
                case TAG_ONLY -> job.actionMode(ActionMode.TAG_ONLY);
                case REMOVE -> job.actionMode(ActionMode.REMOVE);
                case HANDLING_REMOVE -> job.trackerHandling(TrackerHandling.REMOVE);
                case HANDLING_TAG -> job.trackerHandling(TrackerHandling.OBSOLETE_TAG);
                case HANDLING_SKIP -> job.trackerHandling(TrackerHandling.SKIP);
                case TWO_STRIKES -> job.maxStrikes(2);
                case NO_BLOCKLIST -> job.blocklist(false);
                case ON_TAGGED -> job.followupTrigger(FollowupTrigger.ON_TAGGED);
                case TAGS_AS_BIN -> job.handoffTag("bin");
                case SEEDS_15_MINUTES -> job.removeAfterSeeding(Duration.ofMinutes(15));
                case SEEDS_2_DAYS -> job.removeAfterSeeding(Duration.ofDays(2));
            };
        }
    }

    private static final Map<Condition, When> WHENS =
            Stream.of(When.values()).collect(Collectors.toMap(When::condition, when -> when));

    private Overrides() {}

    static Arbitrary<Entry> entries() {
        return Arbitraries.of(Stream.of(When.values())
                .flatMap(when -> Stream.of(Effect.values()).map(effect -> new Entry(when, effect)))
                .filter(Entry::isValid)
                .toList());
    }

    /** Returns the conditions that hold, in words and in order. */
    static List<String> holding(Policy policy, Job job, Download download, FakeArr arr, boolean isPrivate) {
        return policy.overrides().stream()
                .map(PolicyOverride::when)
                .filter(when -> WHENS.get(when).holds(job, download, arr, isPrivate))
                .map(Condition::text)
                .toList();
    }

    /** Returns a job's settings under these conditions. A job that is off skips everything. */
    static JobPolicy settings(Policy policy, Job job, List<String> conditions) {
        JobPolicy own = policy.job(job).orElse(null);
        if (own == null) {
            return JobPolicy.builder(job).actionMode(ActionMode.SKIP).build();
        } else if (conditions.isEmpty()) {
            return own;
        }
        JobPolicy.Builder settings = JobPolicy.builder(job).from(own);
        for (PolicyOverride override : policy.overrides()) {
            if (conditions.contains(override.when().text())) {
                settings = override.settings().apply(settings);
            }
        }
        return settings.build();
    }
}
