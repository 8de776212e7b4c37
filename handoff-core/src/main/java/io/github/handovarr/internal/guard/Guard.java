package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import java.util.Optional;

/** Something that can keep a strike or a write from happening. */
@FunctionalInterface
public interface Guard {
    /** A guard that lets everything go. */
    Guard NONE = facts -> Optional.empty();

    /** Returns the hold that is due, or nothing to let it go on. */
    Optional<Hold> check(Facts facts);

    /** Returns a guard that asks this one, and then the other. */
    default Guard and(Guard next) {
        return facts -> check(facts).or(() -> next.check(facts));
    }
}
