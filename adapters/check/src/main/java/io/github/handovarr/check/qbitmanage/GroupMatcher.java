package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.HandoffTags;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.Policy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out which groups can take a torrent, with a policy's tags and without them. */
final class GroupMatcher {
    /**
     * A group that may take a torrent.
     *
     * @param open the conditions that the torrent may still fail
     * @param sure whether the group takes the torrent if no earlier one does
     */
    record Taker(ShareLimitGroup group, GroupFilter open, boolean sure) {}

    final QbitManageConfig config;
    final Policy policy;
    final List<HandoffTags> handoffs;

    /** Every tag that the policy can apply. */
    final Set<String> policyTags = new LinkedHashSet<>();

    /** Handovarr's tags, even those that this policy never applies. A torrent is taken not to have them by chance. */
    final Set<String> reservedTags = new HashSet<>();

    /** The user's own rules: the groups that can take a torrent that has none of Handovarr's tags. */
    final List<ShareLimitGroup> ownGroups;

    GroupMatcher(QbitManageConfig config, Policy policy) {
        this.config = config;
        this.policy = policy;
        handoffs = HandoffTags.of(policy);
        handoffs.forEach(handoff -> policyTags.addAll(handoff.tags()));
        reservedTags.addAll(policyTags);
        reservedTags.addAll(List.of(policy.protectedTag(), policy.obsoleteTag()));
        Stream.concat(policy.jobs().values().stream(), Stream.of(policy.manual()))
                .forEach(job -> reservedTags.addAll(List.of(job.handoffTag(), job.publicTag(), job.privateTag())));
        ownGroups = config.groups().stream()
                .filter(group -> group.filter.given(untagged()).isPresent())
                .toList();
    }

    /** Returns what is known of the tags of a torrent that has these of Handovarr's, and no other of them. */
    Function<String, Certainty> hasTag(List<String> tags, Privacy privacy) {
        QbitManageTags own = config.tags();
        return tag -> {
            if (tags.contains(tag)) {
                return Certainty.YES;
            }
            boolean appliedByIt = own.isTrackerTag(tag) || own.named.containsValue(tag);
            boolean reserved = reservedTags.contains(tag) || policyTags.stream().anyMatch(tag::equalsIgnoreCase);
            return !appliedByIt && reserved ? Certainty.NO : own.has(tag, privacy);
        };
    }

    Function<String, Certainty> hasTag(HandoffTags handoff) {
        return hasTag(handoff.tags(), handoff.privacy());
    }

    /** Returns what is known of the tags of a private torrent that has none of Handovarr's. */
    Function<String, Certainty> untagged() {
        return hasTag(List.of(), Privacy.PRIVATE);
    }

    /** Returns the groups that may take such a torrent, up to the first that is sure to. */
    List<ShareLimitGroup> groups(Function<String, Certainty> hasTag) {
        return takers(hasTag).stream().map(Taker::group).toList();
    }

    List<Taker> takers(Function<String, Certainty> hasTag) {
        return takers(hasTag, GroupFilter.EVERYTHING, List.of());
    }

    /** Returns the takers of a torrent that is known to pass one filter, and to fail some others. */
    List<Taker> takers(Function<String, Certainty> known, GroupFilter passed, List<GroupFilter> failed) {
        return takersAmong(config.groups(), known, passed, failed);
    }

    /** Returns the takers that such a torrent would have if the file had only these groups. */
    List<Taker> takersAmong(
            List<ShareLimitGroup> groups,
            Function<String, Certainty> known,
            GroupFilter passed,
            List<GroupFilter> failed) {
        var hasTag = passed.refine(known);
        List<GroupFilter> ruledOut = new ArrayList<>();
        failed.forEach(filter -> filter.given(hasTag).ifPresent(ruledOut::add));
        List<Taker> takers = new ArrayList<>();
        for (ShareLimitGroup group : groups) {
            var open = group.filter
                    .given(hasTag)
                    .filter(filter -> !filter.contradictsItself())
                    .filter(filter -> ruledOut.stream().noneMatch(filter::isWithin));
            if (open.isPresent()) {
                boolean sure = passed.isWithin(open.get());
                takers.add(new Taker(group, open.get(), sure));
                if (sure) {
                    break;
                }
                ruledOut.add(open.get());
            }
        }
        return takers;
    }
}
