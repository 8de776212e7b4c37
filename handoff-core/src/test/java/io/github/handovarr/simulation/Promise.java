package io.github.handovarr.simulation;

/** The promises of the safety page. {@link Truth} judges the last, and {@link Simulation} the others. */
enum Promise {
    ONE_OWNER,
    HANDS_OFF,
    NOT_EARLY,
    ONCE,
    NOT_LOST,
    NOT_WRONG,
    UNKNOWN_HOLDS,
    DETERMINISTIC,
    GOOD_STAYS
}
