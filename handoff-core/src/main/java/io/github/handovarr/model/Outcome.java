package io.github.handovarr.model;

/** What is known of a write from its reply alone. */
public enum Outcome {
    /** The service said yes, which does not prove an effect. */
    ACCEPTED,
    /** It was not sent, or was turned down: it certainly had no effect. */
    REFUSED,
    /** It may or may not have had an effect. */
    UNKNOWN
}
