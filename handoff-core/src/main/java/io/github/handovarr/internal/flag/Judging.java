package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.DoneSeedingRule;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.view.Changes;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Inquiry;
import io.github.handovarr.internal.view.Records;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The stage that has every job look at every download that has no handoff, and keeps the strikes.
 *
 * @param changes the new strikes, and a decision about each download that is not due
 * @param due the flags that are due, and that the configuration would act on
 * @param subjects the downloads that this cycle has seen
 */
public record Judging(Changes changes, List<Flag> due, List<Download> subjects) {
    public static Judging run(Records records, Guards guards, Jobs jobs) {
        Inquiry inquiry = new Inquiry(records);
        List<Download> subjects = new ArrayList<>(records.view.downloads());
        subjects.addAll(DoneSeedingRule.subjects(inquiry));
        Changes.Builder changes = new Changes.Builder();
        List<Flag> due = new ArrayList<>();
        for (Download download : subjects) {
            if (isUnclaimed(records, download)) {
                Judgement judgement =
                        new Judgement(inquiry, guards, jobs, download, Jobs.on(records.view.policy, download));
                Optional<Flag> flag = judgement.due();
                flag.ifPresent(due::add);
                changes.plus(flag.isPresent() ? judgement.onlyStrikes() : judgement.conclusion());
            }
        }
        return new Judging(changes.addAllNeeds(inquiry.needs()).build(), due, subjects);
    }

    /**
     * Between cycles: has {@code remove_bad_files} look at the new torrents, and a job that waited for the search for another
     * release look again now that it has ended. It keeps only what is due at once.
     */
    public static Judging betweenCycles(Records records, Guards guards, Jobs jobs) {
        View view = records.view;
        Inquiry inquiry = new Inquiry(records);
        Changes.Builder changes = new Changes.Builder();
        List<Flag> due = new ArrayList<>();
        for (Download download : view.downloads()) {
            // A torrent with a handoff tag waits for a cycle, since all jobs must be asked which of them adopts it.
            boolean isNew = download.listed
                    .filter(listed -> view.snapshot.arrivals().contains(listed.ref())
                            && view.handoffTagOn(listed.torrent()).isEmpty())
                    .isPresent();
            Optional<Job> answered = records.watch(download)
                    .decision()
                    .filter(last ->
                            last.reason() == Reason.ASKING_FOR_ALTERNATIVE || last.reason() == Reason.NO_ALTERNATIVE)
                    .filter(last -> records.watch(download)
                            .alternativeCheck()
                            .filter(check -> check.at().equals(view.now))
                            .isPresent())
                    .map(Decision::job);
            if ((isNew || answered.isPresent()) && isUnclaimed(records, download)) {
                List<JobPolicy> judges = Jobs.on(view.policy, download).stream()
                        .filter(job -> job.job() == answered.orElse(Job.REMOVE_BAD_FILES))
                        .toList();
                Judgement judgement = new Judgement(inquiry, guards, jobs, download, judges);
                judgement
                        .due()
                        .filter(flag -> answered.isPresent() || flag.job().maxStrikes() == 0)
                        .ifPresent(flag -> {
                            due.add(flag);
                            changes.plus(judgement.onlyStrikes());
                        });
            }
        }
        return new Judging(changes.addAllNeeds(inquiry.needs()).build(), due, List.of());
    }

    private static boolean isUnclaimed(Records records, Download download) {
        return records.handoff(download).isEmpty()
                && records.view.replaceRequest(download).isEmpty();
    }
}
