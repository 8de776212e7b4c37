package io.github.handovarr.sandbox;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A torrent as each version of qBittorrent describes it. */
final class QbitJson {
    private static final long PIECE_SIZE = 1 << 20;

    private QbitJson() {}

    /** Writes an entry of {@code torrents/info}, or of {@code sync/maindata}, which leaves the hash out. */
    static void writeEntry(JsonGenerator json, SandboxTorrent torrent, boolean withHash) throws IOException {
        var fields = entry(torrent);
        if (!withHash) {
            fields.remove("hash");
        }
        json.writeStartObject();
        for (var field : fields.entrySet()) {
            if (field.getValue() instanceof String text) {
                json.writeStringField(field.getKey(), text);
            } else {
                json.writeFieldName(field.getKey());
                json.writeRawValue(literal(field.getValue()));
            }
        }
        json.writeEndObject();
    }

    /** Qt writes a whole double without a fraction. */
    private static String literal(@Nullable Object value) throws IOException {
        if (value instanceof Double number && number == Math.rint(number)) {
            return Long.toString(number.longValue());
        }
        return value instanceof Number || value instanceof Boolean
                ? value.toString()
                : Json.MAPPER.writeValueAsString(value);
    }

    private static Map<String, @Nullable Object> entry(SandboxTorrent torrent) {
        var version = torrent.store.version;
        var fields = new LinkedHashMap<String, @Nullable Object>(128);
        synchronized (torrent.store) {
            var view = torrent.view();
            long done = done(view);
            long uploaded = (long) (done * view.ratio());
            boolean complete = view.progress() >= 1;
            put(
                    fields,
                    "added_on",
                    view.addedOn(),
                    "amount_left",
                    view.size() - done,
                    "auto_tmm",
                    false,
                    "availability",
                    complete ? -1 : view.progress(),
                    "category",
                    view.category(),
                    "completed",
                    done,
                    "completion_on",
                    complete ? view.addedOn() : 0,
                    "content_path",
                    view.contentPath(),
                    "dl_limit",
                    torrent.downloadLimit,
                    "dlspeed",
                    torrent.downloadSpeed,
                    "download_path",
                    "",
                    "downloaded",
                    done,
                    "downloaded_session",
                    done,
                    "eta",
                    view.eta(),
                    "f_l_piece_prio",
                    false,
                    "force_start",
                    view.state().startsWith("forced"),
                    "hash",
                    view.hash(),
                    "infohash_v1",
                    view.infohashV1(),
                    "infohash_v2",
                    view.infohashV2(),
                    "last_activity",
                    torrent.lastActivity,
                    "magnet_uri",
                    magnet(view, torrent.tracker),
                    "max_ratio",
                    view.maxRatio(),
                    "max_seeding_time",
                    view.maxSeedingTime(),
                    "name",
                    view.name(),
                    "num_complete",
                    0,
                    "num_incomplete",
                    0,
                    "num_leechs",
                    0,
                    "num_seeds",
                    torrent.downloadSpeed > 0 ? 1 : 0,
                    "priority",
                    complete ? 0 : 1,
                    "progress",
                    view.progress(),
                    "ratio",
                    view.ratio(),
                    "ratio_limit",
                    torrent.ratioLimit,
                    "save_path",
                    view.savePath(),
                    "seeding_time",
                    view.seedingTime(),
                    "seeding_time_limit",
                    torrent.seedingMinutesLimit,
                    "seen_complete",
                    0,
                    "seq_dl",
                    false,
                    "size",
                    view.size(),
                    "state",
                    view.state(),
                    "super_seeding",
                    false,
                    "tags",
                    String.join(", ", view.tags()),
                    "time_active",
                    view.seedingTime() + 1,
                    "total_size",
                    torrent.totalSize(),
                    // qBittorrent goes on naming a tracker after its announces have begun to fail.
                    "tracker",
                    torrent.tracker,
                    "trackers_count",
                    torrent.tracker.isEmpty() ? 0 : 1,
                    "up_limit",
                    torrent.uploadLimit,
                    "uploaded",
                    uploaded,
                    "uploaded_session",
                    uploaded,
                    "upspeed",
                    torrent.uploadSpeed);
            if (version.atLeast(QbitVersion.V4_6)) {
                long own = torrent.inactiveMinutesLimit;
                put(
                        fields,
                        "inactive_seeding_time_limit",
                        own,
                        "max_inactive_seeding_time",
                        own == -2 ? torrent.store.maxInactiveMinutes : own);
            }
            if (version.atLeast(QbitVersion.V5_0)) {
                String path = torrent.filePaths().get(0);
                boolean folder = torrent.hasMetadata && path.contains("/");
                put(
                        fields,
                        "comment",
                        "",
                        "has_metadata",
                        torrent.hasMetadata,
                        "popularity",
                        0,
                        "reannounce",
                        0,
                        "root_path",
                        folder ? view.savePath() + "/" + path.substring(0, path.indexOf('/')) : "");
                fields.put("private", torrent.hasMetadata ? torrent.isPrivate : null);
            }
            if (version.atLeast(QbitVersion.V5_2)) {
                put(
                        fields,
                        "share_limit_action",
                        torrent.shareLimitAction,
                        "pieces_have",
                        done / PIECE_SIZE,
                        "pieces_num",
                        pieces(torrent));
            }
            fields.putAll(torrent.overrides);
        }
        return fields;
    }

    static ObjectNode properties(SandboxTorrent torrent) {
        var view = torrent.view();
        long done = done(view);
        var json = Json.object(
                "addition_date",
                view.addedOn(),
                "comment",
                "",
                "completion_date",
                view.progress() >= 1 ? view.addedOn() : -1,
                "created_by",
                "",
                "creation_date",
                -1,
                "dl_limit",
                torrent.downloadLimit > 0 ? torrent.downloadLimit : -1,
                "dl_speed",
                torrent.downloadSpeed,
                "dl_speed_avg",
                torrent.downloadSpeed,
                "download_path",
                "",
                "eta",
                view.eta(),
                "hash",
                view.hash(),
                "infohash_v1",
                view.infohashV1(),
                "infohash_v2",
                view.infohashV2(),
                "last_seen",
                -1,
                "name",
                view.name(),
                "nb_connections",
                0,
                "nb_connections_limit",
                100,
                "peers",
                0,
                "peers_total",
                0,
                "piece_size",
                torrent.hasMetadata ? PIECE_SIZE : -1,
                "pieces_have",
                done / PIECE_SIZE,
                "pieces_num",
                pieces(torrent),
                "reannounce",
                0,
                "save_path",
                view.savePath(),
                "seeding_time",
                view.seedingTime(),
                "seeds",
                0,
                "seeds_total",
                0,
                "share_ratio",
                view.ratio(),
                "time_elapsed",
                view.seedingTime() + 1,
                "total_downloaded",
                done,
                "total_downloaded_session",
                done,
                "total_size",
                torrent.totalSize(),
                "total_uploaded",
                (long) (done * view.ratio()),
                "total_uploaded_session",
                0,
                "total_wasted",
                0,
                "up_limit",
                -1,
                "up_speed",
                torrent.uploadSpeed,
                "up_speed_avg",
                torrent.uploadSpeed);
        if (torrent.store.version.atLeast(QbitVersion.V4_5)) {
            json.put("is_private", torrent.hasMetadata && torrent.isPrivate);
        }
        if (torrent.store.version.atLeast(QbitVersion.V5_0)) {
            json.put("has_metadata", torrent.hasMetadata)
                    .put("popularity", 0)
                    .put("private", torrent.hasMetadata ? Boolean.valueOf(torrent.isPrivate) : null);
        }
        if (torrent.store.version.atLeast(QbitVersion.V5_1)) {
            json.put("progress", view.progress());
        }
        return json;
    }

    static List<ObjectNode> files(SandboxTorrent torrent) {
        var files = new ArrayList<ObjectNode>();
        if (torrent.hasMetadata) {
            double progress = torrent.view().progress();
            var paths = torrent.filePaths();
            long offset = 0;
            for (long size : torrent.files.values()) {
                int index = files.size();
                int priority = torrent.priorities[index];
                files.add(Json.object(
                        "availability",
                        progress,
                        "index",
                        index,
                        "is_seed",
                        index == 0 ? Boolean.valueOf(progress >= 1) : null,
                        "name",
                        paths.get(index),
                        "piece_range",
                        List.of(offset / PIECE_SIZE, (offset + size - 1) / PIECE_SIZE),
                        "priority",
                        priority,
                        "progress",
                        priority > 0 ? progress : 0,
                        "size",
                        size));
                offset += size;
            }
        }
        return files;
    }

    /** The three peer sources come first, as if they were trackers. */
    static List<ObjectNode> trackers(SandboxTorrent torrent) {
        String message = torrent.hasMetadata && torrent.isPrivate ? "This torrent is private" : "";
        var trackers = new ArrayList<ObjectNode>();
        Stream.of("DHT", "PeX", "LSD")
                .forEach(source -> trackers.add(tracker("** [" + source + "] **", -1, 0, message)));
        if (!torrent.tracker.isEmpty()) {
            int status = switch (torrent.trackerState) {
                case WORKS -> 2;
                case REFUSES -> torrent.store.version.atLeast(QbitVersion.V5_2) ? 5 : 4;
                case UNREACHABLE -> 4;
            };
            trackers.add(tracker(torrent.tracker, 0, status, torrent.trackerMessage));
        }
        return trackers;
    }

    private static ObjectNode tracker(String url, int tier, int status, String message) {
        return Json.object(
                "msg",
                message,
                "num_downloaded",
                0,
                "num_leeches",
                0,
                "num_peers",
                0,
                "num_seeds",
                0,
                "status",
                status,
                "tier",
                tier,
                "url",
                url);
    }

    private static String magnet(Torrent view, String tracker) {
        var topics = new ArrayList<String>();
        if (!view.infohashV1().isEmpty()) {
            topics.add("xt=urn:btih:" + view.infohashV1());
        }
        if (!view.infohashV2().isEmpty()) {
            topics.add("xt=urn:btmh:1220" + view.infohashV2());
        }
        return "magnet:?" + String.join("&", topics) + TorrentFile.magnetSuffix(view.name(), tracker);
    }

    private static long done(Torrent view) {
        return Math.round(view.size() * view.progress());
    }

    private static long pieces(SandboxTorrent torrent) {
        return torrent.hasMetadata ? (torrent.totalSize() + PIECE_SIZE - 1) / PIECE_SIZE : -1;
    }

    private static void put(Map<String, @Nullable Object> fields, Object... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            fields.put((String) pairs[i], pairs[i + 1]);
        }
    }
}
