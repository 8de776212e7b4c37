package io.github.handovarr.model;

/**
 * A torrent's own limits, as a cleaner may overwrite them. In the first three, -2 stands for the client's global
 * setting and -1 for no limit.
 *
 * @param ratio the ratio limit
 * @param seedingMinutes the seeding time limit
 * @param inactiveMinutes the limit on seeding time without any transfer
 * @param action what the client does once a limit is reached
 * @param mode whether one limit must be reached for that, or all
 * @param uploadLimit the limit on its upload speed, in bytes a second. Zero means none
 */
public record ShareLimits(
        double ratio, long seedingMinutes, long inactiveMinutes, AtLimit action, Mode mode, long uploadLimit) {
    /** The limits of a torrent that has none of its own. */
    public static final ShareLimits GLOBAL = new ShareLimits(-2, -2, -2, AtLimit.GLOBAL);

    /** Makes limits in the client's global mode, with none on the upload speed. */
    public ShareLimits(double ratio, long seedingMinutes, long inactiveMinutes, AtLimit action) {
        this(ratio, seedingMinutes, inactiveMinutes, action, Mode.GLOBAL, 0);
    }

    /** Returns the same with another limit on the upload speed. */
    public ShareLimits withUploadLimit(long bytesPerSecond) {
        return new ShareLimits(ratio, seedingMinutes, inactiveMinutes, action, mode, bytesPerSecond);
    }

    /** How many of its limits a torrent must reach. */
    public enum Mode {
        /** Whatever the client's global setting says. Up to qBittorrent 5.2 there is no other choice. */
        GLOBAL,
        ANY,
        ALL
    }

    /** What a client does with a torrent that has reached a limit. */
    public enum AtLimit {
        /** Whatever its global setting says. Before qBittorrent 5.2 there is no other choice. */
        GLOBAL,
        STOP,
        REMOVE,
        REMOVE_WITH_FILES,
        /** It seeds on, in super-seeding mode. */
        SUPER_SEED
    }
}
