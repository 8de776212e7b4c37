package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.model.Privacy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tags that qbit_manage puts on torrents, and takes off them, by itself. */
final class QbitManageTags {
    static final String PRIVATE = "private_tag";
    static final String STALLED = "stalled_tag";
    static final String GROUP = "share_limits_tag";

    /** The keys under {@code settings} that name a tag, with their defaults. The private tag has none. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "tracker_error_tag", "issue",
            "nohardlinks_tag", "noHL",
            "stalled_tag", "stalledDL",
            "share_limits_tag", "~share_limit",
            "share_limits_min_seeding_time_tag", "MinSeedTimeNotReached",
            "share_limits_min_num_seeds_tag", "MinSeedsNotMet",
            "share_limits_last_active_tag", "LastActiveLimitNotReached");

    /** An entry under {@code tracker}. It is named by its tag, since its key can hold a secret. */
    record Tracker(String name, List<String> tags) {}

    private static final String ANY_OTHER = "any other";

    /** Whether its {@code tag_update} command runs. */
    final Certainty tagUpdate;
    /** Each tag that has a key under {@code settings}, by that key. */
    final Map<String, String> named = new TreeMap<>(DEFAULTS);

    final boolean removesStalledTag;
    /** The last stands for every tracker that the file does not list. */
    final List<Tracker> trackers = new ArrayList<>();

    QbitManageTags(ConfigValue root) {
        ConfigValue commands = root.at("commands");
        tagUpdate = !commands.isSet()
                ? Certainty.MAYBE
                : commands.at("tag_update").flag(false) ? Certainty.YES : Certainty.NO;
        ConfigValue settings = root.at("settings");
        Stream.concat(DEFAULTS.keySet().stream().sorted(), Stream.of(PRIVATE))
                .forEach(key -> settings.at(key).text().ifPresent(tag -> named.put(key, tag)));
        List<String> others = List.of();
        for (Map.Entry<String, ConfigValue> entry : root.at("tracker").entriesWithSecretKeys()) {
            List<String> tags = entry.getValue().at("tag").texts();
            if (entry.getKey().equals("other")) {
                others = tags;
            } else {
                boolean hasName = !tags.isEmpty() && !ConfigValue.isUnknown(tags.get(0));
                trackers.add(new Tracker(hasName ? tags.get(0) : "number " + (trackers.size() + 1), tags));
            }
        }
        trackers.add(new Tracker(ANY_OTHER, others));
        removesStalledTag = settings.at("tag_stalled_torrents").flag(true) && tagUpdate != Certainty.NO;
    }

    /** Returns the text with which each group's tag begins. */
    String groupPrefix() {
        return Objects.requireNonNull(named.get(GROUP));
    }

    /** Returns whether the key of this name under {@code settings} is this tag. */
    boolean is(String key, String tag) {
        return tag.equals(named.get(key));
    }

    boolean isTrackerTag(String tag) {
        return trackers.stream().anyMatch(tracker -> tracker.tags().contains(tag));
    }

    /** Returns whether only {@code tag_update} would supply this tag, and it is off. */
    boolean isNeverApplied(String tag) {
        return tagUpdate == Certainty.NO && (isTrackerTag(tag) || is(PRIVATE, tag) || is(STALLED, tag));
    }

    /** Adds to what is known of a torrent's tags that it comes from this tracker. */
    Function<String, Certainty> on(Tracker tracker, Function<String, Certainty> hasTag) {
        return tag -> {
            Certainty known = hasTag.apply(tag);
            if (known != Certainty.MAYBE
                    || !isTrackerTag(tag)
                    || tracker.tags().stream().anyMatch(ConfigValue::isUnknown)) {
                return known;
            }
            if (!tracker.tags().contains(tag)) {
                return Certainty.NO;
            }
            return tagUpdate == Certainty.NO ? Certainty.MAYBE : Certainty.YES;
        };
    }

    /** Returns whether a torrent has a tag that is not Handovarr's. Mostly maybe, since anyone can add a tag. */
    Certainty has(String tag, Privacy privacy) {
        if (ConfigValue.isUnknown(tag)) {
            return Certainty.MAYBE;
        }
        if (tag.contains(",")) {
            // A tag in qBittorrent cannot have a comma, and qbit_manage does not split the text at it.
            return Certainty.NO;
        }
        if (tagUpdate == Certainty.YES
                && trackers.stream().allMatch(tracker -> tracker.tags().contains(tag))) {
            return Certainty.YES;
        }
        // A private torrent is never sure to have the private tag, since the detection can fail.
        return is(PRIVATE, tag) && privacy == Privacy.PUBLIC && !isTrackerTag(tag) ? Certainty.NO : Certainty.MAYBE;
    }
}
