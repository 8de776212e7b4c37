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

/** Finds where a handoff tag moves a private torrent from the user's own rule to one that asks for less. */
final class OverruledGroups {
    /** What tells one line from another. */
    private record Verdict(boolean isProblem, String remedy) {}

    /** The groups that take the torrent, and the user's groups that lose by it. */
    private static final class Harm {
        final Set<String> paths = new LinkedHashSet<>();
        final Set<String> cutShort = new LinkedHashSet<>();
        final Set<String> uncapped = new LinkedHashSet<>();
        boolean deletesUngrouped;

        String text() {
            List<String> parts = new ArrayList<>();
            if (!cutShort.isEmpty()) {
                parts.add("cuts short your group " + String.join(", ", cutShort));
            }
            if (deletesUngrouped) {
                parts.add("cuts short a torrent that none of your groups takes, and that you therefore keep for ever");
            }
            if (!uncapped.isEmpty()) {
                parts.add("lifts the upload limit of your group " + String.join(", ", uncapped));
            }
            return "for a private handoff, this " + String.join(", and ", parts);
        }
    }

    private final GroupMatcher matcher;
    private final Map<Verdict, Harm> found = new LinkedHashMap<>();

    private OverruledGroups(GroupMatcher matcher) {
        this.matcher = matcher;
    }

    private static OverruledGroups search(GroupMatcher matcher) {
        var search = new OverruledGroups(matcher);
        matcher.handoffs.stream()
                .filter(handoff -> handoff.isPrivate() && !handoff.allRemovedAfterSeeding())
                .forEach(search::follow);
        return search;
    }

    /** Returns whether one of these groups makes a problem of this kind. */
    static boolean areOverruledBy(List<ShareLimitGroup> groups, GroupMatcher matcher) {
        return search(matcher).found.entrySet().stream()
                .filter(entry -> entry.getKey().isProblem())
                .anyMatch(
                        entry -> groups.stream().map(ShareLimitGroup::path).anyMatch(entry.getValue().paths::contains));
    }

    static void report(GroupMatcher matcher, Findings out) {
        search(matcher)
                .found
                .forEach((verdict, harm) -> out.about(String.join(", ", harm.paths))
                        .add(verdict.isProblem(), harm.text(), verdict.remedy()));
    }

    private void follow(HandoffTags handoff) {
        List<GroupFilter> failed = new ArrayList<>();
        for (Taker tagged : matcher.takers(matcher.hasTag(handoff))) {
            if (HandoffGroups.isOnUsersWord(tagged.group())) {
                compareWithEveryGroup(tagged.group());
            } else {
                compare(handoff, tagged.group(), matcher.takers(matcher.untagged(), tagged.open(), failed));
            }
            failed.add(tagged.open());
        }
    }

    /** The user has said that this group's time is enough, so only a longer time or lower limit contradicts it. */
    private void compareWithEveryGroup(ShareLimitGroup taker) {
        var verdict = new Verdict(true, Remedies.PRIVATE_AFTER);
        for (ShareLimitGroup own : matcher.ownGroups) {
            if (own.longestSeedingTime() > taker.longestSeedingTime()) {
                harm(verdict, taker).cutShort.add(own.name);
            }
            if (taker.uploadLimit > own.uploadLimit) {
                harm(verdict, taker).uncapped.add(own.name);
            }
        }
    }

    /** Compares the group that takes a tagged torrent with those that may take the same torrent without the tag. */
    private void compare(HandoffTags handoff, ShareLimitGroup taker, List<Taker> untagged) {
        // A group that the user wrote is the user's choice, unless it falls short of a limit that they wrote too.
        boolean ours = HandoffGroups.isReplaced(taker, matcher, false);
        String remedy = ours ? Remedies.PAIR_AGAIN : Remedies.PRIVATE_AFTER;
        for (Taker other : untagged) {
            ShareLimitGroup own = other.group();
            if (own.equals(taker)) {
                continue;
            }
            boolean endsSooner = taker.mayEndBefore(own);
            boolean deletesKept = taker.deletesAtSomePoint() && !own.deletes();
            if (deletesKept || (endsSooner && (taker.deletes() || handoff.someRemovedAtShareLimit()))) {
                boolean isProblem = ours || (endsSooner && !own.term().isEndless());
                harm(new Verdict(isProblem, remedy), taker).cutShort.add(own.name);
            }
            if (taker.uploadLimit > own.uploadLimit) {
                harm(new Verdict(ours, remedy), taker).uncapped.add(own.name);
            }
        }
        if (taker.deletesAtSomePoint()
                && !matcher.ownGroups.isEmpty()
                && untagged.stream().noneMatch(Taker::sure)) {
            harm(new Verdict(ours, remedy), taker).deletesUngrouped = true;
        }
    }

    private Harm harm(Verdict verdict, ShareLimitGroup taker) {
        Harm harm = found.computeIfAbsent(verdict, first -> new Harm());
        harm.paths.add(taker.path());
        return harm;
    }
}
