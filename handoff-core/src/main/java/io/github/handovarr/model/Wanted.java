package io.github.handovarr.model;

/** An *arr's two lists of wanted items. */
public enum Wanted {
    MISSING,
    CUTOFF
}
