package io.github.handovarr.qbit;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.github.handovarr.http.Required;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.ShareLimits.AtLimit;
import io.github.handovarr.model.TorrentState;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * An entry of {@code torrents/info}. Its limits on time are in minutes. The tags are required, since a torrent that was
 * read without them would lose its protection.
 */
@JsonNaming(SnakeCaseStrategy.class)
record TorrentEntry(
        @Required String hash,
        String infohashV1,
        String infohashV2,
        @Required long addedOn,
        String name,
        @Required String state,
        @Required String tags,
        String category,
        String magnetUri,
        String tracker,
        Optional<Boolean> hasMetadata,
        @JsonProperty("private") Optional<Boolean> isPrivate,
        OptionalLong size,
        OptionalLong totalSize,
        long amountLeft,
        double progress,
        long completed,
        OptionalLong downloaded,
        int priority,
        long dlspeed,
        long dlLimit,
        long upLimit,
        long upspeed,
        String savePath,
        String downloadPath,
        String contentPath,
        double ratio,
        long seedingTime,
        long completionOn,
        long lastActivity,
        OptionalDouble maxRatio,
        OptionalLong maxSeedingTime,
        OptionalLong maxInactiveSeedingTime,
        OptionalDouble ratioLimit,
        OptionalLong seedingTimeLimit,
        OptionalLong inactiveSeedingTimeLimit,
        String shareLimitAction,
        String shareLimitsMode) {
    private static final Map<AtLimit, String> ACTIONS = Map.of(
            AtLimit.STOP,
            "Stop",
            AtLimit.REMOVE,
            "Remove",
            AtLimit.REMOVE_WITH_FILES,
            "RemoveWithContent",
            AtLimit.SUPER_SEED,
            "EnableSuperSeeding");

    TorrentEntry {
        if (hash.isEmpty()) {
            throw new IllegalArgumentException("A torrent has no hash");
        }
    }

    static String nameOf(AtLimit action) {
        return ACTIONS.getOrDefault(action, "Default");
    }

    static String nameOf(ShareLimits.Mode mode) {
        return switch (mode) {
            case GLOBAL -> "Default";
            case ANY -> "MatchAny";
            case ALL -> "MatchAll";
        };
    }

    /** Returns a path with forward slashes, and none at the end. */
    static String path(String raw) {
        String path = raw.replace('\\', '/');
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    TorrentState torrentState() {
        return switch (state) {
            case "downloading" -> TorrentState.DOWNLOADING;
            // qBittorrent never calls a forced torrent stalled.
            case "forcedDL" -> dlspeed > 0 ? TorrentState.DOWNLOADING : TorrentState.STALLED;
            case "stalledDL" -> TorrentState.STALLED;
            case "metaDL", "forcedMetaDL" -> TorrentState.FETCHING_METADATA;
            case "uploading", "stalledUP", "forcedUP", "queuedUP" -> TorrentState.SEEDING;
            case "pausedUP", "stoppedUP" -> TorrentState.STOPPED_SEEDING;
            case "missingFiles" -> TorrentState.MISSING_FILES;
            case "error" -> TorrentState.ERROR;
            default -> TorrentState.OTHER;
        };
    }

    /** qBittorrent 4 has no {@code has_metadata}. A size shows that metadata has arrived, sooner than the state does. */
    boolean knowsFiles() {
        return hasMetadata.orElse(
                totalSize.orElse(size.orElse(torrentState() == TorrentState.FETCHING_METADATA ? 0 : 1)) > 0);
    }

    Privacy privacy() {
        return isPrivate
                .filter(flag -> knowsFiles())
                .map(flag -> flag ? Privacy.PRIVATE : Privacy.PUBLIC)
                .orElse(Privacy.UNKNOWN);
    }

    /** The state counts too, since during a check the progress is that of the check. */
    boolean complete() {
        return knowsFiles() && (state.endsWith("UP") || state.equals("uploading") || progress >= 1);
    }

    String content() {
        return knowsFiles() ? path(contentPath) : "";
    }

    /** Returns the folder that holds the content now. If one folder lies inside the other, it is the deeper one. */
    String folder() {
        String save = path(savePath);
        String download = path(downloadPath);
        boolean inDownload = !download.isEmpty()
                && holdsContent(download)
                && (download.length() > save.length() || !holdsContent(save));
        return inDownload ? download : save;
    }

    ShareLimits ownLimits() {
        return new ShareLimits(
                ratioLimit.orElse(-2),
                seedingTimeLimit.orElse(-2),
                inactiveSeedingTimeLimit.orElse(-2),
                action(),
                mode(),
                Math.max(0, upLimit));
    }

    /**
     * Versions after 5.2 have modes. The listing does not say which one a torrent inherits from its category or the
     * preferences, so only a torrent that itself says "any" is sure to be done at its first limit.
     */
    boolean needsAllLimits() {
        return !shareLimitsMode.isEmpty() && mode() != ShareLimits.Mode.ANY;
    }

    private ShareLimits.Mode mode() {
        return switch (shareLimitsMode) {
            case "MatchAny" -> ShareLimits.Mode.ANY;
            case "MatchAll" -> ShareLimits.Mode.ALL;
            default -> ShareLimits.Mode.GLOBAL;
        };
    }

    private AtLimit action() {
        for (Map.Entry<AtLimit, String> action : ACTIONS.entrySet()) {
            if (action.getValue().equals(shareLimitAction)) {
                return action.getKey();
            }
        }
        return AtLimit.GLOBAL;
    }

    private boolean holdsContent(String folder) {
        return (content() + "/").startsWith(folder + "/");
    }
}
