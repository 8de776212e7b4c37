package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.ValueStyle;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A change to one handoff, as a value. Only {@link Lifecycle} makes one, and only {@link HandoffStage} applies it. */
@Value.Immutable
@ValueStyle
interface Transition extends WithTransition {
    /** Returns the next phase, if it changes. */
    Optional<Phase> phase();

    /** Returns the handoff's record with what was learnt, if anything was. Its phase does not count. */
    Optional<Handoff> record();

    /** Returns the lines for its history. */
    List<Hold> events();

    /** Returns the writes to send, once their attempts are saved. */
    List<NextStep.NamedWrite> sends();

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

    /** Returns one that changes nothing. */
    static Transition none() {
        return new Builder().build();
    }

    /** Returns one that moves to this phase, and goes on from there. */
    static Transition to(Phase phase) {
        return none().withPhase(phase).withGoesOn(true);
    }

    default Transition withEvent(Reason reason, String detail) {
        return withEvents(new Hold(reason, detail));
    }

    /** Builds a {@link Transition}. */
    final class Builder extends ImmutableTransition.Builder {}
}
