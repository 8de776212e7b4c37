package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Alternatives;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.AlternativeCheck;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Keeps the data of a stalled or slow torrent until another release is known to exist, or the wait for one is over. */
public final class AlternativeGuard extends Guard {
    private static final Need.Budget SETTINGS = new Need.Budget("settings", 1, Need.Budget.Kind.RENEWALS);

    AlternativeGuard() {}

    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        JobPolicy job = facts.settings();
        Download download = facts.download();
        boolean atRisk =
                (job.job() == Job.REMOVE_STALLED || job.job() == Job.REMOVE_SLOW) && download.completedBytes() > 0;
        if (!atRisk
                || facts.handoff().flatMap(Handoff::wish).isPresent()
                || job.waitForAlternative().isZero()
                || facts.watch().itemIds().isEmpty()
                || hasWaited(facts)) {
            return Optional.empty();
        }
        Optional<AlternativeCheck> check =
                facts.watch().alternativeCheck().filter(last -> Alternatives.stands(facts.view(), last));
        if (check.isPresent()) {
            return holdAfter(facts, check.get());
        }
        // Yesterday's answer stands until today's is there, so that the user is not told anew each day.
        String status = facts.lookup().ask(Alternatives.need(facts.watch())).problem();
        return facts.watch()
                .alternativeCheck()
                .flatMap(last -> holdAfter(facts, last))
                .or(() -> Hold.of(Reason.ASKING_FOR_ALTERNATIVE, status));
    }

    private static Optional<Hold> holdAfter(Facts facts, AlternativeCheck check) {
        return check.found() ? unlessItIsSearchedFor(facts) : Hold.of(Reason.NO_ALTERNATIVE, check.problem());
    }

    /** Another release is of no use if nothing will search for it after the blocklisting. */
    private static Optional<Hold> unlessItIsSearchedFor(Facts facts) {
        if (facts.settings().ensureSearch()) {
            return Optional.empty();
        }
        Reading<Redownload> setting = facts.lookup()
                .ask(new Need.RedownloadSetting(facts.download().id.service()).inTurn(SETTINGS, Duration.ofHours(1)));
        return Hold.ifUnread("redownload setting", setting)
                .or(
                        () -> setting.value()
                                .filter(it -> !it.automatic())
                                .map(
                                        off -> new Hold(
                                                Reason.NO_ALTERNATIVE,
                                                "one is listed, but nothing would search for it: turn on the *arr's Redownload Failed, or ensure_search")));
    }

    /** Returns when the wait began: when the job's strikes and its patience had both run out, and the *arr was asked. */
    public static Instant waitsSince(JobPolicy job, Strikes strikes, Watch watch) {
        return Collections.max(List.of(
                strikes.last(),
                strikes.first().plus(job.patienceFor(true)),
                watch.alternativeCheck().map(AlternativeCheck::since).orElse(strikes.last())));
    }

    private static boolean hasWaited(Facts facts) {
        JobPolicy job = facts.settings();
        // Time spent paused, or held for another reason, is no time spent asking.
        boolean hasAsked = facts.watch()
                .alternativeCheck()
                .filter(last -> !Alternatives.countsUntil(facts.view(), last)
                        .isBefore(last.since().plus(job.waitForAlternative())))
                .isPresent();
        return hasAsked
                && Optional.ofNullable(facts.watch().strikes().get(job.job()))
                        .map(strikes -> waitsSince(job, strikes, facts.watch()))
                        .or(() -> facts.handoff().map(Handoff::since))
                        .filter(since -> facts.view().hasSurelyPassed(job.waitForAlternative(), since))
                        .isPresent();
    }
}
