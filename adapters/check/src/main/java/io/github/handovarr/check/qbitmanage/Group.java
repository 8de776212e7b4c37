package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Tagging;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One entry under {@code share_limits}.
 *
 * @param priority the lowest goes first; infinite where none is given
 * @param unknownLimits the keys of the limits whose {@code !ENV} variable is not set here
 * @param removes whether its {@code share_limit_action} has qBittorrent delete at the limit
 * @param seedsOn whether a torrent seeds on at the limit, throttled or in super-seeding mode
 * @param resumes whether it resumes a stopped seed when it sets the limits
 * @param addsTag whether it tags the torrents that it takes
 * @param strayKeys the keys that qbit_manage does not know, and so ignores
 */
record Group(
        String name,
        double priority,
        Filter filter,
        Limits limits,
        List<String> unknownLimits,
        boolean cleanup,
        boolean removes,
        boolean seedsOn,
        boolean resumes,
        boolean addsTag,
        Optional<String> customTag,
        List<String> strayKeys) {
    private static final List<String> ACTIONS =
            List.of("Default", "Stop", "Remove", "RemoveWithContent", "EnableSuperSeeding");
    private static final List<String> OWN_KEYS = List.of(
            "priority",
            "cleanup",
            "share_limit_action",
            "resume_torrent_after_change",
            "add_group_to_tag",
            "custom_tag",
            "limit_upload_speed",
            "upload_speed_on_limit_reached",
            "enable_group_upload_speed",
            "reset_upload_speed_on_unmet_minimums");

    /** Reads it, and reports to the section whatever makes qbit_manage refuse the file. */
    static Group read(String name, Section section) {
        Section action = section.at("share_limit_action");
        String chosen = action.text().orElse("Default");
        if (!ACTIONS.contains(chosen) && !action.isUnknown()) {
            action.refuse("is no action", "write one of " + String.join(", ", ACTIONS));
        }
        Group group = new Group(
                name,
                section.at("priority").priority(),
                Filter.read(section),
                Limits.read(section),
                Stream.concat(Limits.KEYS.stream(), Stream.of("share_limit_action"))
                        .filter(key -> section.at(key).isUnknown())
                        .toList(),
                section.at("cleanup").flag(false),
                chosen.startsWith("Remove"),
                chosen.equals("EnableSuperSeeding")
                        || !section.at("upload_speed_on_limit_reached")
                                .node()
                                .asText("0")
                                .matches("0?"),
                section.at("resume_torrent_after_change").flag(true),
                section.at("add_group_to_tag").flag(true),
                section.at("custom_tag").text(),
                section.entries().keySet().stream()
                        .filter(key -> Stream.of(OWN_KEYS, Limits.KEYS, Filter.TAG_KEYS, Filter.OTHER_KEYS)
                                .noneMatch(known -> known.contains(key)))
                        .toList());
        if (group.cleanup && group.removes) {
            action.refuse("is " + chosen + " beside cleanup: true", "take share_limit_action out");
        }
        if (group.unknownLimits.isEmpty()) {
            refuseContradictions(group.limits, section);
        }
        return group;
    }

    private static void refuseContradictions(Limits limits, Section section) {
        Section minimum = section.at("min_seeding_time");
        if (limits.minSeedingTime() > 0 && limits.maxRatio() <= 0) {
            minimum.refuse("is set without a max_ratio above 0", "write max_seeding_time in its place");
        }
        if (limits.minSeedingTime() > 0
                && limits.maxSeedingTime() != Limits.NONE
                && limits.minSeedingTime() > limits.maxSeedingTime()) {
            minimum.refuse("is more than max_seeding_time", "raise max_seeding_time, or take it out");
        }
        if (limits.maxSeedingTime() > Minutes.YEAR) {
            section.at("max_seeding_time").refuse("is more than a year", "write 365d or less");
        }
    }

    /** Returns whether it was written for these tags. */
    boolean isFor(Tagging tagging) {
        return filter.included().stream().anyMatch(tagging.tags()::contains);
    }

    boolean deletes() {
        return cleanup || removes;
    }

    boolean setsLimits() {
        return !limits.equals(Limits.NO_LIMITS) || !unknownLimits.isEmpty();
    }

    /** Returns how long its torrents seed. Without cleanup, qBittorrent stops them at the same limits. */
    Term term() {
        return !unknownLimits.isEmpty() || (seedsOn && !cleanup) ? Term.FOR_EVER : Term.of(limits);
    }

    /** Returns the key by which it can delete an unfinished torrent. Such a torrent uploads, and so has a ratio. */
    Optional<String> unfinishedRoute() {
        Stream<String> known = Stream.of(
                limits.maxLastActive() != Limits.NONE ? "max_last_active" : "",
                limits.maxRatio() != Limits.NONE && limits.minSeedingTime() <= 0 ? "max_ratio" : "",
                limits.maxSeedingTime() == 0 || limits.maxSeedingTime() == Limits.GLOBAL ? "max_seeding_time" : "");
        return Stream.concat(unknownLimits.stream().filter(key -> key.startsWith("max_")), known)
                .filter(key -> cleanup && !key.isEmpty())
                .findFirst();
    }

    /** Returns its place in the file. */
    String path() {
        return "share_limits." + name;
    }
}
