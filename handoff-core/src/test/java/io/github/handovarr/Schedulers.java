package io.github.handovarr;

import io.github.handovarr.internal.engine.Scheduler;

/** Opens the builder's scheduler to the tests of other packages. */
public final class Schedulers {
    private Schedulers() {}

    public static Handovarr.Builder set(Handovarr.Builder builder, Scheduler scheduler) {
        return builder.scheduler(scheduler);
    }
}
