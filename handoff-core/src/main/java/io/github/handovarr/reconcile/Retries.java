package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Counts the attempts at a write, and says when the next is due. */
final class Retries {
    /** How long a write with an unknown outcome may take to show. */
    static final Duration SETTLING = Duration.ofMinutes(5);

    private static final Duration LONGEST_BACK_OFF = Duration.ofHours(1);
    private static final int MOST_DOUBLINGS = 20;

    private Retries() {}

    /** Returns the attempts with one more, whose outcome is unknown until a result says otherwise. */
    static Attempts next(Optional<Attempts> earlier, Instant now) {
        return new Attempts(
                earlier.map(Attempts::count).orElse(0) + 1,
                earlier.map(Attempts::refused).orElse(0),
                now,
                Outcome.UNKNOWN,
                "");
    }

    /** Returns whether to send now: at once, then on the next cycle, and then at doubling intervals. */
    static boolean isDue(Pass pass, Optional<Attempts> earlier) {
        if (earlier.isEmpty()) {
            return true;
        }
        if (!pass.snapshot.full()) {
            return false;
        }
        Attempts attempts = earlier.get();
        Duration timer = pass.policy.timer();
        // Half a timer short, so that the cycle which falls on the deadline does not miss it by a moment.
        Duration backOff = timer.multipliedBy(1L << Math.min(attempts.count() - 1, MOST_DOUBLINGS))
                .minus(timer.dividedBy(2));
        return attempts.count() == 1
                || pass.hasPassed(backOff, attempts.last())
                || pass.hasPassed(LONGEST_BACK_OFF, attempts.last());
    }

    /** Returns how many attempts may have had an effect. */
    static int sent(Optional<Attempts> attempts) {
        return attempts.map(made -> made.count() - made.refused()).orElse(0);
    }

    static String describe(Write write, Attempts attempts) {
        String what = write.name().toLowerCase(Locale.ROOT) + ", attempt " + attempts.count();
        return attempts.error().isEmpty() ? what : what + ": " + attempts.error();
    }

    /** Enters how the last plan's steps went. */
    static void record(
            List<StepResult> results,
            Map<Long, Handoff> handoffs,
            Map<DownloadId, Watch> watches,
            Map<ItemId, Instant> searches) {
        for (StepResult result : results) {
            Step step = result.step();
            if (step.handoff().isPresent()) {
                handoffs.computeIfPresent(step.handoff().getAsLong(), (id, handoff) -> {
                    Map<Write, Attempts> attempts = new TreeMap<>(handoff.attempts());
                    attempts.computeIfPresent(step.action().write(), (write, made) -> with(made, result));
                    return handoff.withAttempts(attempts);
                });
            } else if (step.action() instanceof Action.Search search) {
                if (result.outcome() == Outcome.REFUSED) {
                    search.itemIds().forEach(item -> searches.remove(new ItemId(search.service(), item)));
                }
            } else {
                watches.computeIfPresent(
                        step.download(),
                        (id, watch) -> watch.withDeselecting(watch.deselecting().map(made -> with(made, result))));
            }
        }
    }

    private static Attempts with(Attempts made, StepResult result) {
        int refused = made.refused() + (result.outcome() == Outcome.REFUSED ? 1 : 0);
        return new Attempts(made.count(), refused, made.last(), result.outcome(), result.error());
    }
}
