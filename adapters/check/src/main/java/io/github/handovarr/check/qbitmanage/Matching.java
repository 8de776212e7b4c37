package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Tagging;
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
final class Matching {
    /**
     * The seeding rule that one of the user's groups sets for private torrents that are not handed off.
     *
     * @param name the group's name; empty for the torrents that have no rule
     * @param filter the torrents that it holds for, unless an earlier rule takes them
     */
    record OwnRule(String name, Filter filter, Term term) {}

    final Rules rules;
    final Policy policy;
    final List<Tagging> taggings;

    /** Every tag that the policy can apply. */
    final Set<String> policyTags = new LinkedHashSet<>();

    /** The groups that can take a private torrent that has none of Handovarr's tags. */
    final List<Group> ownGroups = new ArrayList<>();

    /** In the order of their groups. The last is for every torrent that is left. */
    final List<OwnRule> ownRules = new ArrayList<>();

    /** Handovarr's tags, even those that this policy never applies. A torrent is taken not to have them by chance. */
    private final Set<String> reservedTags = new HashSet<>();

    Matching(Rules rules, Policy policy) {
        this.rules = rules;
        this.policy = policy;
        taggings = Tagging.of(policy);
        taggings.forEach(tagging -> policyTags.addAll(tagging.tags()));
        reservedTags.addAll(List.of(policy.protectedTag(), policy.obsoleteTag()));
        Stream.concat(policy.jobs().values().stream(), Stream.of(policy.manual()))
                .forEach(job -> reservedTags.addAll(List.of(job.handoffTag(), job.publicTag(), job.privateTag())));
        for (Group group : rules.groups()) {
            group.filter.given(hasTag(List.of(), Privacy.PRIVATE)).ifPresent(filter -> {
                ownGroups.add(group);
                // A group with neither a filter nor a limit is no seeding rule.
                if (!filter.equals(Filter.EVERYTHING) || group.setsLimits()) {
                    addOwnRule(new OwnRule(group.name, filter, group.term()));
                }
            });
        }
        addOwnRule(new OwnRule("", Filter.EVERYTHING, Term.of(0)));
    }

    private void addOwnRule(OwnRule rule) {
        if (!rule.filter().contradictsItself()
                && ownRules.stream().noneMatch(earlier -> rule.filter().isWithin(earlier.filter()))) {
            ownRules.add(rule);
        }
    }

    /** Returns what is known of the tags of a torrent that has these of Handovarr's, and no other of them. */
    Function<String, Answer> hasTag(List<String> tags, Privacy privacy) {
        OwnTags own = rules.tags();
        return tag -> {
            if (tags.contains(tag)) {
                return Answer.YES;
            }
            boolean appliedByIt = own.isTrackerTag(tag) || own.named.containsValue(tag);
            boolean reserved = reservedTags.contains(tag) || policyTags.stream().anyMatch(tag::equalsIgnoreCase);
            return !appliedByIt && reserved ? Answer.NO : own.has(tag, privacy);
        };
    }

    Function<String, Answer> hasTag(Tagging tagging) {
        return hasTag(tagging.tags(), tagging.privacy());
    }

    /** Returns the groups that may take such a torrent, up to the first that is sure to. */
    List<Group> takers(Function<String, Answer> hasTag) {
        return takers(hasTag, Filter.EVERYTHING, List.of());
    }

    List<Group> takers(Tagging tagging) {
        return takers(hasTag(tagging));
    }

    /** Returns the groups that may take a tagged private torrent whose own rule is this one. */
    List<Group> takers(Tagging tagging, OwnRule rule) {
        return takers(
                rule.filter().refine(hasTag(tagging)), rule.filter(), ownRules.subList(0, ownRules.indexOf(rule)));
    }

    /** The torrent is known to pass the filter {@code passed}, and to fall under none of the rules in {@code failed}. */
    private List<Group> takers(Function<String, Answer> hasTag, Filter passed, List<OwnRule> failed) {
        List<Group> takers = new ArrayList<>();
        for (Group group : rules.groups()) {
            var open = group.filter
                    .given(hasTag)
                    .filter(filter -> failed.stream()
                            .flatMap(rule -> rule.filter().given(hasTag).stream())
                            .noneMatch(filter::isWithin));
            if (open.isPresent()) {
                takers.add(group);
                if (passed.isWithin(open.get())) {
                    break;
                }
            }
        }
        return takers;
    }
}
