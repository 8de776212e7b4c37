package io.github.handovarr.qbit;

import io.github.handovarr.port.ServiceException;
import java.io.IOException;
import java.util.Set;

/**
 * The settings by which qBittorrent itself can delete a torrent, and those that hide its files from a cleaner.
 *
 * @param shareLimitAction what it does when a torrent reaches a share limit, its own or a global one
 * @param ratioLimitEnabled whether there is a global ratio limit
 * @param seedingTimeLimitEnabled whether there is a global seeding time limit
 * @param inactiveTimeLimitEnabled whether there is a global limit on inactive seeding time
 * @param incompleteFolderEnabled whether unfinished torrents are kept in a folder of their own
 * @param incompleteSuffixEnabled whether unfinished files end in {@code .!qB}
 */
public record Preferences(
        ShareLimitAction shareLimitAction,
        boolean ratioLimitEnabled,
        boolean seedingTimeLimitEnabled,
        boolean inactiveTimeLimitEnabled,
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
        return ratioLimitEnabled || seedingTimeLimitEnabled || inactiveTimeLimitEnabled;
    }

    static Preferences read(Json json) throws IOException, ServiceException {
        Fields all = json.object(Set.of(
                "max_ratio_act",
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
                all.flag("max_ratio_enabled"),
                all.flag("max_seeding_time_enabled"),
                all.flag("max_inactive_seeding_time_enabled"),
                all.flag("temp_path_enabled"),
                all.flag("incomplete_files_ext"));
    }
}
