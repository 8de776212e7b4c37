package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Reason;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * A job's answer about one download. A match adds a strike, clear resets the strikes, and no evidence keeps them.
 *
 * @param kind the answer
 * @param detail what the job saw
 * @param note why it is not a match, where a user would want to know
 */
record Verdict(Kind kind, String detail, Optional<Reason> note) {
    static final Verdict CLEAR = new Verdict(Kind.CLEAR, "", Optional.empty());
    static final Verdict NO_EVIDENCE = new Verdict(Kind.NO_EVIDENCE, "", Optional.empty());

    private static final Set<Reason> SPARING =
            EnumSet.of(Reason.SYSTEM_FAULT, Reason.MOUNT_LOST, Reason.AWAITS_UNPACKER, Reason.NEEDS_PERSON);

    enum Kind {
        MATCH,
        /** A match for what is left over from an import, which is never blocklisted. */
        LEFTOVER,
        CLEAR,
        NO_EVIDENCE
    }

    static Verdict match(String detail) {
        return new Verdict(Kind.MATCH, detail, Optional.empty());
    }

    static Verdict leftover(String detail) {
        return new Verdict(Kind.LEFTOVER, detail, Optional.empty());
    }

    static Verdict held(Hold hold) {
        return new Verdict(Kind.NO_EVIDENCE, hold.detail(), Optional.of(hold.reason()));
    }

    static Verdict kept(Reason reason) {
        return new Verdict(Kind.CLEAR, "", Optional.of(reason));
    }

    boolean matches() {
        return kind == Kind.MATCH || kind == Kind.LEFTOVER;
    }

    boolean clears() {
        return kind == Kind.CLEAR;
    }

    /** Returns whether the job looked, and found that the trouble is not the release's, or may not be. */
    boolean spares() {
        return note.filter(SPARING::contains).isPresent();
    }

    boolean isHeld() {
        return note.filter(Reason::isHold).isPresent();
    }

    /** Returns what to show when a write waits for a match and this is not one. */
    Hold hold() {
        return new Hold(note.orElse(Reason.MATCH_UNCONFIRMED), detail);
    }
}
