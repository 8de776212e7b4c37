package io.github.handovarr.policy;

/** What happens to an overdue handoff: {@code on_timeout}. */
public enum OnTimeout {
    WARN,
    FOLLOW_UP,
    REMOVE
}
