package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.HandoffTags;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry under {@code share_limits}. */
final class ShareLimitGroup {
    private static final List<String> ACTIONS =
            List.of("Default", "Stop", "Remove", "RemoveWithContent", "EnableSuperSeeding");
    private static final String OWN_KEYS = "priority|cleanup|share_limit_action|resume_torrent_after_change"
            + "|add_group_to_tag|custom_tag|limit_upload_speed|upload_speed_on_limit_reached"
            + "|enable_group_upload_speed|reset_upload_speed_on_unmet_minimums";

    final String name;
    final ConfigValue section;
    /** The lowest goes first; infinite where none is given. */
    final double priority;

    final GroupFilter filter;
    final GroupLimits limits;
    /** The keys of the limits whose {@code !ENV} variable is not set here. */
    final List<String> unknownLimits;

    final boolean cleanup;
    /** Whether its {@code share_limit_action} has qBittorrent delete at the limit. */
    final boolean removes;

    /** The lowest upload limit that it ever sets, in KiB/s; the largest long if it sets none, and so lifts any. */
    final long uploadLimit;
    /** Whether its torrents divide the upload limit among them. */
    final boolean sharesUploadLimit;

    final boolean resumesStoppedSeeds;
    final boolean addsTag;
    final Optional<String> customTag;

    /** Reads it, and reports to the section whatever makes qbit_manage refuse the file. */
    ShareLimitGroup(String name, ConfigValue section) {
        this.name = name;
        this.section = section;
        ConfigValue action = section.at("share_limit_action");
        String chosen = action.text().orElse("Default");
        if (!ACTIONS.contains(chosen)) {
            action.refuse("is no action", "write one of " + String.join(", ", ACTIONS));
        }
        priority = section.at("priority").priority();
        filter = GroupFilter.read(section);
        limits = GroupLimits.read(section);
        unknownLimits = Stream.concat(GroupLimits.KEYS.stream(), Stream.of("share_limit_action"))
                .filter(key -> section.at(key).isUnknown())
                .toList();
        cleanup = section.at("cleanup").flag(false);
        removes = chosen.startsWith("Remove");
        uploadLimit = Math.min(
                section.at("limit_upload_speed").speedLimit(),
                section.at("upload_speed_on_limit_reached").speedLimit());
        sharesUploadLimit = section.at("enable_group_upload_speed").flag(false);
        resumesStoppedSeeds = section.at("resume_torrent_after_change").flag(true);
        addsTag = section.at("add_group_to_tag").flag(true);
        customTag = section.at("custom_tag").text();
        if (cleanup && removes) {
            action.refuse("is " + chosen + " beside cleanup: true", "take share_limit_action out");
        }
        if (unknownLimits.isEmpty()) {
            limits.refuseContradictions(section);
        }
    }

    /** Returns the keys that qbit_manage does not know, and so ignores. */
    List<String> strayKeys() {
        return section.keys().stream()
                .filter(key -> !key.matches(OWN_KEYS) && !GroupLimits.KEYS.contains(key) && !GroupFilter.isKey(key))
                .toList();
    }

    /** Returns whether it asks for one of these tags, which shows that it was written for such handoffs. */
    boolean isFor(HandoffTags handoff) {
        return filter.included().stream().anyMatch(handoff.tags()::contains);
    }

    boolean deletes() {
        return cleanup || removes;
    }

    boolean deletesAtSomePoint() {
        return deletes() && (limits.hasMaximum() || limits.usesGlobalLimit());
    }

    boolean limitsUpload() {
        return uploadLimit != Long.MAX_VALUE;
    }

    /** Returns the longest seeding time that it names, in minutes. */
    long longestSeedingTime() {
        return Math.max(limits.maxSeedingTime(), limits.minSeedingTime());
    }

    /** Returns whether it may be done with a torrent that the other group is not done with. */
    boolean mayEndBefore(ShareLimitGroup other) {
        // Neither a global limit nor idleness says how long a torrent has seeded.
        return !term().covers(other.term()) || limits.usesGlobalLimit() || (cleanup && limits.maxLastActive() >= 0);
    }

    boolean setsLimits() {
        return !limits.equals(GroupLimits.NO_LIMITS) || !unknownLimits.isEmpty();
    }

    /** Returns how long its torrents seed. Without cleanup, qBittorrent stops them at the same limits. */
    SeedingTerm term() {
        String action = section.at("share_limit_action").node().asText();
        String speedAtLimit = section.at("upload_speed_on_limit_reached").node().asText("0");
        boolean seedsOn = action.equals("EnableSuperSeeding") || !speedAtLimit.matches("0?");
        return !unknownLimits.isEmpty() || (seedsOn && !cleanup) ? SeedingTerm.FOR_EVER : SeedingTerm.of(limits);
    }

    /** Returns the maximums at which it deletes a torrent that never seeded. A global or unset one may be 0. */
    List<String> unfinishedMaximums() {
        Stream<String> known = Stream.of(
                limits.maxLastActive() != GroupLimits.NONE ? "max_last_active" : "",
                limits.maxRatio() == 0 || limits.maxRatio() == GroupLimits.GLOBAL ? "max_ratio" : "",
                limits.maxSeedingTime() == 0 || limits.maxSeedingTime() == GroupLimits.GLOBAL
                        ? "max_seeding_time"
                        : "");
        return Stream.concat(unknownLimits.stream().filter(key -> key.matches("max_.*|min_seeding_time")), known)
                .filter(key -> cleanup && !key.isEmpty())
                .toList();
    }

    /** Returns whether it deletes at a ratio above 0 alone, which a torrent can reach while it still downloads. */
    boolean deletesAtRatioAlone() {
        return cleanup && limits.maxRatio() > 0 && limits.minSeedingTime() <= 0;
    }

    String path() {
        return section.path();
    }
}
