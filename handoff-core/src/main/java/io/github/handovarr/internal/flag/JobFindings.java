package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.job.DoneSeedingRule;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.job.Finding;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks every job about one download, for a person who wants to know. It gives no strike. */
public final class JobFindings {

    private JobFindings() {}

    /** Returns a finding for each job that is on and judges downloads, in order of precedence. */
    public static List<Finding> of(DetailLookup lookup, Jobs jobs, Download download) {
        return lookup.view.policy.jobs().values().stream()
                .filter(job -> !job.job().isSearch())
                .sorted(Comparator.comparing(JobPolicy::job))
                .map(job -> subject(lookup, download, job)
                        .map(subject -> ask(lookup, jobs, subject, job))
                        .orElseGet(() -> notAsked(job)))
                .toList();
    }

    /** Returns the download as the job sees it, if it looks at it. */
    private static Optional<Download> subject(DetailLookup lookup, Download download, JobPolicy job) {
        if (job.job() == Job.REMOVE_DONE_SEEDING && download.hasArr()) {
            return DoneSeedingRule.subjects(lookup).stream()
                    .filter(subject -> subject.listed.equals(download.listed))
                    .findFirst();
        }
        return Optional.of(download)
                .filter(it -> Jobs.on(lookup.view.policy, it).contains(job));
    }

    private static Finding notAsked(JobPolicy job) {
        return new Finding(
                job,
                Optional.empty(),
                0,
                job.maxStrikes(),
                Privacy.UNKNOWN,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    private static Finding ask(DetailLookup lookup, Jobs jobs, Download download, JobPolicy job) {
        Map.Entry<JobPolicy, Verdict> judged = jobs.judge(lookup, download, job);
        Flag flag = Flag.of(Facts.of(lookup, download, judged.getKey()), judged.getValue());
        Optional<Strikes> strikes =
                Optional.ofNullable(lookup.draft.watch(download).strikes().get(job.job()));
        boolean acts = flag.verdict().matches()
                && flag.hold().isEmpty()
                && lookup.draft.handoff(download).isEmpty();
        return new Finding(
                flag.job(),
                Optional.of(flag.verdict()),
                strikes.map(Strikes::count).orElse(0),
                flag.maxStrikes(),
                flag.privacy(),
                flag.plannedAction(),
                flag.hold().map(Hold::reason),
                acts ? Optional.of(dueAt(lookup, flag, strikes)) : Optional.empty());
    }

    private static Instant dueAt(DetailLookup lookup, Flag flag, Optional<Strikes> had) {
        Duration timer = lookup.view.policy.timer();
        Instant nextCycle = lookup.view
                .ledger
                .cycleAt()
                .map(last -> last.plus(timer))
                .filter(lookup.view.now::isBefore)
                .orElse(lookup.view.now);
        Strikes strikes = had.orElse(new Strikes(0, nextCycle, nextCycle));
        Instant struckOut = nextCycle.plus(timer.multipliedBy(Math.max(0, flag.maxStrikes() - strikes.count())));
        return flag.patience().until(strikes).filter(struckOut::isBefore).orElse(struckOut);
    }
}
