package io.github.handovarr.ledger;

import java.util.Locale;

/** The four states of a handoff. */
public enum HandoffState {
    WAITING,
    FOLLOWING_UP,
    DONE,
    WITHDRAWN;

    /** Returns its name for users, such as {@code following_up}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns whether Handovarr still has work to do. */
    public boolean isOpen() {
        return this == WAITING || this == FOLLOWING_UP;
    }
}
