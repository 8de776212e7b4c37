package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Strikes;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** Has every job look at every download that has no handoff, and keeps the strikes. */
final class Judge {
    private final Pass pass;
    private final Download download;
    private final Map<JobPolicy, Verdict> verdicts = new LinkedHashMap<>();

    private Judge(Pass pass, Download download) {
        this.pass = pass;
        this.download = download;
    }

    /** Returns the flags that are due and that the policy would act on. Every other download has its decision. */
    static List<Flag> judgeAll(Pass pass) {
        List<Download> subjects = new ArrayList<>(pass.downloads().all());
        subjects.addAll(DoneSeedingRule.subjects(pass));
        List<Flag> due = new ArrayList<>();
        for (Download download : subjects) {
            if (download.draft().isEmpty()) {
                new Judge(pass, download).judge().ifPresent(due::add);
            }
        }
        Forgetting.unseenWatches(pass, subjects);
        return due;
    }

    private Optional<Flag> judge() {
        Rules.jobsFor(pass.policy, download).forEach(job -> verdicts.put(job, Rules.judge(pass, download, job)));
        Optional<Decision> last = download.watch().decision();
        countStrikes();
        Optional<Flag> adopting = Adoption.flag(pass, download, verdicts);
        if (adopting.isPresent()) {
            Flag flag = adopting.get();
            Optional<Hold> hold = flag.obstacle.or(
                    () -> flag.verdict.matches() ? Optional.empty() : Optional.of(flag.verdict.hold()));
            hold.ifPresent(flag::decide);
            return hold.isEmpty() ? adopting : Optional.empty();
        }
        Optional<Flag> found = first(
                        (job, verdict) -> verdict.matches() && download.strikes(job.job()) > job.maxStrikes())
                .or(() -> first((job, verdict) -> verdict.matches()))
                .or(() -> first((job, verdict) ->
                        verdict.isHeld() && download.handsOff().isEmpty()))
                .or(() -> first((job, verdict) -> download.strikes(job.job()) > 0));
        if (found.filter(flag -> flag.isDue() && flag.obstacle.isEmpty()).isPresent()) {
            return found;
        }
        Optional<Flag> deselecting = deselect(found.isEmpty());
        found.ifPresent(flag -> flag.decide(conclusion(flag)));
        if (found.isEmpty() && deselecting.isEmpty()) {
            concludeUnflagged(last);
        }
        return Optional.empty();
    }

    private void countStrikes() {
        Map<Job, Strikes> strikes = new EnumMap<>(Job.class);
        strikes.putAll(download.watch().strikes());
        strikes.keySet().retainAll(pass.policy.jobs().keySet());
        if (download.handsOff().isPresent()) {
            // So that taking the protection off does not end in a removal at once.
            strikes.clear();
        } else if (download.doubt().isEmpty()) {
            verdicts.forEach((job, verdict) -> {
                Strikes old = strikes.get(job.job());
                if (verdict.clears()) {
                    strikes.remove(job.job());
                } else if (verdict.matches() && old == null) {
                    strikes.put(job.job(), new Strikes(1, pass.now, pass.now));
                } else if (verdict.matches()
                        && old != null
                        && old.count() <= job.maxStrikes()
                        && pass.halfTimerHasPassed(old.last())) {
                    strikes.put(job.job(), new Strikes(old.count() + 1, old.first(), pass.now));
                }
            });
        }
        if (!strikes.equals(download.watch().strikes())) {
            download.remember(download.watch().withStrikes(strikes));
        }
    }

    private Optional<Flag> first(BiPredicate<JobPolicy, Verdict> test) {
        for (Map.Entry<JobPolicy, Verdict> entry : verdicts.entrySet()) {
            if (test.test(entry.getKey(), entry.getValue())) {
                return Optional.of(new Flag(pass, download, entry.getKey(), entry.getValue()));
            }
        }
        return Optional.empty();
    }

    private Hold conclusion(Flag flag) {
        // What stands in the way of an action is news only when the action is due. What stops a strike always is.
        if (flag.obstacle.isPresent() && (flag.isDue() || !download.isWorthReading())) {
            return flag.obstacle.get();
        }
        if (flag.verdict.matches()) {
            return new Hold(Reason.STRUCK, flag.verdict.detail());
        }
        return new Hold(flag.verdict.note().orElse(Reason.NO_EVIDENCE), flag.verdict.detail());
    }

    private Optional<Flag> deselect(boolean nothingElseToSay) {
        if (!download.isWorthReading()) {
            return Optional.empty();
        }
        Optional<JobPolicy> badFiles = verdicts.keySet().stream()
                .filter(job -> job.job() == Job.REMOVE_BAD_FILES)
                .findFirst();
        return badFiles.flatMap(job -> Deselection.run(pass, download, job).flatMap(said -> {
            Flag flag = new Flag(pass, download, job, Verdict.NO_EVIDENCE);
            // The torrent itself is good, so the job's resolved action is not what will happen to it.
            if (said.reason() == Reason.DESELECTING) {
                pass.decide(flag.decision(said).withAction(Optional.empty()).withChanged(true));
                return Optional.empty();
            }
            if (nothingElseToSay) {
                flag.decide(said);
            }
            return Optional.of(flag);
        }));
    }

    static void announceCleared(Pass pass, Decision last) {
        if (last.strikes() > 0) {
            pass.decide(last.withReason(Reason.CLEARED)
                    .withDetail("")
                    .withStrikes(0)
                    .withHold(Optional.empty())
                    .withAction(ResolvedAction.NOTHING)
                    .withChanged(true));
        }
    }

    private void concludeUnflagged(Optional<Decision> last) {
        last.ifPresent(decision -> {
            download.remember(download.watch().withDecision(Optional.empty()));
            announceCleared(pass, decision);
        });
        // Why a torrent is kept is for plan to say. It is not stored: a client may hold thousands of them.
        Set<Reason> said = EnumSet.noneOf(Reason.class);
        verdicts.forEach((job, verdict) -> verdict.note()
                .filter(note -> !note.isHold() && said.add(note))
                .ifPresent(note -> pass.decide(Decision.builder()
                        .download(download.id())
                        .title(download.title())
                        .job(job.job())
                        .reason(note)
                        .maxStrikes(job.maxStrikes())
                        .privacy(download.torrent().map(Torrent::privacy).orElse(Privacy.UNKNOWN))
                        .action(ResolvedAction.NOTHING)
                        .build())));
    }
}
