package io.github.handovarr.simulation;

/** Trouble that is no fault of any release. */
enum BadDay {
    LIBRARY_FULL,
    DOWNLOAD_DISK_FULL,
    MOUNT_LOST,
    DISK_LOST,
    LINE_CUT,
    DISCONNECTED,
    PRIVATE_TRACKER_DOWN,
    PUBLIC_TRACKER_DOWN,
    SLOW_UNPACKER,
    CLOCK_BEHIND,
    CLOCK_AHEAD
}
