package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;

/**
 * What a client listed about one download at one moment. The components are qBittorrent's fields of the same names,
 * in its units: {@code seedingTime} in seconds and the limits in minutes. The {@code max} limits are those in effect,
 * and the last three are its own.
 */
public record Torrent(
        String hash,
        String infohashV1,
        String infohashV2,
        String name,
        String state,
        String category,
        List<String> tags,
        long size,
        double progress,
        long eta,
        long addedOn,
        String savePath,
        String contentPath,
        long seedingTime,
        long maxSeedingTime,
        double ratio,
        double maxRatio,
        double ratioLimit,
        long seedingTimeLimit,
        long inactiveSeedingTimeLimit) {
    static final long UNKNOWN_ETA = 8_640_000;

    static Torrent of(JsonNode json) {
        return new Torrent(
                json.path("hash").asText(),
                json.path("infohash_v1").asText(),
                json.path("infohash_v2").asText(),
                json.path("name").asText(),
                json.path("state").asText(),
                json.path("category").asText(),
                splitTags(json.path("tags").asText()),
                json.path("size").asLong(),
                json.path("progress").asDouble(),
                json.path("eta").asLong(),
                json.path("added_on").asLong(),
                json.path("save_path").asText(),
                json.path("content_path").asText(),
                json.path("seeding_time").asLong(),
                json.path("max_seeding_time").asLong(),
                json.path("ratio").asDouble(),
                json.path("max_ratio").asDouble(),
                json.path("ratio_limit").asDouble(),
                json.path("seeding_time_limit").asLong(),
                json.path("inactive_seeding_time_limit").asLong(-2));
    }

    /** A v1 torrent in a client that is not qBittorrent, whose share limits the sandbox does not read. */
    static Torrent withoutLimits(
            String hash,
            String name,
            String state,
            String category,
            List<String> tags,
            long size,
            double progress,
            long addedOn,
            String savePath,
            long seedingTime) {
        return new Torrent(
                hash,
                hash,
                "",
                name,
                state,
                category,
                tags,
                size,
                progress,
                UNKNOWN_ETA,
                addedOn,
                savePath,
                savePath + "/" + name,
                seedingTime,
                -1,
                0,
                -1,
                -2,
                -2,
                -2);
    }

    static List<String> splitTags(String joined) {
        return Arrays.stream(joined.split(",", -1))
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .toList();
    }

    /** Whether this is its id, or was before its metadata arrived. */
    boolean isKnownAs(String id) {
        return hash.equalsIgnoreCase(id) || infohashV1.equalsIgnoreCase(id);
    }

    /** Whether the *arr would delete it: stopped, and at a share limit. */
    boolean isRemovable() {
        return (state.equals("pausedUP") || state.equals("stoppedUP"))
                && ((maxRatio >= 0 && ratio >= maxRatio)
                        || (maxSeedingTime >= 0 && seedingTime >= maxSeedingTime * 60));
    }
}
