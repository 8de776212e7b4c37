package io.github.handovarr.check.qbitmanage;

/** An answer to a question that the file may not settle. */
enum Certainty {
    NO,
    MAYBE,
    YES
}
