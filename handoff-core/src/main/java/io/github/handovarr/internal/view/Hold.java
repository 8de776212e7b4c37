package io.github.handovarr.internal.view;

import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Reading;
import io.github.handovarr.policy.JobPolicy;
import java.util.Optional;

/** A reason not to go on, with its particulars. */
public record Hold(Reason reason, String detail) {
    static final String NOT_READ_YET = "not read yet";

    public static Optional<Hold> of(Reason reason, String detail) {
        return Optional.of(new Hold(reason, detail));
    }

    /** Returns the hold that is due if the detail of this name is unavailable. */
    public static Optional<Hold> ifUnread(String what, Reading<?> reading) {
        return reading.value().isPresent() ? Optional.empty() : Optional.of(unread(what, reading));
    }

    public static Hold unread(String what, Reading<?> reading) {
        return new Hold(Reason.UNREAD, what + ": " + reading.problem());
    }

    /** Returns the hold that is due if an override's condition could not be read. */
    public static Optional<Hold> ifUnknown(Reading<JobPolicy> settings) {
        return settings.value().isPresent() ? Optional.empty() : of(Reason.OVERRIDE_UNKNOWN, settings.problem());
    }

    /** Returns what to show when a write waits for a match, and this verdict is not one. */
    public static Hold insteadOfMatch(Verdict verdict) {
        return new Hold(verdict.note().orElse(Reason.MATCH_UNCONFIRMED), verdict.detail());
    }

    /** Returns whether it ends in this same pass, once the engine has fetched the detail. */
    public boolean awaitsDetail() {
        return detail.endsWith(NOT_READ_YET);
    }

    public Verdict verdict() {
        return Verdict.held(reason, detail);
    }
}
