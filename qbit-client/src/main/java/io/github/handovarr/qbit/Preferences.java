package io.github.handovarr.qbit;

/**
 * The settings by which qBittorrent itself can delete a torrent, and those that hide its files from a cleaner.
 *
 * @param shareLimitAction what it does when a torrent reaches a share limit, its own or a global one
 * @param ratioLimit the global ratio limit. Here and in the next two, zero is a limit, and less means none
 * @param seedingLimitMinutes the global seeding time limit
 * @param inactiveLimitMinutes the global limit on seeding without any transfer
 * @param incompleteFolderEnabled whether unfinished torrents are kept in a folder of their own
 * @param incompleteSuffixEnabled whether unfinished files end in {@code .!qB}
 */
public record Preferences(
        ShareLimitAction shareLimitAction,
        double ratioLimit,
        long seedingLimitMinutes,
        long inactiveLimitMinutes,
        boolean incompleteFolderEnabled,
        boolean incompleteSuffixEnabled) {
    /** What qBittorrent does at a share limit. */
    public enum ShareLimitAction {
        STOP,
        REMOVE,
        REMOVE_WITH_FILES,
        SUPER_SEED,
        /** One that Handovarr does not know. */
        UNKNOWN;

        /** Returns whether it removes the torrent. */
        public boolean removes() {
            return this == REMOVE || this == REMOVE_WITH_FILES;
        }
    }

    /** Returns whether any global share limit is on. */
    public boolean globalLimitsEnabled() {
        return ratioLimit >= 0 || seedingLimitMinutes >= 0 || inactiveLimitMinutes >= 0;
    }
}
