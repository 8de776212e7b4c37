package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Tagging;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry under {@code share_limits}. */
final class Group {
    private static final List<String> ACTIONS =
            List.of("Default", "Stop", "Remove", "RemoveWithContent", "EnableSuperSeeding");
    private static final String OWN_KEYS = "priority|cleanup|share_limit_action|resume_torrent_after_change"
            + "|add_group_to_tag|custom_tag|limit_upload_speed|upload_speed_on_limit_reached"
            + "|enable_group_upload_speed|reset_upload_speed_on_unmet_minimums";

    final String name;
    final Section section;
    /** The lowest goes first; infinite where none is given. */
    final double priority;

    final Filter filter;
    final Limits limits;
    /** The keys of the limits whose {@code !ENV} variable is not set here. */
    final List<String> unknownLimits;

    final boolean cleanup;
    /** Whether its {@code share_limit_action} has qBittorrent delete at the limit. */
    final boolean removes;

    final boolean resumesStoppedSeeds;
    final boolean addsTag;
    final Optional<String> customTag;

    /** Reads it, and reports to the section whatever makes qbit_manage refuse the file. */
    Group(String name, Section section) {
        this.name = name;
        this.section = section;
        Section action = section.at("share_limit_action");
        String chosen = action.text().orElse("Default");
        if (!ACTIONS.contains(chosen)) {
            action.refuse("is no action", "write one of " + String.join(", ", ACTIONS));
        }
        priority = section.at("priority").priority();
        filter = Filter.read(section);
        limits = Limits.read(section);
        unknownLimits = Stream.concat(Limits.KEYS.stream(), Stream.of("share_limit_action"))
                .filter(key -> section.at(key).isUnknown())
                .toList();
        cleanup = section.at("cleanup").flag(false);
        removes = chosen.startsWith("Remove");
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
                .filter(key -> !key.matches(OWN_KEYS) && !Limits.KEYS.contains(key) && !Filter.isKey(key))
                .toList();
    }

    /** Returns whether it asks for one of these tags, which shows that it was written for such handoffs. */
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
        String action = section.at("share_limit_action").node().asText();
        String speedAtLimit = section.at("upload_speed_on_limit_reached").node().asText("0");
        boolean seedsOn = action.equals("EnableSuperSeeding") || !speedAtLimit.matches("0?");
        return !unknownLimits.isEmpty() || (seedsOn && !cleanup) ? Term.FOR_EVER : Term.of(limits);
    }

    /** Returns the key of a maximum at which it deletes a torrent that never seeded. A global or unset one may be 0. */
    Optional<String> unfinishedMaximum() {
        Stream<String> known = Stream.of(
                limits.maxLastActive() != Limits.NONE ? "max_last_active" : "",
                limits.maxRatio() == 0 || limits.maxRatio() == Limits.GLOBAL ? "max_ratio" : "",
                limits.maxSeedingTime() == 0 || limits.maxSeedingTime() == Limits.GLOBAL ? "max_seeding_time" : "");
        return Stream.concat(unknownLimits.stream().filter(key -> key.startsWith("max_")), known)
                .filter(key -> cleanup && !key.isEmpty())
                .findFirst();
    }

    /** Returns whether it deletes at a ratio above 0 alone, which a torrent can reach while it still downloads. */
    boolean deletesAtRatioAlone() {
        return cleanup && limits.maxRatio() > 0 && limits.minSeedingTime() <= 0;
    }

    String path() {
        return section.path();
    }
}
