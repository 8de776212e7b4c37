package io.github.handovarr.world;

/** What can go wrong with one call. To a read or to the store, all that is not a crash is simply a failure. */
public enum Fault {
    NONE,
    /** No connection. */
    UNREACHABLE,
    /** The service turns the request down. */
    REJECTED,
    /** No answer, and no effect. */
    LOST_REQUEST,
    /** No answer, but the write has its effect. */
    LOST_REPLY,
    /** No answer, and the write has its effect two minutes later. */
    LATE,
    /** The service says yes, and does nothing. */
    NO_EFFECT,
    /** The service says yes, but {@code history/failed} gets no further than the blocklist entry. */
    HALF_EFFECT,
    /** Handovarr dies just before the call. */
    CRASH_BEFORE,
    /** Handovarr dies once the call has had its effect. */
    CRASH_AFTER
}
