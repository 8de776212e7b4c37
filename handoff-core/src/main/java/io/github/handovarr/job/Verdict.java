package io.github.handovarr.job;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Reading;
import java.util.Optional;

/**
 * A rule's answer about one download.
 *
 * @param kind the answer
 * @param detail what the rule saw, in words for the user
 * @param note why it is not a match, where a user would want to know
 * @param awaitsDetail whether the rule will answer once the engine has fetched a detail that it asked for
 */
public record Verdict(Kind kind, String detail, Optional<Reason> note, boolean awaitsDetail) {
    /** The download is fine: its strikes are reset, and its handoff is withdrawn. */
    public static final Verdict CLEAR = new Verdict(Kind.CLEAR, "", Optional.empty());

    /** Nothing can be said now: its strikes and its handoff stay as they are. */
    public static final Verdict NO_EVIDENCE = new Verdict(Kind.NO_EVIDENCE, "", Optional.empty());

    /** The answers. */
    public enum Kind {
        MATCH,
        /** A match for what is left over from an import, which is never blocklisted. */
        LEFTOVER,
        CLEAR,
        NO_EVIDENCE
    }

    /** Makes one that awaits no detail. */
    public Verdict(Kind kind, String detail, Optional<Reason> note) {
        this(kind, detail, note, false);
    }

    /** Returns a match, which adds a strike. Match only where the release itself is at fault. */
    public static Verdict match(String detail) {
        return new Verdict(Kind.MATCH, detail, Optional.empty());
    }

    /** Returns a match that cleans up, but does not blocklist. */
    public static Verdict leftover(String detail) {
        return new Verdict(Kind.LEFTOVER, detail, Optional.empty());
    }

    /** Returns no evidence, because of a hold that the user should see. */
    public static Verdict held(Reason reason, String detail) {
        return new Verdict(Kind.NO_EVIDENCE, detail, Optional.of(reason));
    }

    /** Returns no evidence, because the detail of this name is unavailable. */
    public static Verdict unread(String what, Reading<?> reading) {
        return new Verdict(
                Kind.NO_EVIDENCE, what + ": " + reading.problem(), Optional.of(Reason.UNREAD), reading.isPending());
    }

    /** Returns clear, with a reason for {@code plan} to show. */
    public static Verdict kept(Reason reason) {
        return new Verdict(Kind.CLEAR, "", Optional.of(reason));
    }

    /** Returns whether it adds a strike. */
    public boolean matches() {
        return kind == Kind.MATCH || kind == Kind.LEFTOVER;
    }

    /** Returns whether it resets the strikes. */
    public boolean clears() {
        return kind == Kind.CLEAR;
    }

    /** Returns whether a hold keeps the rule from answering. */
    public boolean isHeld() {
        return note.filter(Reason::isHold).isPresent();
    }
}
