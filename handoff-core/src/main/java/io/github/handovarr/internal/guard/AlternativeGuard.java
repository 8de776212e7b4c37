package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Alternatives;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.AlternativeCheck;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Keeps the data of a stalled or slow torrent until another release is known to exist, or the wait for one is over. */
public final class AlternativeGuard extends Guard {
    AlternativeGuard() {}

    @Override
    Optional<Hold> examine(Facts facts, Evidence evidence) {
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
            return check.filter(last -> !last.found()).map(last -> new Hold(Reason.NO_ALTERNATIVE, last.problem()));
        }
        // Yesterday's answer stands until today's is there, so that the user is not told anew each day.
        String status = facts.lookup().ask(Alternatives.need(facts.watch())).problem();
        return facts.watch()
                .alternativeCheck()
                .filter(last -> !last.found())
                .map(last -> new Hold(Reason.NO_ALTERNATIVE, last.problem()))
                .or(() -> Hold.of(Reason.ASKING_FOR_ALTERNATIVE, status));
    }

    /** Returns when the wait began: when the job's strikes and its patience had both run out. */
    public static Instant waitsSince(JobPolicy job, Strikes strikes) {
        return Collections.max(List.of(strikes.last(), strikes.first().plus(job.patienceFor(true))));
    }

    private static boolean hasWaited(Facts facts) {
        JobPolicy job = facts.settings();
        return Optional.ofNullable(facts.watch().strikes().get(job.job()))
                .map(strikes -> waitsSince(job, strikes))
                .or(() -> facts.handoff().map(Handoff::since))
                .filter(since -> facts.view().hasSurelyPassed(job.waitForAlternative(), since))
                .isPresent();
    }
}
