package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Reading;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What one part of the lifecycle wants for a handoff. {@link Lifecycle} alone turns that into a phase. */
sealed interface NextStep {
    /** Returns what the visitor makes of this case. */
    <R> R accept(Visitor<R> visitor);

    /** One method for each case, so that the compiler finds a case that was left out. */
    interface Visitor<R> {
        R waitFor(Wait step);

        R send(Send step);

        R finish(Finish step);

        R withdraw(Withdraw step);

        R note(Note step);
    }

    /** Do nothing until a later pass. {@code wakeAt} asks for one at that time, even if no service changes. */
    record Wait(Hold hold, Optional<Instant> wakeAt) implements NextStep {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.waitFor(this);
        }
    }

    /**
     * Send these writes, once their attempts are saved.
     *
     * @param writes the writes, in order
     * @param usesAction whether they count towards {@code max_actions_per_cycle}
     * @param record the handoff's record, if it must say more than that they were attempted
     * @param hold what keeps back a further write that is due with them
     */
    record Send(List<NamedWrite> writes, boolean usesAction, Optional<Handoff> record, Optional<Hold> hold)
            implements NextStep {
        Send countedIf(boolean counts) {
            return new Send(writes, counts, record, hold);
        }

        Send recording(Handoff next) {
            return new Send(writes, usesAction, Optional.of(next), hold);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.send(this);
        }
    }

    /** End the handoff as done: there is nothing more to tell the *arr. */
    record Finish(Reason ending, String detail) implements NextStep {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.finish(this);
        }
    }

    /** Withdraw the handoff. If its download is still there, its tags come off first. */
    record Withdraw(Reason cause) implements NextStep {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.withdraw(this);
        }
    }

    /** Put what was just learnt in the handoff's record, and ask again in this same pass. */
    record Note(Handoff record) implements NextStep {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.note(this);
        }
    }

    /** A write, and what to call it in the handoff's history. */
    record NamedWrite(Action action, Reason reason, String detail) {}

    static NextStep waitFor(Hold hold) {
        return new Wait(hold, Optional.empty());
    }

    static NextStep waitFor(Reason reason) {
        return waitFor(new Hold(reason, ""));
    }

    static NextStep waitUntil(Instant wakeAt, Hold hold) {
        return new Wait(hold, Optional.of(wakeAt));
    }

    static Send send(Action action, Reason reason, String detail) {
        return new Send(List.of(new NamedWrite(action, reason, detail)), false, Optional.empty(), Optional.empty());
    }

    static NextStep finish(Reason ending) {
        return new Finish(ending, "");
    }

    /** Returns a note, unless the record has not changed. */
    static Optional<NextStep> noting(Handoff old, Handoff next) {
        return next.equals(old) ? Optional.empty() : Optional.of(new Note(next));
    }

    /** Goes on with a detail, or waits if it could not be read. */
    static <T> NextStep onceRead(String what, Reading<T> reading, Function<T, NextStep> next) {
        return reading.value().map(next).orElseGet(() -> waitFor(Hold.unread(what, reading)));
    }
}
