package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;

/**
 * Says when a job will act on a download that it is giving time.
 *
 * @param until when that time runs out
 * @param onlyCopy whether the job waits for another release, and not for the download to recover
 */
record PatienceNote(Instant until, boolean onlyCopy) {
    /** Returns nothing if the time has run out, or if a hold would stop the job then anyway. */
    static Optional<PatienceNote> of(Decision decision, Instant now) {
        boolean onlyCopy = decision.reason() == Reason.NO_ALTERNATIVE;
        boolean underWay = decision.reason().kind() == Reason.Kind.STRIKE
                && decision.hold().isEmpty();
        return decision.patientUntil()
                .filter(at -> at.isAfter(now) && (onlyCopy || underWay))
                .map(at -> new PatienceNote(at, onlyCopy));
    }

    /** Returns the earliest of those of the downloads that one cause has stuck. */
    static Optional<PatienceNote> of(AttentionGroup group, Ledger ledger, Instant now) {
        return group.entries().stream()
                .map(entry -> Optional.ofNullable(ledger.watches().get(entry.download()))
                        .flatMap(Watch::decision)
                        .flatMap(decision -> of(decision, now)))
                .flatMap(Optional::stream)
                .min(Comparator.comparing(PatienceNote::until));
    }

    /** Returns it with the time that is left. */
    String text(Instant now) {
        return text(at -> "in " + Phrases.age(now, at));
    }

    /** Returns it with the time in the caller's words. */
    String text(Function<Instant, String> when) {
        return onlyCopy
                ? "the job acts " + when.apply(until) + ", or as soon as another release is found, unless it recovers"
                : "the job acts " + when.apply(until) + " at the earliest, unless it recovers";
    }
}
