package io.github.handovarr.simulation;

import java.util.List;

/** Eight of the promises. Every history checks them all, and its seed picks the one that it presses hardest. */
enum Promise {
    ONE_OWNER,
    HANDS_OFF,
    NOT_EARLY,
    ONCE,
    NOT_LOST,
    NOT_WRONG,
    DOUBT_HOLDS,
    DETERMINISTIC;

    static Promise pressedBy(long seed) {
        return values()[Math.floorMod(seed, values().length)];
    }

    /** Returns the nth of the seeds that press this promise. */
    long seed(long n) {
        return n * values().length + List.of(values()).indexOf(this);
    }

    /** Ends the history unless the condition holds. */
    void require(boolean condition, String otherwise, Object subject) {
        if (!condition) {
            throw new Violation(this + " is broken: " + otherwise, subject);
        }
    }

    /** A broken promise. It is an error, so that the engine cannot take it for a service's failure. */
    static final class Violation extends AssertionError {
        private static final long serialVersionUID = 1L;

        Violation(String message, Object subject) {
            super(message + " [" + subject + "]");
        }
    }
}
