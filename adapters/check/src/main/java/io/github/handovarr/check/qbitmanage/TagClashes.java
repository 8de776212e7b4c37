package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Findings;
import io.github.handovarr.policy.Policy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Finds tags that qbit_manage and Handovarr both use, each for its own purpose. */
final class TagClashes {
    private static final String RENAME = "rename one of the two";

    private TagClashes() {}

    /** Reports what would put this tag of Handovarr's on a torrent, or take it off. */
    static void withPolicyTag(QbitManageConfig config, String tag, boolean handsOff, Findings all) {
        Findings out = all.about("tag " + tag);
        Consumer<String> takesOff = why -> out.problem("qbit_manage takes it off torrents, since it " + why, RENAME);
        QbitManageTags own = config.tags();
        String prefix = own.groupPrefix();
        if (tag.contains(prefix) || tag.endsWith("." + prefix.replaceFirst("^~", ""))) {
            takesOff.accept("looks like a group's tag (settings.share_limits_tag is " + prefix + ")");
        }
        own.named.keySet().stream()
                .filter(key ->
                        own.is(key, tag) && !key.equals(QbitManageTags.PRIVATE) && !key.equals(QbitManageTags.GROUP))
                .filter(key -> own.removesStalledTag || !key.equals(QbitManageTags.STALLED))
                .forEach(key -> takesOff.accept("is settings." + key));
        config.groups().stream()
                .filter(group -> group.customTag.equals(Optional.of(tag)))
                .forEach(group -> takesOff.accept("is " + group.path() + ".custom_tag"));
        // Only a handoff tag does harm on a healthy torrent. A privacy tag alone deletes nothing.
        if (handsOff && (own.is(QbitManageTags.PRIVATE, tag) || own.isTrackerTag(tag))) {
            String which = own.isTrackerTag(tag) ? "a tag under tracker" : "settings.private_tag";
            out.problem("tag_update puts it on healthy torrents, since it is " + which, RENAME);
        }
    }

    /** Reports a group whose own tag would protect each torrent that it takes, and so end the handoff. */
    static void withProtectedTag(
            QbitManageConfig config, ShareLimitGroup group, Policy policy, boolean isOwnRule, Findings out) {
        String tag = group.customTag.orElse(config.tags().groupPrefix() + "_." + group.name);
        if (group.addsTag && policy.protects(List.of(tag))) {
            // The user may have named a group of their own so on purpose.
            out.add(
                    !isOwnRule,
                    "the tag that this group adds contains protected_tag '" + policy.protectedTag()
                            + "', so Handovarr withdraws each handoff that it takes",
                    "rename the group or its custom_tag");
        }
    }

    /** Reports a filter that was meant for one of these tags and can never match it. */
    static void misspellings(ShareLimitGroup group, Set<String> policyTags, Findings out) {
        for (String written :
                group.filter.tags().filter(tag -> !policyTags.contains(tag)).toList()) {
            policyTags.stream()
                    .filter(tag -> Arrays.stream(written.split(",", -1))
                            .map(String::strip)
                            .anyMatch(tag::equalsIgnoreCase))
                    .findFirst()
                    .ifPresent(tag -> out.problem(
                            "'" + written + "' never matches the tag " + tag
                                    + ": letter case counts, and a text is not split at commas",
                            "write " + tag + " exactly, as one entry of a list"));
        }
    }
}
