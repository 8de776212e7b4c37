package io.github.handovarr.internal.job;

import io.github.handovarr.internal.guard.Guard;
import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.job.Rule;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.GrabCheck;
import io.github.handovarr.model.Reading;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The table of the jobs that judge downloads: each one's rule, and the guard that can hold its strikes. */
public final class Jobs {

    private final Guards guards;

    private final List<Rule> customRules;

    public Jobs(Guards guards, List<Rule> customRules) {
        this.guards = guards;
        this.customRules = customRules;
    }

    /** Returns the rule's own answer, for a caller that will not strike or act on a match. */
    public Verdict unguarded(Facts facts) {
        return switch (facts.settings().job()) {
            case REMOVE_BAD_FILES -> BadFilesRule.judge(facts);
            case REMOVE_FAILED_IMPORTS -> FailedImportsRule.judge(facts);
            case REMOVE_FAILED_DOWNLOADS -> FailedDownloadsRule.judge(facts);
            case REMOVE_METADATA_MISSING -> MetadataMissingRule.judge(facts);
            case REMOVE_MISSING_FILES -> MissingFilesRule.judge(facts);
            case REMOVE_ORPHANS -> OrphansRule.judge(facts);
            case REMOVE_SLOW -> SlowRule.judge(facts);
            case REMOVE_STALLED -> StalledRule.judge(facts);
            case REMOVE_UNMONITORED -> UnmonitoredRule.judge(facts);
            case REMOVE_DONE_SEEDING -> DoneSeedingRule.judge(facts);
            case CUSTOM -> CustomRules.judge(customRules, facts);
            case MANUAL -> Verdict.match("a person asked for it");
            case SEARCH_MISSING, SEARCH_UNMET_CUTOFF -> Verdict.NO_EVIDENCE;
        };
    }

    /** Returns the hold of the guards that can hold this job's strikes. */
    public Optional<Hold> guard(Facts facts) {
        return switch (facts.settings().job()) {
            case REMOVE_METADATA_MISSING, REMOVE_SLOW, REMOVE_STALLED ->
                Guard.first(facts, guards.line, guards.speedLimit, guards.tracker);
            case REMOVE_MISSING_FILES -> guards.lostDisk.check(facts);
            default -> Optional.empty();
        };
    }

    /** Returns the job's verdict: its rule's, unless a person chose the download or a guard holds the match. */
    public Verdict judge(Facts facts) {
        Verdict verdict = unguarded(facts);
        if (!verdict.matches() || facts.download().handsOff.isPresent()) {
            return verdict;
        }
        return chosenByPerson(facts).or(() -> guard(facts).map(Hold::verdict)).orElse(verdict);
    }

    /**
     * Returns the verdict under the settings that the overrides give this download. Where a condition cannot be read, the
     * job's own settings say whether there is anything to hold.
     */
    public Map.Entry<JobPolicy, Verdict> judge(DetailLookup lookup, Download download, JobPolicy job) {
        Reading<JobPolicy> settings = download.isWorthReading() ? lookup.settings(job, download) : Reading.of(job);
        Facts facts = Facts.of(lookup, download, settings.value().orElse(job));
        Verdict verdict = Hold.ifUnknown(settings)
                .map(hold -> unguarded(facts).matches() ? hold.verdict() : Verdict.NO_EVIDENCE)
                .orElseGet(() -> judge(facts));
        boolean useless = verdict.matches() && MissingFilesRule.lacksMedia(job, download);
        return Map.entry(useless ? facts.settings().forUselessRelease() : facts.settings(), verdict);
    }

    /** Returns the jobs that are on and look at this download, in order of precedence. */
    public static List<JobPolicy> on(Policy policy, Download download) {
        List<JobPolicy> jobs = new ArrayList<>();
        for (Job job : Job.values()) {
            // What the *arr does not know may have been added by hand: only the job made for that may judge it.
            boolean looks = job == Job.REMOVE_DONE_SEEDING
                    ? !download.hasArr()
                    : download.hasArr() && (download.hasParent() || job == Job.REMOVE_ORPHANS);
            if (looks && job != Job.MANUAL && !job.isSearch()) {
                policy.job(job).ifPresent(jobs::add);
            }
        }
        return jobs;
    }

    /** What a person or another *arr chose is theirs to remove. Returns the verdict that says so, or that it is not known yet. */
    public static Optional<Verdict> chosenByPerson(Facts facts) {
        Job job = facts.settings().job();
        boolean exempt = job == Job.REMOVE_ORPHANS
                || job == Job.REMOVE_DONE_SEEDING
                || job == Job.MANUAL
                || (job == Job.REMOVE_FAILED_DOWNLOADS && facts.isUsenet());
        if (exempt || facts.handoff().isPresent() || !facts.download().isWorthReading()) {
            return Optional.empty();
        }
        Reading<GrabCheck> origin = facts.origin();
        if (origin.value().isEmpty()) {
            return Optional.of(Verdict.unread("history", origin));
        } else if (!origin.value().get().grabbed()) {
            return Optional.of(Verdict.kept(Reason.ADDED_BY_HAND));
        } else if (origin.value().get().byAnother() && !isBlamedByItsGrabber(facts)) {
            return Optional.of(Verdict.kept(Reason.GRABBED_BY_ANOTHER));
        }
        return origin.value()
                .filter(check -> check.interactive() && job == Job.REMOVE_UNMONITORED)
                .map(check -> Verdict.kept(Reason.PICKED_BY_HAND));
    }

    /** An *arr that only shares the category may agree with the one that grabbed it, since all must flag a shared torrent. */
    private static boolean isBlamedByItsGrabber(Facts facts) {
        LedgerDraft draft = facts.draft();
        return draft.liveHandoffs(facts.download()).stream()
                        .anyMatch(other -> other.handoff().origin().grab().isPresent())
                || facts.view().queuing(facts.download()).stream()
                        .flatMap(other -> draft.watch(other).grabCheck().stream())
                        .anyMatch(check -> check.grabbed() && !check.byAnother());
    }
}
