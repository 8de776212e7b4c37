package io.github.handovarr.internal.view;

import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Reading;
import io.github.handovarr.policy.JobPolicy;
import java.util.Optional;

/**
 * A reason to wait, with its particulars.
 *
 * @param reason the reason
 * @param detail the particulars, in words. Nothing may be decided by them
 * @param awaitsDetail whether it ends once the engine has fetched a detail that was asked for
 */
public record Hold(Reason reason, String detail, boolean awaitsDetail) {
    public Hold(Reason reason, String detail) {
        this(reason, detail, false);
    }

    public static Optional<Hold> of(Reason reason, String detail) {
        return Optional.of(new Hold(reason, detail));
    }

    /** Returns the hold that is due if the detail of this name is unavailable. */
    public static Optional<Hold> ifUnread(String what, Reading<?> reading) {
        return reading.value().isPresent() ? Optional.empty() : Optional.of(unread(what, reading));
    }

    public static Hold unread(String what, Reading<?> reading) {
        return new Hold(Reason.UNREAD, what + ": " + reading.problem(), reading.isPending());
    }

    /** Returns the hold that is due if an override's condition could not be read. */
    public static Optional<Hold> ifUnknown(Reading<JobPolicy> settings) {
        return settings.value().isPresent()
                ? Optional.empty()
                : Optional.of(new Hold(Reason.OVERRIDE_UNKNOWN, settings.problem(), settings.isPending()));
    }

    /** Returns what to show when a write waits for a match, and this verdict is not one. */
    public static Hold insteadOfMatch(Verdict verdict) {
        return new Hold(verdict.note().orElse(Reason.MATCH_UNCONFIRMED), verdict.detail(), verdict.awaitsDetail());
    }

    public Verdict verdict() {
        return new Verdict(Verdict.Kind.NO_EVIDENCE, detail, Optional.of(reason), awaitsDetail);
    }
}
