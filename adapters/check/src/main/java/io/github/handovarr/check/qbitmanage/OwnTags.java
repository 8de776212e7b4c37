package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.model.Privacy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The tags that qbit_manage puts on torrents, and takes off them, by itself. */
final class OwnTags {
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

    /** Whether its {@code tag_update} command runs. */
    final Answer tagUpdate;
    /** Each tag that has a key under {@code settings}, by that key. */
    final Map<String, String> named = new TreeMap<>(DEFAULTS);

    final boolean removesStalledTag;
    private final List<List<String>> trackers;
    private final boolean coversEveryTracker;

    OwnTags(Section root) {
        Section commands = root.at("commands");
        tagUpdate = !commands.isSet() ? Answer.MAYBE : commands.at("tag_update").flag(false) ? Answer.YES : Answer.NO;
        Section settings = root.at("settings");
        Stream.concat(DEFAULTS.keySet().stream().sorted(), Stream.of(PRIVATE))
                .forEach(key -> settings.at(key).text().ifPresent(tag -> named.put(key, tag)));
        trackers = root.at("tracker")
                .valuesOfSecretKeys()
                .map(tracker -> tracker.at("tag").texts())
                .toList();
        coversEveryTracker = root.at("tracker").node().has("other");
        removesStalledTag = settings.at("tag_stalled_torrents").flag(true) && tagUpdate != Answer.NO;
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
        return trackers.stream().anyMatch(tags -> tags.contains(tag));
    }

    /** Returns whether only {@code tag_update} would supply this tag, and it is off. */
    boolean isNeverApplied(String tag) {
        return tagUpdate == Answer.NO && (isTrackerTag(tag) || is(PRIVATE, tag) || is(STALLED, tag));
    }

    /** Returns whether the filter asks for a tracker's tag. */
    boolean asksForTracker(Filter filter) {
        return filter.included().stream().anyMatch(this::isTrackerTag);
    }

    /** Returns whether a private torrent that the filter is meant for may lack a tag that it asks for. */
    boolean mayMiss(Filter filter) {
        boolean unknownTracker = trackers.stream().flatMap(List::stream).anyMatch(Section::isUnknown);
        return filter.included().stream()
                .anyMatch(
                        tag -> is(PRIVATE, tag) || (tagUpdate != Answer.YES && (isTrackerTag(tag) || unknownTracker)));
    }

    /** Returns whether a torrent has a tag that is not Handovarr's. Mostly maybe, since anyone can add a tag. */
    Answer has(String tag, Privacy privacy) {
        if (Section.isUnknown(tag)) {
            return Answer.MAYBE;
        }
        if (tag.contains(",")) {
            // A tag in qBittorrent cannot have a comma, and qbit_manage does not split the text at it.
            return Answer.NO;
        }
        if (tagUpdate == Answer.YES && coversEveryTracker && trackers.stream().allMatch(tags -> tags.contains(tag))) {
            return Answer.YES;
        }
        // A private torrent is never sure to have the private tag, since the detection can fail.
        return is(PRIVATE, tag) && privacy == Privacy.PUBLIC && !isTrackerTag(tag) ? Answer.NO : Answer.MAYBE;
    }
}
