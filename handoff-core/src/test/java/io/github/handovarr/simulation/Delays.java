package io.github.handovarr.simulation;

import io.github.handovarr.world.Network;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.List;

/**
 * Chooses the order and the delay of every answer. While Handovarr waits for one, people protect, keep, replace and
 * delete downloads, which gives it work to do around the slow service.
 */
final class Delays {
    /** The pace at which every answer comes at once. */
    static final int NONE = 0;

    private static final List<Integer> SECONDS = List.of(1, 4, 6, 6, 12, 12, 40, 200);
    private static final List<Change> MEANWHILE =
            List.of(Change.TOGGLE_PROTECTED_TAG, Change.ASK_TO_KEEP, Change.ASK_TO_REPLACE, Change.DELETE);

    private final Network network;
    private final Trace trace;
    private final Dice dice;
    private boolean on;

    Delays(World world, Story story, Trace trace, int pace) {
        this.network = world.network();
        this.trace = trace;
        this.dice = new Dice(pace);
        this.on = pace != NONE;
        if (on) {
            int slowness = dice.pick(List.of(3, 10, 30));
            network.order(count -> dice.below(count));
            network.wayThere(worker ->
                    delay(slowness / 3, "the next call to " + worker.service().label()));
            network.wayBack(calls -> delay(slowness, calls));
            network.whileWaiting(() -> {
                if (on && allowsLastMoment() && dice.percent(15)) {
                    story.play(new Step.ToDownload(dice.pick(MEANWHILE), dice.below(24), dice.percent(70), 0));
                }
            });
        }
    }

    /** Returns whether anything at all may change as a pass begins. A write that is still on its way cannot know of it. */
    boolean allowsRace() {
        return !on || network.isQuiet();
    }

    /** Returns whether a change can still be caught by the last check before each write. */
    boolean allowsLastMoment() {
        return !on || !network.mayBeWriting();
    }

    void end() {
        on = false;
    }

    private Duration delay(int percent, Object what) {
        if (!on || !dice.percent(percent)) {
            return Duration.ZERO;
        }
        int seconds = dice.pick(SECONDS);
        trace.note(() -> "    ~ " + seconds + " s for " + what);
        return Duration.ofSeconds(seconds);
    }
}
