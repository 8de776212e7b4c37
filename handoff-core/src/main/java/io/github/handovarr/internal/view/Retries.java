package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/** Counts the attempts at a write, and says when the next one, or the next read, is due. */
public final class Retries {
    /** How long a write with an unknown outcome may take to show. */
    public static final Duration SETTLING = Duration.ofMinutes(5);

    private static final Duration LONGEST_BACK_OFF = Duration.ofHours(1);
    private static final int MOST_DOUBLINGS = 20;

    private Retries() {}

    /** Returns the attempts with one more, whose outcome is unknown until a result says otherwise. */
    public static Attempts next(Optional<Attempts> earlier, Instant now) {
        return new Attempts(
                earlier.map(Attempts::count).orElse(0) + 1,
                earlier.map(Attempts::refused).orElse(0),
                now,
                Outcome.UNKNOWN,
                "");
    }

    /** Returns the hold that is due unless it is time to send: at once, in the next cycle, and then at doubling intervals. */
    public static Optional<Hold> backOff(View view, Write write, Optional<Attempts> earlier) {
        return earlier.filter(made -> !view.snapshot.full() || !isDue(view, made))
                .map(made -> {
                    String what = write.name().toLowerCase(Locale.ROOT) + ", attempt " + made.count();
                    return new Hold(Reason.WRITE_FAILED, made.error().isEmpty() ? what : what + ": " + made.error());
                });
    }

    /** Returns when to read again. The wait is half the time waited so far, so a long one costs only a few passes. */
    public static Instant nextRead(Instant since, Instant now, Duration shortestWait) {
        Duration half = Duration.between(since, now).dividedBy(2);
        return now.plus(half.compareTo(shortestWait) > 0 ? half : shortestWait);
    }

    private static boolean isDue(View view, Attempts made) {
        Duration timer = view.policy.timer();
        // Half a timer short, so that the cycle which falls on the deadline does not miss it by a moment.
        Duration wait = timer.multipliedBy(1L << Math.min(made.count() - 1, MOST_DOUBLINGS))
                .minus(timer.dividedBy(2));
        return made.count() == 1 || view.hasPassed(wait, made.last()) || view.hasPassed(LONGEST_BACK_OFF, made.last());
    }
}
