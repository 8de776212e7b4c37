package io.github.handovarr.internal.engine;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * When the next cycle and the next look are due. It goes by elapsed time, so setting the system's clock has no effect,
 * and cycles that were missed are not made up for.
 */
public record Timetable(Duration nextCycle, Duration nextLook) {
    /** The longest pause before a look. */
    public static final Duration LOOK_INTERVAL = Duration.ofSeconds(10);

    static final Timetable START = new Timetable(Duration.ZERO, Duration.ZERO);

    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);

    Timetable withCycleAt(Duration time) {
        return new Timetable(time, nextLook);
    }

    Timetable withLookAt(Duration time) {
        return new Timetable(nextCycle, time);
    }

    /** The next look comes early for a handoff that is due, but never without a pause. */
    Timetable paused(Duration now, Optional<Duration> untilDue) {
        Duration pause = untilDue.map(due -> Collections.max(List.of(due, SHORTEST_PAUSE)))
                .filter(due -> due.compareTo(LOOK_INTERVAL) < 0)
                .orElse(LOOK_INTERVAL);
        return withLookAt(now.plus(pause));
    }

    /** After a failure the looks would fail too, with the same line in the log every few seconds. */
    Timetable failed() {
        return withLookAt(nextCycle);
    }
}
