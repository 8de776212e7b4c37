package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.DoneSeedingRule;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The stage that has every job look at every download that has no handoff, and keeps the strikes.
 *
 * @param changes the new strikes, and a decision about each download that is not due
 * @param due the flags that are due, and that the configuration would act on
 * @param subjects the downloads that this cycle has seen
 */
public record StrikeStage(StageResult changes, List<Flag> due, List<Download> subjects) {
    private static final Set<Reason> AWAIT_AN_ANSWER =
            EnumSet.of(Reason.ASKING_FOR_ALTERNATIVE, Reason.NO_ALTERNATIVE, Reason.SHARED);

    public static StrikeStage run(LedgerDraft draft, Guards guards, Jobs jobs) {
        DetailLookup lookup = new DetailLookup(draft);
        List<Download> subjects = new ArrayList<>(draft.view.downloads());
        subjects.addAll(DoneSeedingRule.subjects(lookup));
        StageResult.Builder changes = new StageResult.Builder();
        List<Flag> due = new ArrayList<>();
        for (Download download : subjects) {
            if (isUnclaimed(draft, download)) {
                DownloadJudge judgement =
                        new DownloadJudge(lookup, guards, jobs, download, Jobs.on(draft.view.policy, download));
                Optional<Flag> flag = judgement.due();
                flag.ifPresent(due::add);
                changes.plus(flag.isPresent() ? judgement.onlyStrikes() : judgement.conclusion());
            }
        }
        return new StrikeStage(changes.addAllNeeds(lookup.needs()).build(), due, subjects);
    }

    /**
     * Between cycles: has {@code remove_bad_files} look at the new torrents, and a job that waited for the search for another
     * release look again now that it has ended. It keeps only what is due at once.
     */
    public static StrikeStage betweenCycles(LedgerDraft draft, Guards guards, Jobs jobs) {
        View view = draft.view;
        DetailLookup lookup = new DetailLookup(draft);
        StageResult.Builder changes = new StageResult.Builder();
        List<Flag> due = new ArrayList<>();
        for (Download download : view.downloads()) {
            // A torrent with a handoff tag waits for a cycle, since all jobs must be asked which of them adopts it.
            boolean isNew = download.listed
                    .filter(listed -> view.snapshot.arrivals().contains(listed.ref())
                            && view.handoffTagOn(listed.torrent()).isEmpty())
                    .isPresent();
            // The *arr that share a torrent must flag it in the same pass, whichever of them answers last.
            Optional<Job> answered = draft.watch(download)
                    .decision()
                    .filter(last -> AWAIT_AN_ANSWER.contains(last.reason()))
                    .filter(last -> Stream.concat(Stream.of(download), view.queuing(download).stream())
                            .anyMatch(other -> draft.watch(other)
                                    .alternativeCheck()
                                    .filter(check -> check.at().equals(view.now))
                                    .isPresent()))
                    .map(Decision::job);
            if ((isNew || answered.isPresent()) && isUnclaimed(draft, download)) {
                List<JobPolicy> judges = Jobs.on(view.policy, download).stream()
                        .filter(job -> job.job() == answered.orElse(Job.REMOVE_BAD_FILES))
                        .toList();
                DownloadJudge judgement = new DownloadJudge(lookup, guards, jobs, download, judges);
                judgement
                        .due()
                        .filter(flag -> answered.isPresent() || flag.job().maxStrikes() == 0)
                        .ifPresent(flag -> {
                            due.add(flag);
                            changes.plus(judgement.onlyStrikes());
                        });
            }
        }
        return new StrikeStage(changes.addAllNeeds(lookup.needs()).build(), due, List.of());
    }

    private static boolean isUnclaimed(LedgerDraft draft, Download download) {
        return draft.handoff(download).isEmpty()
                && draft.view.replaceRequest(download).isEmpty();
    }
}
