package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding;
import io.github.handovarr.policy.Policy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds tags that qbit_manage and Handovarr both use, each for its own purpose. */
final class TagClashes {
    private static final String RENAME = "rename one of the two";

    private TagClashes() {}

    /** Finds what would put this tag of Handovarr's on a torrent, or take it off. */
    static List<Finding> of(Rules rules, String tag, boolean handsOff) {
        OwnTags own = rules.tags();
        List<Finding> findings = new ArrayList<>();
        String prefix = own.groupPrefix();
        if (tag.contains(prefix) || tag.endsWith("." + prefix.replaceFirst("^~", ""))) {
            findings.add(takesOff(tag, "it looks like a group's tag (settings.share_limits_tag is " + prefix + ")"));
        }
        if (own.removesStalledTag() && own.is(OwnTags.STALLED, tag)) {
            findings.add(takesOff(tag, "it is settings.stalled_tag"));
        }
        for (String key : List.of(
                OwnTags.MIN_SEEDING_TIME,
                OwnTags.MIN_NUM_SEEDS,
                OwnTags.LAST_ACTIVE,
                "nohardlinks_tag",
                "tracker_error_tag")) {
            if (own.is(key, tag)) {
                findings.add(takesOff(tag, "it is settings." + key));
            }
        }
        for (Group group : rules.groups()) {
            if (group.customTag().filter(tag::equals).isPresent()) {
                findings.add(takesOff(tag, "it is " + group.path() + ".custom_tag"));
            }
        }
        // The private tag on a further torrent only makes it seed for longer.
        if (handsOff && (own.is(OwnTags.PRIVATE, tag) || own.isTrackerTag(tag))) {
            findings.add(Finding.problem(
                    "tag " + tag,
                    "tag_update puts it on healthy torrents, since it is "
                            + (own.isTrackerTag(tag) ? "a tag under tracker" : "settings.private_tag"),
                    RENAME));
        }
        return findings;
    }

    /** Finds a tag of qbit_manage's that would protect the torrent that this group takes, and so end its handoff. */
    static Optional<Finding> protection(Rules rules, Group group, Policy policy) {
        String tag = group.customTag().orElse(rules.tags().groupPrefix() + "_." + group.name());
        return group.addsTag() && policy.protects(List.of(tag))
                ? Optional.of(Finding.problem(
                        group.path(),
                        "the tag that this group adds contains protected_tag '" + policy.protectedTag()
                                + "', so Handovarr withdraws each handoff that it takes",
                        "rename the group or its custom_tag"))
                : Optional.empty();
    }

    /** Finds a filter that was meant for one of these tags and can never match it. */
    static List<Finding> misspellings(Group group, Set<String> policyTags) {
        return group.filter()
                .tags()
                .filter(written -> !policyTags.contains(written))
                .flatMap(written -> policyTags.stream()
                        .filter(tag -> Arrays.stream(written.split(",", -1))
                                .anyMatch(part -> part.strip().equalsIgnoreCase(tag)))
                        .limit(1)
                        .map(tag -> Finding.problem(
                                group.path(),
                                "'" + written + "' never matches the tag " + tag
                                        + ": letter case counts, and a text is not split at commas",
                                "write " + tag + " exactly, as one entry of a list")))
                .toList();
    }

    private static Finding takesOff(String tag, String because) {
        return Finding.problem("tag " + tag, "qbit_manage takes it off torrents, since " + because, RENAME);
    }
}
