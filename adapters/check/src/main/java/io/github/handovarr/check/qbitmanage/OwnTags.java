package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.model.Privacy;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The tags that qbit_manage puts on torrents, and takes off them, by itself.
 *
 * @param tagUpdate whether its {@code tag_update} command runs
 * @param trackers the tags of each tracker entry. Their names can hold passkeys, and are not kept
 * @param coversEveryTracker whether there is an entry {@code other}, for the trackers that are not listed
 * @param named each tag that has a key under {@code settings}, by that key
 * @param removesStalledTag whether it takes the stalled tag off a torrent that is not stalled
 */
record OwnTags(
        Answer tagUpdate,
        List<List<String>> trackers,
        boolean coversEveryTracker,
        Map<String, String> named,
        boolean removesStalledTag) {
    static final String PRIVATE = "private_tag";
    static final String STALLED = "stalled_tag";
    static final String GROUP = "share_limits_tag";
    static final String MIN_SEEDING_TIME = "share_limits_min_seeding_time_tag";
    static final String MIN_NUM_SEEDS = "share_limits_min_num_seeds_tag";
    static final String LAST_ACTIVE = "share_limits_last_active_tag";

    private static final String DEFAULT_GROUP_TAG = "~share_limit";
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("tracker_error_tag", "issue"),
            Map.entry("nohardlinks_tag", "noHL"),
            Map.entry(STALLED, "stalledDL"),
            Map.entry(GROUP, DEFAULT_GROUP_TAG),
            Map.entry(MIN_SEEDING_TIME, "MinSeedTimeNotReached"),
            Map.entry(MIN_NUM_SEEDS, "MinSeedsNotMet"),
            Map.entry(LAST_ACTIVE, "LastActiveLimitNotReached"));

    static OwnTags read(Section root, Answer tagUpdate) {
        Section settings = root.at("settings");
        Map<String, String> named = new TreeMap<>(DEFAULTS);
        Stream.concat(DEFAULTS.keySet().stream().sorted(), Stream.of(PRIVATE))
                .forEach(key -> settings.at(key).text().ifPresent(tag -> named.put(key, tag)));
        Map<String, Section> trackers = root.at("tracker").secretEntries();
        return new OwnTags(
                tagUpdate,
                trackers.values().stream()
                        .map(tracker -> tracker.at("tag").texts())
                        .toList(),
                trackers.containsKey("other"),
                named,
                settings.at("tag_stalled_torrents").flag(true) && tagUpdate != Answer.NO);
    }

    /** Returns the text with which each group's tag begins. */
    String groupPrefix() {
        return named.getOrDefault(GROUP, DEFAULT_GROUP_TAG);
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

    /** Returns whether a torrent has a tag that is not Handovarr's. Any tag may have come from elsewhere. */
    Answer has(String tag, Privacy privacy) {
        if (Section.isUnknown(tag)) {
            return Answer.MAYBE;
        }
        if (tag.contains(",")) {
            // qBittorrent has no such tag, and qbit_manage does not split it.
            return Answer.NO;
        }
        if (tagUpdate == Answer.YES && coversEveryTracker && trackers.stream().allMatch(tags -> tags.contains(tag))) {
            return Answer.YES;
        }
        // A private torrent is never sure to have the private tag, since the detection can fail.
        return is(PRIVATE, tag) && privacy == Privacy.PUBLIC && !isTrackerTag(tag) ? Answer.NO : Answer.MAYBE;
    }
}
