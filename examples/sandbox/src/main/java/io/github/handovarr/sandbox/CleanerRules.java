package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the {@code share_limits} command of qbit_manage 4.8.1 makes of a torrent, given as one entry of qBittorrent's
 * {@code torrents/info}. Times have one unit, such as {@code 14d}, sizes are in bytes, global limits are off,
 * and no upload limit is shared among a group's torrents.
 */
public final class CleanerRules {
    private static final Pattern TIME = Pattern.compile("(\\d+)([smhdw])");
    private static final Map<String, Integer> SECONDS = Map.of("s", 1, "m", 60, "h", 3600, "d", 86_400, "w", 604_800);

    private final JsonNode config;

    /** The rules in a qbit_manage configuration, as a YAML library loads it. */
    public CleanerRules(Map<String, ?> config) {
        this.config = new ObjectMapper().valueToTree(config);
    }

    /** The rules in {@code examples/qbit-manage/config.yml}, with this handoff tag and private seeding time. */
    static CleanerRules shipped(String tag, Duration seedingTime) {
        var groups = Map.of(
                "handoff-public", shipped(0.1, List.of(tag, tag + "-public"), List.of("Keep", tag + "-private"), 0),
                "handoff-private", shipped(0.2, List.of(tag), List.of("Keep"), seedingTime.toSeconds()));
        return new CleanerRules(
                Map.of("settings", Map.of("share_limits_filter_completed", false), "share_limits", groups));
    }

    private static Map<String, ?> shipped(double priority, List<String> with, List<String> without, long seconds) {
        return Map.ofEntries(
                Map.entry("priority", priority),
                Map.entry("include_all_tags", with),
                Map.entry("exclude_any_tags", without),
                Map.entry("max_seeding_time", seconds + "s"),
                Map.entry("cleanup", true));
    }

    /** The group that the torrent joins: the first, by priority, whose filters it passes. */
    public Optional<Group> groupOf(JsonNode torrent) {
        boolean hidden = !runs()
                || (config.at("/settings/share_limits_filter_completed").asBoolean(true)
                        && torrent.path("progress").asDouble() < 1);
        return config.path("share_limits")
                .propertyStream()
                .map(entry -> new Group(entry.getKey(), entry.getValue()))
                .filter(group -> !hidden && group.takes(torrent))
                .min(Comparator.comparingDouble(
                        group -> group.keys.path("priority").asDouble(Double.MAX_VALUE)));
    }

    /** Whether a run now would delete the torrent. */
    public boolean deletes(JsonNode torrent) {
        return groupOf(torrent)
                .filter(group -> group.keys.path("cleanup").asBoolean() && group.isDoneWith(torrent))
                .isPresent();
    }

    /** The torrent's upload limit after a run, in bytes a second, or 0 for none. A group without one lifts it. */
    public long uploadLimit(JsonNode torrent) {
        long own = Math.max(0, torrent.path("up_limit").asLong());
        return groupOf(torrent).map(group -> group.uploadLimit(torrent, own)).orElse(own);
    }

    /** The text with which each group's tag begins. */
    String tagPrefix() {
        return config.at("/settings/share_limits_tag").asText("~share_limit");
    }

    /** Without a {@code commands} section its variables decide, and are taken to switch the command on. */
    private boolean runs() {
        JsonNode commands = config.path("commands");
        return commands.isEmpty()
                || (commands.path("share_limits").asBoolean()
                        && !commands.path("dry_run").asBoolean());
    }

    /** One entry under {@code share_limits}. */
    public record Group(String name, JsonNode keys) {
        /** Whether no minimum holds the torrent back, and it has reached a maximum. */
        public boolean isDoneWith(JsonNode torrent) {
            return !waitsForSwarm(torrent)
                    && ((hasShared(torrent) && hasSeededMinimum(torrent))
                            || reaches(idle(torrent), seconds("max_last_active")));
        }

        private boolean waitsForSwarm(JsonNode torrent) {
            long seeds = Math.max(0, torrent.path("num_complete").asLong());
            return seeds < keys.path("min_num_seeds").asLong() || idle(torrent) < seconds("min_last_active");
        }

        private boolean hasShared(JsonNode torrent) {
            return (ratio() >= 0 && torrent.path("ratio").asDouble() >= ratio())
                    || reaches(torrent.path("seeding_time").asLong(), seconds("max_seeding_time"));
        }

        private boolean hasSeededMinimum(JsonNode torrent) {
            return torrent.path("seeding_time").asLong() >= seconds("min_seeding_time");
        }

        private static long idle(JsonNode torrent) {
            long lastActive = torrent.path("last_activity").asLong();
            return Math.max(0, Instant.now().getEpochSecond() - lastActive);
        }

        private long uploadLimit(JsonNode torrent, long own) {
            if (waitsForSwarm(torrent) || (hasShared(torrent) && !hasSeededMinimum(torrent))) {
                return keys.path("reset_upload_speed_on_unmet_minimums").asBoolean(true) ? 0 : own;
            }
            long atLimit = keys.path("upload_speed_on_limit_reached").asLong();
            long kibibytes = atLimit != 0 && isDoneWith(torrent)
                    ? atLimit
                    : keys.path("limit_upload_speed").asLong();
            return Math.max(0, kibibytes) * 1024;
        }

        String tag(String prefix) {
            return keys.path("custom_tag").asText(prefix + "_" + keys.path("priority") + "." + name);
        }

        double ratio() {
            return keys.path("max_ratio").asDouble(-1);
        }

        /** A time, or less than zero if there is none. A bare number counts minutes. */
        long seconds(String key) {
            JsonNode value = keys.path(key);
            if (!value.isTextual()) {
                return value.asLong(-1) * 60;
            }
            Matcher time = TIME.matcher(value.asText());
            if (!time.matches()) {
                throw new IllegalArgumentException(name + "." + key + " is not a time such as 14d");
            }
            return Long.parseLong(time.group(1)) * SECONDS.getOrDefault(time.group(2), 1);
        }

        private boolean takes(JsonNode torrent) {
            List<String> tags = Torrent.splitTags(torrent.path("tags").asText());
            long size = torrent.path("total_size").asLong();
            return tags.containsAll(list("include_all_tags"))
                    && (list("include_any_tags").isEmpty() || !Collections.disjoint(tags, list("include_any_tags")))
                    && (list("exclude_all_tags").isEmpty() || !tags.containsAll(list("exclude_all_tags")))
                    && Collections.disjoint(tags, list("exclude_any_tags"))
                    && (list("categories").isEmpty()
                            || list("categories")
                                    .contains(torrent.path("category").asText()))
                    && size >= keys.path("min_torrent_size").asLong(Long.MIN_VALUE)
                    && size <= keys.path("max_torrent_size").asLong(Long.MAX_VALUE);
        }

        private List<String> list(String key) {
            JsonNode value = keys.path(key);
            return value.isTextual()
                    ? List.of(value.asText())
                    : value.valueStream().map(JsonNode::asText).toList();
        }

        private static boolean reaches(long value, long limit) {
            return limit >= 0 && value >= limit;
        }
    }
}
