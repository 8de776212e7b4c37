package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.DoneSeedingRule;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.view.Changes;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Inquiry;
import io.github.handovarr.internal.view.Records;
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
            if (records.handoff(download).isEmpty()
                    && records.view.replaceRequest(download).isEmpty()) {
                Judgement judgement = new Judgement(inquiry, guards, jobs, download);
                Optional<Flag> flag = judgement.due();
                flag.ifPresent(due::add);
                changes.plus(flag.isPresent() ? judgement.onlyStrikes() : judgement.conclusion());
            }
        }
        return new Judging(changes.addAllNeeds(inquiry.needs()).build(), due, subjects);
    }
}
