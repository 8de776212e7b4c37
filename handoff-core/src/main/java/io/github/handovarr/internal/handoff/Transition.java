package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.ValueStyle;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * One step in a handoff's life, as a value. The helpers in this package say what to send and why. Only
 * {@link Lifecycle} names the next phase, and only {@link Handoffs} applies a transition.
 */
@Value.Immutable
@ValueStyle
interface Transition extends WithTransition {
    /** A write, and what to call it in the handoff's history. */
    record Send(Action action, Reason reason, String detail) {}

    /** Returns the next phase, if it changes. */
    Optional<Phase> phase();

    /** Returns the handoff's record with what was learnt, if anything was. Its phase does not count. */
    Optional<Handoff> record();

    /** Returns the lines for its history. */
    List<Hold> events();

    /** Returns the writes to send, once their attempts are saved. */
    List<Send> sends();

    /** Returns where it stands afterwards. Without this, that is its last write, or stays as it was. */
    Optional<Hold> status();

    /** Returns when another pass could take it further. */
    Optional<Instant> wakeAt();

    /** Returns whether it counts towards {@code max_actions_per_cycle}. */
    @Value.Default
    default boolean usesAction() {
        return false;
    }

    /** Returns whether the handoff goes on in this same pass. */
    @Value.Default
    default boolean goesOn() {
        return false;
    }

    /** Returns whether its status is a reason of one of these kinds. */
    default boolean says(Reason.Kind... kinds) {
        return status().filter(it -> List.of(kinds).contains(it.reason().kind()))
                .isPresent();
    }

    /** Returns one that changes nothing. */
    static Transition none() {
        return new Builder().build();
    }

    /** Returns one that moves to this phase, and goes on from there. */
    static Transition to(Phase phase) {
        return none().withPhase(phase).withGoesOn(true);
    }

    /** Returns one that notes something in the record, and goes on. It is absent if there is nothing new. */
    static Optional<Transition> noting(Handoff old, Handoff next) {
        return next.equals(old)
                ? Optional.empty()
                : Optional.of(none().withRecord(next).withGoesOn(true));
    }

    /** Returns one that leaves the handoff standing here until the next pass. */
    static Transition stay(Hold status) {
        return none().withStatus(status);
    }

    static Transition stay(Reason reason) {
        return stay(new Hold(reason, ""));
    }

    static Transition send(Action action, Reason reason, String detail) {
        return none().withSends(new Send(action, reason, detail));
    }

    default Transition withEvent(Reason reason, String detail) {
        return withEvents(new Hold(reason, detail));
    }

    /** Builds a {@link Transition}. */
    final class Builder extends ImmutableTransition.Builder {}
}
