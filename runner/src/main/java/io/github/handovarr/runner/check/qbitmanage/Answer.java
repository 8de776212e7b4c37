package io.github.handovarr.runner.check.qbitmanage;

/** An answer to a question that the file may not settle. The order is that of strength. */
enum Answer {
    NO,
    MAYBE,
    YES;

    static Answer of(boolean yes) {
        return yes ? YES : NO;
    }

    Answer and(Answer other) {
        return compareTo(other) <= 0 ? this : other;
    }

    Answer or(Answer other) {
        return compareTo(other) >= 0 ? this : other;
    }

    Answer not() {
        return this == MAYBE ? MAYBE : of(this == NO);
    }
}
