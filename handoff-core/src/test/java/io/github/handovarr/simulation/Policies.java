package io.github.handovarr.simulation;

import static io.github.handovarr.policy.ActionMode.REMOVE;
import static io.github.handovarr.policy.ActionMode.SKIP;
import static io.github.handovarr.policy.ActionMode.TAG_ONLY;

import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes and edits configurations as a user might. Strikes are few, so that a short history gets far. */
final class Policies {
    /** Every tag that a cleaner acts on. */
    static final List<String> TAGS = List.of("cleanup-ready", "bin", "Obsolete");

    private static final List<TrackerHandling> HANDLINGS = List.of(
            TrackerHandling.REMOVE,
            TrackerHandling.REMOVE,
            TrackerHandling.REMOVE,
            TrackerHandling.OBSOLETE_TAG,
            TrackerHandling.OBSOLETE_TAG,
            TrackerHandling.SKIP);
    private static final List<ActionMode> MODES =
            List.of(TAG_ONLY, TAG_ONLY, TAG_ONLY, TAG_ONLY, TAG_ONLY, REMOVE, REMOVE, REMOVE, REMOVE, SKIP);
    private static final List<Duration> TIMEOUTS =
            List.of(Duration.ofMinutes(15), Duration.ofMinutes(15), Duration.ofHours(12), JobPolicy.NEVER);

    private Policies() {}

    static Policy random(Dice dice) {
        Policy.Builder policy = Policy.builder()
                .privateTrackerHandling(dice.pick(HANDLINGS))
                .publicTrackerHandling(dice.percent(50) ? TrackerHandling.REMOVE : dice.pick(HANDLINGS))
                .confirmRemovalAfter(Duration.ofSeconds(dice.percent(40) ? 0 : 30))
                .maxActionsPerCycle(dice.percent(15) ? 1 : 25);
        for (Job job : Job.configurable()) {
            if (dice.percent(job.isSearch() ? 3 : job == Job.REMOVE_STALLED ? 95 : 60)) {
                policy.putJobs(job, job(job, dice));
            }
        }
        return (dice.percent(50) ? policy.manual(job(Job.MANUAL, dice)) : policy).build();
    }

    /** Changes one thing. Most often that is a setting of one of the busy jobs. */
    static Policy edited(Policy policy, List<Job> busy, Dice dice) {
        Policy.Builder edited = Policy.builder().from(policy);
        switch (dice.below(8)) {
            case 0 -> edited.privateTrackerHandling(dice.pick(HANDLINGS));
            case 1 -> edited.publicTrackerHandling(dice.pick(HANDLINGS));
            case 2 ->
                edited.ignoredDownloadClients(
                        policy.ignoredDownloadClients().isEmpty()
                                ? List.of(dice.pick(List.of("QBIT", "other", "sab")))
                                : List.of());
            default -> {
                Job job = dice.pick(busy.isEmpty() || dice.percent(20) ? Job.configurable() : busy);
                if (job == Job.MANUAL) {
                    return edited.manual(job(job, dice)).build();
                }
                Map<Job, JobPolicy> jobs = new EnumMap<>(Job.class);
                jobs.putAll(policy.jobs());
                if (jobs.remove(job) == null || dice.percent(80)) {
                    jobs.put(job, job(job, dice));
                }
                edited.jobs(jobs);
            }
        }
        return edited.build();
    }

    static String describe(Policy policy) {
        StringBuilder text = new StringBuilder("private=%s public=%s confirm=%s max_actions=%d ignored=%s"
                .formatted(
                        policy.privateTrackerHandling(),
                        policy.publicTrackerHandling(),
                        policy.confirmRemovalAfter(),
                        policy.maxActionsPerCycle(),
                        policy.ignoredDownloadClients()));
        for (JobPolicy job : Stream.concat(policy.jobs().values().stream(), Stream.of(policy.manual()))
                .toList()) {
            text.append("\n      %s: %s tag=%s strikes=%d follow_up=%s %s timeout=%s %s blocklist=%s ensure_search=%s"
                    .formatted(
                            job.job().key(),
                            job.actionMode(),
                            job.handoffTag(),
                            job.maxStrikes(),
                            job.deferredArrFollowup(),
                            job.followupTrigger(),
                            job.handoffTimeout().map(Object::toString).orElse("default"),
                            job.onTimeout(),
                            job.blocklist(),
                            job.ensureSearch()));
        }
        return text.toString();
    }

    private static JobPolicy job(Job job, Dice dice) {
        JobPolicy.Builder settings = JobPolicy.builder(job)
                .actionMode(dice.pick(MODES))
                .maxStrikes(dice.percent(75) ? 0 : 1 + dice.below(2))
                .handoffTag(TAGS.get(dice.percent(80) ? 0 : 1))
                .deferredArrFollowup(dice.percent(90))
                .followupTrigger(dice.percent(25) ? FollowupTrigger.ON_TAGGED : FollowupTrigger.ON_DOWNLOAD_REMOVED)
                .onTimeout(dice.pick(List.of(OnTimeout.values())))
                .blocklist(job.blocklistsByDefault() == dice.percent(85))
                .ensureSearch(dice.percent(35));
        if (dice.percent(40)) {
            settings.handoffTimeout(dice.pick(TIMEOUTS));
        }
        if (job == Job.REMOVE_DONE_SEEDING && dice.percent(60)) {
            settings.targetTags(dice.percent(50) ? TAGS : List.of()).addTargetCategories("done");
        }
        return settings.build();
    }
}
