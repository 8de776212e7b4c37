package io.github.handovarr.simulation;

import java.util.Set;

/** Ends a history when one of the promises that it watches is broken. */
record Judge(Set<Promise> watched) {
    void require(Promise promise, boolean condition, String otherwise, Object subject) {
        requireToGoOn(promise, condition || !watched.contains(promise), otherwise, subject);
    }

    /** For a condition without which nothing more can be judged. It ends the history whichever promises are watched. */
    void requireToGoOn(Promise promise, boolean condition, String otherwise, Object subject) {
        if (!condition) {
            throw new Violation(promise, otherwise, subject);
        }
    }
}
