package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Findings;
import io.github.handovarr.check.HandoffTags;
import io.github.handovarr.check.qbitmanage.GroupMatcher.Taker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sees that taking out an earlier pairing's private groups does not silently shorten a handoff's seeding. */
final class EarlierPrivateGroups {
    /** The time that the shipped file has, and that an earlier release wrote where it had none to copy. */
    private static final long SHIPPED_TIME = 14 * Minutes.DAY;

    private EarlierPrivateGroups() {}

    /**
     * Returns those of the earlier groups that stay, since a group behind them would delete sooner. They cannot stay if
     * they also overrule one of the user's. Then a time that the user chose is a problem, and any other a change.
     */
    static List<ShareLimitGroup> toKeep(
            GroupMatcher matcher, List<ShareLimitGroup> earlier, List<String> changes, Findings out) {
        List<ShareLimitGroup> groups =
                earlier.stream().filter(group -> !HandoffGroups.isPublic(group)).toList();
        Map<ShareLimitGroup, Set<String>> sooner = deletingSooner(matcher, earlier);
        sooner.keySet().retainAll(groups);
        if (sooner.isEmpty()) {
            return List.of();
        }
        if (!OverruledGroups.areOverruledBy(groups, matcher)) {
            return groups;
        }
        long longest = matcher.config.groups().stream()
                .mapToLong(ShareLimitGroup::longestSeedingTime)
                .max()
                .orElse(0);
        String option = "pair with --private-after " + Minutes.show(Math.max(longest, SHIPPED_TIME))
                + " if no tracker asks for more";
        sooner.forEach((group, names) -> {
            String text = "your group " + String.join(", ", names) + " can delete a private handoff sooner than "
                    + group.path() + ", which keeps it " + group.term().text();
            if (isUsersChoice(group, matcher)) {
                out.about(group.path())
                        .problem(
                                "the earlier private groups overrule one of yours, but without them " + text,
                                option + ", or give your own groups the time that you want and take this one out");
            } else {
                changes.add(text + " and is taken out. For a longer time, raise yours, or " + option);
            }
        });
        return List.of();
    }

    /** Returns, for each earlier group, the names of those that would get its private handoffs and delete sooner. */
    private static Map<ShareLimitGroup, Set<String>> deletingSooner(
            GroupMatcher matcher, List<ShareLimitGroup> earlier) {
        List<ShareLimitGroup> remaining = new ArrayList<>(matcher.config.groups());
        remaining.removeAll(earlier);
        Map<ShareLimitGroup, Set<String>> sooner = new LinkedHashMap<>();
        for (HandoffTags handoff :
                matcher.handoffs.stream().filter(HandoffTags::isPrivate).toList()) {
            List<GroupFilter> failed = new ArrayList<>();
            for (Taker taker : matcher.takers(matcher.hasTag(handoff))) {
                ShareLimitGroup now = taker.group();
                matcher.takersAmong(remaining, matcher.hasTag(handoff), taker.open(), failed).stream()
                        .map(Taker::group)
                        .filter(next -> next.deletesAtSomePoint() && (!now.deletes() || next.mayEndBefore(now)))
                        .forEach(next -> sooner.computeIfAbsent(now, first -> new LinkedHashSet<>())
                                .add(next.name));
                failed.add(taker.open());
            }
        }
        return sooner;
    }

    /** An earlier release wrote the shipped time or copied one of the user's, and its last group always deleted. */
    private static boolean isUsersChoice(ShareLimitGroup group, GroupMatcher matcher) {
        long time = group.longestSeedingTime();
        return HandoffGroups.isOnUsersWord(group)
                || (HandoffGroups.isForEveryPrivateHandoff(group) && !group.deletesAtSomePoint())
                || (time > SHIPPED_TIME
                        && matcher.ownGroups.stream()
                                .noneMatch(own ->
                                        own.limits.maxSeedingTime() == time || own.limits.minSeedingTime() == time));
    }
}
