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
    /** The user's alternative speed limit of 1 KiB/s is on. */
    THROTTLED,
    /** The seeders are off for the night. It ends by itself. */
    SEEDERS_ASLEEP,
    /** One disk of a pool mounts late, so a few torrents miss their files. It ends by itself. */
    LATE_MOUNT,
    SECOND_CLIENT_DOWN,
    CLOCK_BEHIND,
    CLOCK_AHEAD
}
