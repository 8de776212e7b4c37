package io.github.handovarr.reconcile;

import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;

/** The table of jobs that judge downloads, each with the guard that can hold its strikes. */
final class Rules {
    private record Row(Rule rule, BiFunction<Pass, Listed, Optional<Hold>> guard) {
        Row(Rule rule) {
            this(rule, (pass, listed) -> Optional.empty());
        }
    }

    private static final BiFunction<Pass, Listed, Optional<Hold>> LINE = Line::doubt;

    private static final Map<Job, Row> TABLE = new EnumMap<>(Map.ofEntries(
            Map.entry(Job.REMOVE_BAD_FILES, new Row(new BadFilesRule())),
            Map.entry(Job.REMOVE_FAILED_IMPORTS, new Row(new FailedImportsRule())),
            Map.entry(Job.REMOVE_FAILED_DOWNLOADS, new Row(new FailedDownloadsRule())),
            Map.entry(Job.REMOVE_METADATA_MISSING, new Row(new MetadataMissingRule(), LINE)),
            Map.entry(
                    Job.REMOVE_MISSING_FILES,
                    new Row(
                            new MissingFilesRule(),
                            (pass, listed) -> listed.client().lostDisk(listed.torrent()))),
            Map.entry(Job.REMOVE_ORPHANS, new Row(new OrphansRule())),
            Map.entry(Job.REMOVE_SLOW, new Row(new SlowRule(), LINE)),
            Map.entry(Job.REMOVE_STALLED, new Row(new StalledRule(), LINE)),
            Map.entry(Job.REMOVE_UNMONITORED, new Row(new UnmonitoredRule())),
            Map.entry(Job.REMOVE_DONE_SEEDING, new Row(new DoneSeedingRule())),
            Map.entry(Job.MANUAL, new Row((pass, download, job) -> Adoption.ASKED))));

    private Rules() {}

    /** Returns the jobs that are on and look at this download, in order of precedence. */
    static List<JobPolicy> jobsFor(Policy policy, Download download) {
        List<JobPolicy> jobs = new ArrayList<>();
        boolean queued = download.id().service().type().isArr();
        boolean known = download.parentId().isPresent();
        for (Job job : TABLE.keySet()) {
            // What the *arr does not know may have been added by hand: only the job made for that may judge it.
            boolean looks = job == Job.REMOVE_DONE_SEEDING ? !queued : queued && (known || job == Job.REMOVE_ORPHANS);
            if (looks && job != Job.MANUAL) {
                policy.job(job).ifPresent(jobs::add);
            }
        }
        return jobs;
    }

    /** Returns the rule's own answer, for a caller that will not strike or act on a match. */
    static Verdict unguarded(Pass pass, Download download, JobPolicy job) {
        return row(job).rule().judge(pass, download, job);
    }

    static Verdict judge(Pass pass, Download download, JobPolicy job) {
        return guarded(pass, download, job, unguarded(pass, download, job), false);
    }

    static Verdict confirm(Pass pass, Download download, JobPolicy job) {
        return guarded(pass, download, job, row(job).rule().confirm(pass, download, job), true);
    }

    private static Row row(JobPolicy job) {
        return Objects.requireNonNull(TABLE.get(job.job()));
    }

    private static Verdict guarded(Pass pass, Download download, JobPolicy job, Verdict answer, boolean fresh) {
        Verdict verdict = answer.matches() ? Origins.check(pass, download, job, answer, fresh) : answer;
        // With its strikes complete there is none to guard, and the guard's request can wait for the write.
        boolean struckOut = !fresh && row(job).guard() == LINE && download.strikes(job.job()) > job.maxStrikes();
        return verdict.matches() && download.handsOff().isEmpty() && !struckOut
                ? download.listed()
                        .flatMap(listed -> row(job).guard().apply(pass, listed))
                        .map(Verdict::held)
                        .orElse(verdict)
                : verdict;
    }
}
