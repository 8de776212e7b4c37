package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.guard.AlternativeGuard;
import io.github.handovarr.internal.guard.PolicyGuard;
import io.github.handovarr.internal.job.Patience;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.Tags;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.List;
import java.util.Optional;

/**
 * One job's finding about one download that has no handoff, and what would be done about it.
 *
 * @param download the download
 * @param job the job's settings
 * @param verdict what the job found
 * @param privacy the torrent's privacy, as far as it is known
 * @param hold why nothing would be done, or why that is not known
 * @param action what would be done in the end, if that is known
 * @param adopts whether the torrent has the action's handoff tag already
 * @param maxStrikes how many strikes the job allows this download
 * @param patience how long the job waits for it
 */
public record Flag(
        Download download,
        JobPolicy job,
        Verdict verdict,
        Privacy privacy,
        Optional<Hold> hold,
        Optional<ResolvedAction> action,
        boolean adopts,
        int maxStrikes,
        Patience patience) {
    static Flag of(Facts facts, Verdict verdict) {
        return of(facts, verdict, Optional.empty());
    }

    static Flag of(Facts facts, Verdict verdict, Optional<String> adoptedTag) {
        Download download = facts.download();
        JobPolicy job = facts.settings();
        Reading<Privacy> reading = download.listed
                .map(listed -> download.isWorthReading()
                        ? facts.lookup().privacy(listed)
                        : Reading.of(listed.torrent().privacy()))
                .orElse(Reading.of(Privacy.UNKNOWN));
        Privacy privacy = reading.value().orElse(Privacy.UNKNOWN);
        Optional<Hold> hold = download.handsOff
                .map(reason -> new Hold(reason, ""))
                .or(() -> download.locationHold)
                .or(() -> Hold.ifUnread("privacy", reading))
                .or(() -> PolicyGuard.check(facts, privacy));
        Optional<ResolvedAction> action;
        if (hold.isPresent()) {
            action = hold.filter(it -> !it.reason().isHold()).map(skip -> ResolvedAction.NOTHING);
        } else if (adoptedTag.isPresent()) {
            action = Optional.of(new ResolvedAction(
                    ResolvedAction.Kind.HAND_OFF,
                    Tags.marked(adoptedTag.get(), privacy),
                    job.blocklist() && job.deferredArrFollowup()));
        } else if (download.listed.isPresent()) {
            action = Optional.of(facts.view().policy.resolve(job, privacy));
        } else {
            action = Optional.of(new ResolvedAction(ResolvedAction.Kind.REMOVE, List.of(), job.blocklist()));
        }
        return new Flag(
                download,
                job,
                verdict,
                privacy,
                hold,
                action,
                adoptedTag.isPresent(),
                facts.maxStrikes(),
                new Patience(facts));
    }

    Facts facts(DetailLookup lookup) {
        return Facts.of(lookup, download, job);
    }

    /** Returns whether the user chose to have it replaced while it stays, which needs no tag. */
    boolean followsUpEarly() {
        return job.followsUpEarly() && verdict.kind() == Verdict.Kind.MATCH && download.hasParent();
    }

    /** Returns its action. What is left over from an import is never blocklisted. */
    Optional<ResolvedAction> plannedAction() {
        return action.map(planned -> verdict.kind() == Verdict.Kind.LEFTOVER
                ? new ResolvedAction(planned.kind(), planned.tags(), false)
                : planned);
    }

    /** Returns the decision that says this of it. The hold is what will stop the action, now or once it is due. */
    Decision decision(Watch watch, Hold conclusion, Optional<Hold> hold) {
        return Decision.builder()
                .download(download.id)
                .title(download.title())
                .job(job.job())
                .reason(conclusion.reason())
                .detail(conclusion.detail())
                .strikes(watch.strikeCount(job.job()))
                .maxStrikes(maxStrikes)
                .patientUntil(Optional.ofNullable(watch.strikes().get(job.job()))
                        .filter(strikes -> verdict.matches() && !adopts)
                        .flatMap(strikes -> conclusion.reason() == Reason.NO_ALTERNATIVE
                                ? Optional.of(AlternativeGuard.waitsSince(job, strikes, watch)
                                        .plus(job.waitForAlternative()))
                                : patience.until(strikes)))
                .privacy(privacy)
                .overrides(job.overrides())
                .action(plannedAction())
                .hold(hold.map(Hold::reason).filter(reason -> reason.isHold() && reason != Reason.ACTION_LIMIT))
                .build();
    }

    /** Returns the changes that make this the decision that stands for the download until the next cycle. */
    StageResult decide(Watch watch, Hold conclusion, Optional<Hold> hold) {
        Decision decision = decision(watch, conclusion, hold);
        boolean same = watch.decision()
                .filter(last -> last.reason() == decision.reason()
                        && last.job() == decision.job()
                        && last.strikes() == decision.strikes())
                .isPresent();
        return new StageResult.Builder()
                .addWatches(watch.decision().equals(Optional.of(decision)) ? watch : watch.withDecision(decision))
                .addDecisions(decision.withChanged(!same))
                .build();
    }

    StageResult decide(Watch watch, Hold conclusion) {
        return decide(watch, conclusion, Optional.of(conclusion));
    }
}
