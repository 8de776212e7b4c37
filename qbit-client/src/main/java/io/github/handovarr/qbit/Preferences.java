package io.github.handovarr.qbit;

import io.github.handovarr.port.ServiceException;
import java.io.IOException;
import java.util.Set;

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

    static Preferences read(Json json) throws IOException, ServiceException {
        Fields all = json.object(Set.of(
                "max_ratio_act",
                "max_ratio",
                "max_seeding_time",
                "max_inactive_seeding_time",
                "max_ratio_enabled",
                "max_seeding_time_enabled",
                "max_inactive_seeding_time_enabled",
                "temp_path_enabled",
                "incomplete_files_ext"));
        ShareLimitAction action = switch (all.word("max_ratio_act")) {
            case "0" -> ShareLimitAction.STOP;
            case "1" -> ShareLimitAction.REMOVE;
            case "2" -> ShareLimitAction.SUPER_SEED;
            case "3" -> ShareLimitAction.REMOVE_WITH_FILES;
            case "" -> throw Json.malformed("max_ratio_act");
            default -> ShareLimitAction.UNKNOWN;
        };
        return new Preferences(
                action,
                limit(all, "max_ratio"),
                (long) limit(all, "max_seeding_time"),
                (long) limit(all, "max_inactive_seeding_time"),
                all.flag("temp_path_enabled"),
                all.flag("incomplete_files_ext"));
    }

    private static double limit(Fields all, String name) throws ServiceException {
        return all.flag(name + "_enabled") ? Math.max(0, all.number(name, 0).doubleValue()) : -1;
    }
}
