package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something that can keep a strike or a write from happening. A guard that cannot see holds: it reads every detail
 * through its {@link GuardReads}, and whatever that could not read is a hold even where the guard itself finds none.
 */
public abstract class Guard {
    Guard() {}

    /** Returns the hold of the first of these guards that has one. */
    public static Optional<Hold> first(Facts facts, Guard... guards) {
        return Stream.of(guards).flatMap(guard -> guard.check(facts).stream()).findFirst();
    }

    /** Returns the hold that is due, or nothing to let it go on. */
    public final Optional<Hold> check(Facts facts) {
        GuardReads evidence = new GuardReads(facts.lookup());
        return examine(facts, evidence).or(evidence::gap);
    }

    /** Returns the hold that follows from what could be read. */
    abstract Optional<Hold> examine(Facts facts, GuardReads evidence);
}
