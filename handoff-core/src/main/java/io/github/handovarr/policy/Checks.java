package io.github.handovarr.policy;

import java.time.Duration;

/** Checks that name the configuration key and the remedy. */
final class Checks {
    private Checks() {}

    static void that(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }

    static void tag(String key, String tag) {
        that(!tag.isBlank(), key + " is empty: give a tag");
        that(!tag.contains(","), key + " contains a comma, at which the download client would split it");
        that(tag.equals(tag.strip()), key + " begins or ends with a space, which the download client would drop");
    }

    static void notNegative(String key, double value) {
        that(value >= 0, key + " must be zero or more");
    }

    static void notNegative(String key, Duration value) {
        that(!value.isNegative(), key + " must be zero or more");
    }
}
