package io.github.handovarr.model;

/**
 * A torrent's own share limits, as a cleaner may overwrite them. In each number, -2 stands for the client's global
 * setting and -1 for no limit.
 *
 * @param ratio the ratio limit
 * @param seedingMinutes the seeding time limit
 * @param inactiveMinutes the limit on seeding time without any transfer
 * @param action what the client does once a limit is reached
 */
public record ShareLimits(double ratio, long seedingMinutes, long inactiveMinutes, AtLimit action) {
    /** The limits of a torrent that has none of its own. */
    public static final ShareLimits GLOBAL = new ShareLimits(-2, -2, -2, AtLimit.GLOBAL);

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
