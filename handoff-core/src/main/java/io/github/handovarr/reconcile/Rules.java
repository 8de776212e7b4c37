package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The table of jobs that judge downloads, each with the guard that can hold its strikes. */
final class Rules {
    private record Row(Rule rule, Function<Client, Optional<Hold>> guard) {}

    private static final Map<Job, Row> TABLE = new EnumMap<>(Map.of(
            Job.REMOVE_BAD_FILES, new Row(new BadFilesRule(), Rules::unguarded),
            Job.REMOVE_FAILED_IMPORTS, new Row(new FailedImportsRule(), Rules::unguarded),
            Job.REMOVE_FAILED_DOWNLOADS, new Row(new FailedDownloadsRule(), Rules::unguarded),
            Job.REMOVE_METADATA_MISSING, new Row(new MetadataMissingRule(), Line::down),
            Job.REMOVE_MISSING_FILES, new Row(new MissingFilesRule(), Rules::mostlyBroken),
            Job.REMOVE_ORPHANS, new Row(new OrphansRule(), Rules::unguarded),
            Job.REMOVE_SLOW, new Row(new SlowRule(), Line::down),
            Job.REMOVE_STALLED, new Row(new StalledRule(), Line::down),
            Job.REMOVE_UNMONITORED, new Row(new UnmonitoredRule(), Rules::unguarded),
            Job.REMOVE_DONE_SEEDING, new Row(new DoneSeedingRule(), Rules::unguarded)));

    private Rules() {}

    /** Returns the jobs that are on and look at this download, in order of precedence. */
    static List<JobPolicy> jobsFor(Policy policy, Download download) {
        List<JobPolicy> jobs = new ArrayList<>();
        boolean queued = download.id().service().type().isArr();
        boolean known = download.parentId().isPresent();
        for (Job job : TABLE.keySet()) {
            // What the *arr does not know may have been added by hand: only the job made for that may judge it.
            boolean looks = job == Job.REMOVE_DONE_SEEDING ? !queued : queued && (known || job == Job.REMOVE_ORPHANS);
            if (looks) {
                policy.job(job).ifPresent(jobs::add);
            }
        }
        return jobs;
    }

    static Verdict judge(Pass pass, Download download, JobPolicy job) {
        Row row = row(job);
        return guarded(row, download, row.rule().judge(pass, download, job));
    }

    static Verdict confirm(Pass pass, Download download, JobPolicy job) {
        Row row = row(job);
        return guarded(row, download, row.rule().confirm(pass, download, job));
    }

    private static Row row(JobPolicy job) {
        return Objects.requireNonNull(TABLE.get(job.job()));
    }

    private static Verdict guarded(Row row, Download download, Verdict verdict) {
        return verdict.matches()
                ? download.listed()
                        .flatMap(listed -> row.guard().apply(listed.client()))
                        .map(Verdict::held)
                        .orElse(verdict)
                : verdict;
    }

    // The parameter makes it fit the table's column.
    @SuppressWarnings("UnusedVariable")
    private static Optional<Hold> unguarded(Client client) {
        return Optional.empty();
    }

    private static Optional<Hold> mostlyBroken(Client client) {
        return client.isMostlyBroken() ? Hold.of(Reason.MASS_MISSING_FILES, client.service.label()) : Optional.empty();
    }
}
