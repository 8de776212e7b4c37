package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.job.Patience;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What the jobs make of one download that has no handoff. */
final class DownloadJudge {
    private final DetailLookup lookup;
    private final Guards guards;
    private final Download download;
    private final Map<JobPolicy, Verdict> verdicts = new LinkedHashMap<>();

    /** The download's watch, with this cycle's strikes. */
    private final Watch watch;

    /** The finding that counts. */
    private final Optional<Flag> flag;

    DownloadJudge(DetailLookup lookup, Guards guards, Jobs jobs, Download download, List<JobPolicy> judges) {
        this.lookup = lookup;
        this.guards = guards;
        this.download = download;
        judges.stream()
                .map(job -> jobs.judge(lookup, download, job))
                .forEach(judged -> verdicts.put(judged.getKey(), judged.getValue()));
        this.watch = withStrikes(lookup.draft.watch(download));
        this.flag = HandoffTagAdopter.flag(lookup, download, verdicts, this::isOutOfTime)
                .or(() -> first((job, verdict) -> verdict.matches() && isOutOfTime(job)))
                .or(() -> first((job, verdict) -> verdict.matches()))
                .or(() -> first((job, verdict) -> verdict.isHeld() && download.handsOff.isEmpty()))
                .or(() -> first((job, verdict) -> watch.strikeCount(job.job()) > 0));
    }

    /** Returns the flag that is to begin a handoff, if there is one. */
    Optional<Flag> due() {
        return flag.filter(it -> isDue(it) && it.hold().isEmpty());
    }

    StageResult onlyStrikes() {
        return new StageResult.Builder().addWatches(watch).build();
    }

    /** Returns what is to be said and done about a download that is not due. */
    StageResult conclusion() {
        if (flag.filter(Flag::adopts).isPresent()) {
            Flag it = flag.get();
            return it.decide(watch, it.hold().orElseGet(() -> Hold.insteadOfMatch(it.verdict())));
        }
        StageResult.Builder changes = new StageResult.Builder();
        Optional<FileDeselection> deselection = verdicts.keySet().stream()
                .filter(job -> job.job() == Job.REMOVE_BAD_FILES
                        && download.isWorthReading()
                        && download.clientCan(Ability.DESELECT_FILES))
                .filter(job -> lookup.settings(job, download).value().isPresent()
                        && !verdicts.getOrDefault(job, Verdict.NO_EVIDENCE).matches())
                .findFirst()
                .map(job -> FileDeselection.of(Facts.of(lookup, download, job), guards, watch));
        Watch next = deselection.map(FileDeselection::watch).orElse(watch);
        deselection.ifPresent(it -> changes.plus(it.changes()));
        if (flag.isPresent()) {
            Flag it = flag.get();
            return changes.plus(decide(
                            it, isDue(it) ? next : MissingFilesCheck.look(lookup.view, it, next, false, changes)))
                    .build();
        }
        return changes.plus(deselection.flatMap(FileDeselection::held).orElseGet(() -> unflagged(next)))
                .build();
    }

    private boolean isDue(Flag it) {
        return it.verdict().matches() && (it.adopts() || isOutOfTime(it.job()));
    }

    /** Returns whether both a job's strikes and its patience have run out. */
    private boolean isOutOfTime(JobPolicy job) {
        Strikes strikes = watch.strikes().get(job.job());
        Optional<Strikes> before =
                Optional.ofNullable(lookup.draft.watch(download).strikes().get(job.job()));
        Facts facts = Facts.of(lookup, download, job);
        return strikes != null && strikes.count() > facts.maxStrikes() && new Patience(facts).isOver(before, strikes);
    }

    private Watch withStrikes(Watch old) {
        Map<Job, Strikes> strikes = new EnumMap<>(Job.class);
        // A protected download keeps no strikes, so that taking the protection off does not end in a removal at once.
        if (download.handsOff.isEmpty()) {
            strikes.putAll(old.strikes());
            strikes.keySet().retainAll(lookup.view.policy.jobs().keySet());
        }
        verdicts.forEach((job, verdict) -> strikes.compute(
                job.job(), (key, had) -> next(job, download.isWorthReading() ? verdict : Verdict.NO_EVIDENCE, had)));
        return strikes.equals(old.strikes()) ? old : old.withStrikes(strikes);
    }

    private @Nullable Strikes next(JobPolicy job, Verdict verdict, @Nullable Strikes had) {
        View view = lookup.view;
        if (had == null || verdict.clears()) {
            return verdict.matches() ? new Strikes(1, view.now, view.now) : null;
        } else if (!verdict.matches()) {
            return new Strikes(
                    had.count(), had.first(), had.last(), had.pausedAt().or(() -> Optional.of(view.surelyNow())));
        }
        Facts facts = Facts.of(lookup, download, job);
        Instant first = new Patience(facts).start(had);
        return had.count() <= facts.maxStrikes() && view.halfTimerHasPassed(had.last())
                ? new Strikes(had.count() + 1, first, view.now)
                : new Strikes(had.count(), first, had.last());
    }

    private Optional<Flag> first(BiPredicate<JobPolicy, Verdict> test) {
        for (Map.Entry<JobPolicy, Verdict> entry : verdicts.entrySet()) {
            if (test.test(entry.getKey(), entry.getValue())) {
                return Optional.of(Flag.of(Facts.of(lookup, download, entry.getKey()), entry.getValue()));
            }
        }
        return Optional.empty();
    }

    private StageResult decide(Flag it, Watch next) {
        boolean struckOut = it.verdict().matches() && next.strikeCount(it.job().job()) > it.maxStrikes();
        // Until the strikes are out, users see the strike, unless the hold stops the strikes too.
        if (it.hold().isPresent() && (struckOut || !download.isWorthReading())) {
            return it.decide(next, it.hold().get());
        }
        Verdict verdict = it.verdict();
        if (!verdict.matches()) {
            return it.decide(next, new Hold(verdict.note().orElse(Reason.NO_EVIDENCE), verdict.detail()));
        }

        // A plan must not promise an action that a hold will stop once the strikes are complete.
        Optional<Hold> foreseen = it.hold()
                .or(() -> guards.crossSeed
                        .check(it.facts(lookup))
                        .filter(hold -> hold.reason() != Reason.CROSS_SEED || !it.followsUpEarly()))
                .or(() -> guards.replacementLoop.check(it.facts(lookup)));

        return it.decide(next, new Hold(struckOut ? Reason.PATIENT : Reason.STRUCK, verdict.detail()), foreseen);
    }

    private StageResult unflagged(Watch next) {
        StageResult.Builder changes = new StageResult.Builder();
        // A client may hold thousands of torrents that a job only keeps, so none of them gets a watch for it.
        if (download.hasArr() || lookup.draft.watches.containsKey(download.id)) {
            changes.addWatches(next.withDecision(Optional.empty())
                    .withTrackerReply(Optional.empty())
                    .withLookingForFiles(Optional.empty()));
        }
        next.decision().flatMap(Decision::cleared).ifPresent(changes::addDecisions);
        Set<Reason> said = EnumSet.noneOf(Reason.class);
        verdicts.forEach((job, verdict) -> verdict.note()
                .filter(note -> !note.isHold() && said.add(note))
                .ifPresent(note -> changes.addDecisions(Decision.builder()
                        .download(download.id)
                        .title(download.title())
                        .job(job.job())
                        .reason(note)
                        .maxStrikes(job.maxStrikes())
                        .privacy(download.torrent.map(Torrent::privacy).orElse(Privacy.UNKNOWN))
                        .action(ResolvedAction.NOTHING)
                        .build())));
        return changes.build();
    }
}
