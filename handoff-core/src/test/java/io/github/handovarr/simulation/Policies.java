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
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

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

    /** The settings of one job. Without options it acts at the first strike, and has the defaults otherwise. */
    record JobSetting(ActionMode mode, OnTimeout onTimeout, Set<Option> options) {
        @Override
        public String toString() {
            return mode
                    + (onTimeout == OnTimeout.WARN ? "" : " on timeout " + onTimeout)
                    + (options.isEmpty() ? "" : " " + options);
        }
    }

    /** Of two options for one setting, the later wins. */
    enum Option {
        ONE_STRIKE(14, job -> job.maxStrikes(1)),
        TWO_STRIKES(12, job -> job.maxStrikes(2)),
        TAGS_AS_BIN(20, job -> job.handoffTag("bin")),
        NO_FOLLOW_UP(10, job -> job.deferredArrFollowup(false)),
        ON_TAGGED(25, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED)),
        OPPOSITE_BLOCKLIST(15, job -> job.blocklist(!job.build().blocklist())),
        ENSURE_SEARCH(35, job -> job.ensureSearch(true)),
        TIMEOUT_15_MINUTES(25, job -> job.handoffTimeout(Duration.ofMinutes(15))),
        TIMEOUT_12_HOURS(11, job -> job.handoffTimeout(Duration.ofHours(12))),
        NO_TIMEOUT(10, job -> job.handoffTimeout(JobPolicy.NEVER)),
        REMOVES_AFTER_SEEDING(25, job -> job.removeAfterSeeding(Duration.ofMinutes(15))),
        TARGETS_A_CATEGORY(60, job -> job.addTargetCategories("done")),
        TARGETS_EVERY_TAG(35, job -> job.targetTags(TAGS));

        private final int percent;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Consumer<JobPolicy.Builder> edit;

        Option(int percent, Consumer<JobPolicy.Builder> edit) {
            this.percent = percent;
            this.edit = edit;
        }
    }

    private Policies() {}

    static Arbitrary<TrackerHandling> handlings() {
        return Arbitraries.of(HANDLINGS);
    }

    static Arbitrary<JobSetting> jobSettings() {
        return Combinators.combine(
                        Arbitraries.of(MODES),
                        Arbitraries.of(OnTimeout.class),
                        Draw.someOf(Option.class, option -> option.percent))
                .as(JobSetting::new);
    }

    /** Draws the jobs that are on. */
    static Arbitrary<Map<Job, JobSetting>> jobs() {
        Arbitrary<JobSetting> settings = jobSettings();
        return Draw.joined(Stream.of(Job.values())
                        .filter(job -> job != Job.CUSTOM)
                        .map(job -> Draw.maybe(
                                job.isSearch() ? 3 : job == Job.REMOVE_STALLED ? 95 : 60,
                                settings.map(setting -> Map.entry(job, setting))))
                        .toList())
                .map(entries -> {
                    Map<Job, JobSetting> jobs = new EnumMap<>(Job.class);
                    entries.forEach(entry -> jobs.put(entry.getKey(), entry.getValue()));
                    return jobs;
                });
    }

    static Policy of(Setting setting) {
        Policy.Builder policy = Policy.builder()
                .timer(Steps.TIMER)
                .privateTrackerHandling(setting.privateHandling())
                .publicTrackerHandling(setting.publicHandling())
                .confirmRemovalAfter(Duration.ofSeconds(setting.has(Setting.Quirk.CONFIRMS_REMOVAL_AT_ONCE) ? 0 : 30))
                .maxActionsPerCycle(setting.has(Setting.Quirk.ONE_ACTION_PER_CYCLE) ? 1 : 25);
        setting.jobs().forEach((job, settings) -> set(policy, job, settings));
        setting.overrides().forEach(entry -> policy.addOverrides(entry.build()));
        return policy.build();
    }

    /** Changes one thing. The busy jobs are those of the open handoffs. */
    static Policy edited(Policy policy, Step.Edit edit, List<Job> busy) {
        Policy.Builder edited = Policy.builder().from(policy);
        List<Job> jobs = busy.isEmpty() ? Job.configurable() : busy;
        if (edit instanceof Step.SetHandling it && it.forPrivate()) {
            edited.privateTrackerHandling(it.handling());
        } else if (edit instanceof Step.SetHandling it) {
            edited.publicTrackerHandling(it.handling());
        } else if (edit instanceof Step.ToggleIgnored it) {
            edited.ignoredDownloadClients(policy.ignoredDownloadClients().isEmpty() ? List.of(it.client()) : List.of());
        } else if (edit instanceof Step.AddOverride it) {
            edited.addOverrides(it.entry().build());
        } else if (edit instanceof Step.DropOverrides) {
            edited.overrides(List.of());
        } else if (edit instanceof Step.SetJob it) {
            set(edited, it.job(), it.setting());
        } else if (edit instanceof Step.SetBusyJob it) {
            set(edited, Cast.pick(jobs, it.handoff()), it.setting());
        } else {
            Map<Job, JobPolicy> left = new EnumMap<>(Job.class);
            left.putAll(policy.jobs());
            left.remove(
                    edit instanceof Step.DisableJob it
                            ? it.job()
                            : Cast.pick(jobs, ((Step.DisableBusyJob) edit).handoff()));
            edited.jobs(left);
        }
        return edited.build();
    }

    private static void set(Policy.Builder policy, Job job, JobSetting setting) {
        JobPolicy.Builder settings = JobPolicy.builder(job)
                .actionMode(setting.mode())
                .maxStrikes(0)
                .handoffTag(TAGS.get(0))
                .onTimeout(setting.onTimeout());
        for (Option option : setting.options()) {
            if (job == Job.REMOVE_DONE_SEEDING || option.compareTo(Option.TARGETS_A_CATEGORY) < 0) {
                option.edit.accept(settings);
            }
        }
        if (job == Job.MANUAL) {
            policy.manual(settings.build());
        } else {
            policy.putJobs(job, settings.build());
        }
    }
}
