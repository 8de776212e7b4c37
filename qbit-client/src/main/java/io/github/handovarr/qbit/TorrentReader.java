package io.github.handovarr.qbit;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.ShareLimits.AtLimit;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.port.ServiceException;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one reply of {@code torrents/info}. Its torrents share the strings that repeat. */
final class TorrentReader {
    private static final Set<String> FIELDS = Set.of(
            "hash",
            "infohash_v1",
            "infohash_v2",
            "added_on",
            "name",
            "state",
            "tags",
            "category",
            "magnet_uri",
            "tracker",
            "has_metadata",
            "private",
            "size",
            "total_size",
            "progress",
            "completed",
            "dlspeed",
            "dl_limit",
            "upspeed",
            "save_path",
            "download_path",
            "content_path",
            "ratio",
            "max_ratio",
            "seeding_time",
            "max_seeding_time",
            "amount_left",
            "last_activity",
            "max_inactive_seeding_time",
            "ratio_limit",
            "seeding_time_limit",
            "inactive_seeding_time_limit",
            "share_limit_action");

    private static final Map<String, AtLimit> AT_LIMIT = Map.of(
            "Stop",
            AtLimit.STOP,
            "Remove",
            AtLimit.REMOVE,
            "RemoveWithContent",
            AtLimit.REMOVE_WITH_FILES,
            "EnableSuperSeeding",
            AtLimit.SUPER_SEED);

    /** What a shared string takes beside its text, in characters. */
    private static final int SHARING_COST = 40;

    private final Map<String, String> strings = new HashMap<>();
    private final Map<String, List<String>> tagLists = new HashMap<>();
    private final Map<ShareLimits, ShareLimits> limits = new HashMap<>(Map.of(ShareLimits.GLOBAL, ShareLimits.GLOBAL));
    private final AnnounceUrls announceUrls = new AnnounceUrls();

    /** What the shared strings have grown by since the last torrent. */
    private long newlyShared;

    private TorrentReader() {}

    static List<Torrent> read(Json json) throws IOException, ServiceException {
        var reader = new TorrentReader();
        return json.list(FIELDS, reader::torrent, (fields, torrent) -> reader.characters(torrent));
    }

    /** Returns a path with forward slashes, and none at the end. */
    static String path(String raw) {
        String path = raw.replace('\\', '/');
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    private Torrent torrent(Fields row) throws ServiceException {
        TorrentState state = state(
                row.require("state", String.class), row.number("dlspeed", 0).longValue());
        boolean hasMetadata = hasMetadata(row, state);
        String contentPath = hasMetadata ? path(row.text("content_path")) : "";
        double ratio = row.number("ratio", 0).doubleValue();
        List<AnnounceUrls.Tracker> trackers = announceUrls.of(row.text("magnet_uri"), row.text("tracker"));
        return Torrent.builder()
                .id(id(row))
                .name(row.text("name"))
                .state(state)
                // Required, since a torrent read without its tags would lose its protection.
                .tags(tagLists.computeIfAbsent(row.require("tags", String.class), this::tags))
                .trackerHosts(trackers.stream()
                        .map(tracker -> share(tracker.host()))
                        .filter(host -> !host.isEmpty())
                        .distinct()
                        .toList())
                .hasPasskey(trackers.stream().anyMatch(AnnounceUrls.Tracker::hasPasskey))
                // The list names a tracker even while its announces fail, so only trackerAnswers can tell.
                .trackerWorking(false)
                .size(Math.max(0, row.number("total_size", 0).longValue()))
                .bytesLeft(Math.max(0, row.number("amount_left", 0).longValue()))
                .lastActiveSecond(Math.max(0, row.number("last_activity", 0).longValue()))
                .category(share(row.text("category")))
                .hasMetadata(hasMetadata)
                .privacy(hasMetadata ? privacy(row) : Privacy.UNKNOWN)
                .complete(hasMetadata && complete(row, state))
                .checking(row.text("state").startsWith("checking"))
                .completedBytes(row.number("completed", 0).longValue())
                .downloadSpeed(row.number("dlspeed", 0).longValue())
                .downloadLimit(row.number("dl_limit", 0).longValue())
                .uploadSpeed(row.number("upspeed", 0).longValue())
                .savePath(share(savePath(row, contentPath)))
                .contentPath(contentPath)
                .ratio(ratio < 0 ? Double.POSITIVE_INFINITY : ratio)
                .ratioLimit(row.number("max_ratio", -1).doubleValue())
                .seedingSeconds(row.number("seeding_time", 0).longValue())
                .seedingLimitSeconds(seconds(row.number("max_seeding_time", -1).longValue()))
                .inactiveLimitSeconds(
                        seconds(row.number("max_inactive_seeding_time", -1).longValue()))
                .shareLimits(limits.computeIfAbsent(shareLimits(row), own -> own))
                .build();
    }

    private static long seconds(long limitMinutes) {
        return limitMinutes < 0 ? -1 : limitMinutes * 60;
    }

    private static ShareLimits shareLimits(Fields row) throws ServiceException {
        return new ShareLimits(
                row.number("ratio_limit", -2).doubleValue(),
                row.number("seeding_time_limit", -2).longValue(),
                row.number("inactive_seeding_time_limit", -2).longValue(),
                AT_LIMIT.getOrDefault(row.text("share_limit_action"), AtLimit.GLOBAL));
    }

    static String nameOf(AtLimit action) {
        return AT_LIMIT.keySet().stream()
                .filter(name -> AT_LIMIT.get(name) == action)
                .findAny()
                .orElse("Default");
    }

    /** Returns how much text a torrent adds to memory. Its magnet link, which is often longest, is not kept. */
    private long characters(Torrent torrent) {
        TorrentId id = torrent.id();
        // A reference to a shared string is as large as two characters.
        long characters = newlyShared
                + 2L * (torrent.tags().size() + torrent.trackerHosts().size());
        newlyShared = 0;
        return characters
                + id.hash().length()
                + id.v1().length()
                + id.v2().length()
                + torrent.name().length()
                + torrent.contentPath().length();
    }

    private TorrentId id(Fields row) throws ServiceException {
        String hash = row.text("hash");
        if (hash.isEmpty()) {
            throw Json.malformed("hash");
        }
        Instant addedOn =
                Instant.ofEpochMilli(row.require("added_on", Number.class).longValue() * 1000);
        return new TorrentId(hash, row.text("infohash_v1"), row.text("infohash_v2"), addedOn);
    }

    private static TorrentState state(String state, long speed) {
        return switch (state) {
            case "downloading" -> TorrentState.DOWNLOADING;
            // qBittorrent never calls a forced torrent stalled.
            case "forcedDL" -> speed > 0 ? TorrentState.DOWNLOADING : TorrentState.STALLED;
            case "stalledDL" -> TorrentState.STALLED;
            case "metaDL", "forcedMetaDL" -> TorrentState.FETCHING_METADATA;
            case "uploading", "stalledUP", "forcedUP", "queuedUP" -> TorrentState.SEEDING;
            case "pausedUP", "stoppedUP" -> TorrentState.STOPPED_SEEDING;
            case "missingFiles" -> TorrentState.MISSING_FILES;
            case "error" -> TorrentState.ERROR;
            default -> TorrentState.OTHER;
        };
    }

    /** qBittorrent 4 does not say, but knows a size only from metadata. The state lags, so the size decides. */
    private static boolean hasMetadata(Fields row, TorrentState state) throws ServiceException {
        long size = row.number("total_size", row.number("size", state == TorrentState.FETCHING_METADATA ? 0 : 1))
                .longValue();
        return row.find("has_metadata", Boolean.class).orElse(size > 0);
    }

    private static Privacy privacy(Fields row) throws ServiceException {
        return row.find("private", Boolean.class)
                .map(isPrivate -> isPrivate ? Privacy.PRIVATE : Privacy.PUBLIC)
                .orElse(Privacy.UNKNOWN);
    }

    private static boolean complete(Fields row, TorrentState state) throws ServiceException {
        return state == TorrentState.SEEDING
                || state == TorrentState.STOPPED_SEEDING
                // During a check, progress is that of the check.
                || row.text("state").equals("checkingUP")
                || row.number("progress", 0).doubleValue() >= 1;
    }

    /** Either folder may lie inside the other, so the deeper one that holds the content wins. */
    private static String savePath(Fields row, String contentPath) throws ServiceException {
        String save = path(row.text("save_path"));
        String download = path(row.text("download_path"));
        boolean inDownload = !download.isEmpty()
                && holds(download, contentPath)
                && (download.length() > save.length() || !holds(save, contentPath));
        return inDownload ? download : save;
    }

    private static boolean holds(String folder, String path) {
        return path.equals(folder) || path.startsWith(folder + "/");
    }

    private List<String> tags(String joined) {
        // The text is remembered, and so is its list, which has at most one reference for every two characters.
        newlyShared += 2L * joined.length() + SHARING_COST;
        return Arrays.stream(joined.split(",", -1))
                .map(String::trim)
                .filter(tag -> !tag.isEmpty())
                .map(this::share)
                .toList();
    }

    private String share(String text) {
        String shared = strings.putIfAbsent(text, text);
        if (shared != null) {
            return shared;
        }
        newlyShared += text.length() + SHARING_COST;
        return text;
    }
}
