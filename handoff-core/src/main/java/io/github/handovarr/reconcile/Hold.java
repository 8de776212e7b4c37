package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Reading;
import java.util.Optional;

/** A reason not to go on, with its particulars. */
record Hold(Reason reason, String detail) {
    static Optional<Hold> of(Reason reason, String detail) {
        return Optional.of(new Hold(reason, detail));
    }

    static Hold unread(String what, Reading<?> reading) {
        return new Hold(Reason.UNREAD, what + ": " + reading.problem());
    }
}
