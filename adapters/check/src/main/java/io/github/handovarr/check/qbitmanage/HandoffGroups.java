package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Findings;
import io.github.handovarr.check.HandoffTags;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Designs the groups that go ahead of the user's own, and knows those of an earlier pairing by their names. */
final class HandoffGroups {
    /** The group for private handoffs that {@code --private-after} adds. Its name shows that the user asked for it. */
    private static final String ON_USERS_WORD = "handoff-seeded";

    private static final Pattern PUBLIC_NAME = Pattern.compile("handoff-([\\w-]+-)?public(-\\d+)?");

    /** The shipped group for private handoffs, and those with which an earlier release imitated the user's rules. */
    private static final Pattern PRIVATE_NAME = Pattern.compile("handoff-([\\w-]+-)?(private|protected)(-[\\w-]*)?");

    /** A group to add, and in one sentence what it does and why. */
    record Added(String name, Map<String, Object> keys, String why) {}

    private final GroupMatcher matcher;
    private final List<ShareLimitGroup> remaining;
    private final Findings out;
    private final Set<String> names = new HashSet<>();
    private final List<Added> added = new ArrayList<>();

    private HandoffGroups(GroupMatcher matcher, List<ShareLimitGroup> remaining, Findings out) {
        this.out = out;
        this.matcher = matcher;
        this.remaining = remaining;
        remaining.forEach(group -> names.add(group.name));
    }

    /**
     * Returns the groups in their order, each with a priority, and reports why {@code privateAfter} cannot be had.
     *
     * @param remaining the groups that stay in the file
     */
    static List<Added> of(
            GroupMatcher matcher, List<ShareLimitGroup> remaining, Optional<Duration> privateAfter, Findings out) {
        var groups = new HandoffGroups(matcher, remaining, out);
        matcher.handoffs.stream()
                .filter(handoff -> isForPublicAlone(handoff, matcher))
                .forEach(groups::addPublic);
        privateAfter.ifPresent(time -> groups.addPrivate(time.toMinutes()));
        groups.number();
        return groups.added;
    }

    /** Returns whether no private torrent gets the same tags, so that a group may delete these at once. */
    static boolean isForPublicAlone(HandoffTags handoff, GroupMatcher matcher) {
        return matcher.handoffs.stream()
                .noneMatch(other -> other.isPrivate() && other.tags().equals(handoff.tags()));
    }

    static boolean isPublic(ShareLimitGroup group) {
        return PUBLIC_NAME.matcher(group.name).matches();
    }

    /** Returns whether its name is that of a private group whose filter was not copied from one of the user's. */
    static boolean isForEveryPrivateHandoff(ShareLimitGroup group) {
        return isOnUsersWord(group) || group.name.equals("handoff-private");
    }

    static boolean isOnUsersWord(ShareLimitGroup group) {
        return group.name.matches(ON_USERS_WORD + "(-\\d+)?");
    }

    /** Returns whether it is the shipped group for private handoffs, or one that an earlier release guessed at. */
    static boolean isGuessed(ShareLimitGroup group, GroupMatcher matcher) {
        return PRIVATE_NAME.matcher(group.name).matches() && takesOnlyHandoffs(group, matcher);
    }

    /** Returns whether pairing takes this group out. A private one stays in a file that has no rule to overrule. */
    static boolean isReplaced(ShareLimitGroup group, GroupMatcher matcher, boolean withPrivateAfter) {
        if (isGuessed(group, matcher) || (isOnUsersWord(group) && takesOnlyHandoffs(group, matcher))) {
            return withPrivateAfter || !matcher.ownGroups.isEmpty();
        }
        return isPublic(group) && takesOnlyHandoffs(group, matcher);
    }

    private static boolean takesOnlyHandoffs(ShareLimitGroup group, GroupMatcher matcher) {
        return !matcher.ownGroups.contains(group)
                && group.filter.included().stream()
                        .anyMatch(tag ->
                                matcher.reservedTags.contains(tag) && !tag.equals(matcher.policy.protectedTag()));
    }

    private void addPublic(HandoffTags handoff) {
        List<String> without = new ArrayList<>(List.of(matcher.policy.protectedTag()));
        privateHandoffs(handoff.tag())
                .forEach(other -> other.tags().stream().skip(1).forEach(without::add));
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("include_all_tags", handoff.tags());
        keys.put("exclude_any_tags", without);
        String narrowed =
                narrow(keys, group -> isPublic(group) && group.filter.included().contains(handoff.tag()));
        keys.put("max_seeding_time", 0L);
        add(
                names.contains("handoff-public") ? "handoff-" + word(handoff.tag()) + "-public" : "handoff-public",
                keys,
                "deletes a torrent tagged " + String.join(" and ", handoff.tags()) + " at once, since it is public"
                        + narrowed);
    }

    private void addPrivate(long minutes) {
        Findings onOption = out.about("--private-after");
        List<String> tags = matcher.handoffs.stream()
                .map(HandoffTags::tag)
                .distinct()
                .filter(this::needsCleaner)
                .toList();
        if (tags.isEmpty()) {
            onOption.problem("remove_after_seeding already deletes every private handoff", "leave the option out");
        }
        refuseIfShort(minutes, onOption);
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("include_any_tags", tags);
        keys.put("exclude_any_tags", List.of(matcher.policy.protectedTag()));
        String narrowed = narrow(keys, HandoffGroups::isForEveryPrivateHandoff);
        keys.put("max_seeding_time", Minutes.show(minutes));
        String why = "deletes any other torrent tagged " + String.join(" or ", tags) + " after " + Minutes.show(minutes)
                + " of seeding, on your word that no tracker asks for more";
        List<ShareLimitGroup> capped =
                remaining.stream().filter(ShareLimitGroup::limitsUpload).toList();
        Optional<ShareLimitGroup> lowest = capped.stream().min(Comparator.comparingLong(group -> group.uploadLimit));
        lowest.ifPresent(group -> keys.put("limit_upload_speed", group.uploadLimit));
        if (capped.stream().anyMatch(group -> group.sharesUploadLimit)) {
            keys.put("enable_group_upload_speed", true);
        }
        String cap = lowest.map(group -> ", and keeps the upload limit of your group " + group.name)
                .orElse("");
        add(ON_USERS_WORD, keys, why + cap + narrowed);
    }

    /** Adds the conditions that the user gave the groups that this one replaces, and returns words that say so. */
    private String narrow(Map<String, Object> keys, Predicate<ShareLimitGroup> isForerunner) {
        Map<String, Object> before = Map.copyOf(keys);
        for (ShareLimitGroup old : matcher.config.groups()) {
            if (remaining.contains(old) || !isForerunner.test(old)) {
                continue;
            }
            GroupFilter filter = old.filter;
            if (filter.tags().anyMatch(ConfigValue::isUnknown)
                    || filter.others().keySet().stream()
                            .anyMatch(
                                    key -> old.section.at(key).texts().stream().anyMatch(ConfigValue::isUnknown))) {
                out.about(old.path())
                        .problem(
                                "its conditions cannot be carried over, since one is an !ENV value that is not set here",
                                Remedies.SET_VARIABLE);
            }
            addUsersTags(keys, "include_all_tags", filter.includeAll());
            addUsersTags(keys, "exclude_any_tags", filter.excludeAny());
            if (!filter.includeAny().isEmpty()
                    && filter.includeAny().stream().noneMatch(matcher.reservedTags::contains)) {
                keys.putIfAbsent("include_any_tags", filter.includeAny());
            }
            if (!filter.excludeAll().isEmpty()) {
                keys.putIfAbsent("exclude_all_tags", filter.excludeAll());
            }
            filter.others().forEach(keys::putIfAbsent);
        }
        return keys.equals(before) ? "" : ", under the conditions that you added";
    }

    private void addUsersTags(Map<String, Object> keys, String key, List<String> tags) {
        Set<Object> all = new LinkedHashSet<>(keys.get(key) instanceof List<?> ours ? ours : List.of());
        tags.stream().filter(tag -> !matcher.reservedTags.contains(tag)).forEach(all::add);
        if (!all.isEmpty()) {
            keys.put(key, List.copyOf(all));
        }
    }

    /** A group that is about to be replaced counts too, since the user may have raised its time for a tracker. */
    private void refuseIfShort(long minutes, Findings out) {
        List<ShareLimitGroup> groups = matcher.config.groups().stream()
                .filter(group -> !isOnUsersWord(group))
                .toList();
        groups.forEach(group -> group.unknownLimits.stream()
                .filter(key -> key.endsWith("_seeding_time"))
                .forEach(key -> out.problem(
                        "it cannot be compared with " + group.path() + "." + key
                                + ", an !ENV value that is not set here",
                        Remedies.SET_VARIABLE)));
        groups.stream()
                .max(Comparator.comparingLong(ShareLimitGroup::longestSeedingTime))
                .filter(group -> group.longestSeedingTime() > minutes)
                .ifPresent(group -> {
                    String longest = Minutes.show(group.longestSeedingTime());
                    out.problem(
                            Minutes.show(minutes) + " is less than the " + longest + " of " + group.path(),
                            (group.longestSeedingTime() > Minutes.YEAR ? "" : "give " + longest + " or more, or ")
                                    + "leave the option out");
                });
    }

    /** A group for torrents that {@code remove_after_seeding} deletes would be a second cleaner. */
    private boolean needsCleaner(String tag) {
        boolean byJobs = privateHandoffs(tag).anyMatch(handoff -> !handoff.byHand());
        return privateHandoffs(tag)
                .filter(handoff -> !byJobs || !handoff.byHand())
                .anyMatch(handoff -> !handoff.allRemovedAfterSeeding());
    }

    private Stream<HandoffTags> privateHandoffs(String tag) {
        return matcher.handoffs.stream()
                .filter(handoff -> handoff.isPrivate() && handoff.tag().equals(tag));
    }

    private void add(String wanted, Map<String, Object> rule, String why) {
        String name = wanted;
        for (int i = 2; !names.add(name); i++) {
            name = wanted + "-" + i;
        }
        Map<String, Object> keys = new LinkedHashMap<>();
        // Set once all groups are known. This keeps it the first key.
        keys.put("priority", 0.0);
        keys.putAll(rule);
        keys.put("cleanup", true);
        added.add(new Added(name, keys, why));
    }

    /** The name ends up in the group's tag, which must have no comma, and must not protect the torrent. */
    private String word(String text) {
        String word = text.replaceAll("[^A-Za-z0-9_]+", "-");
        return matcher.policy.protects(List.of(word)) ? "own" : word;
    }

    /** Counts up in tenths, or in finer steps if that is what it takes to stay below the user's first group. */
    private void number() {
        double first =
                remaining.stream().mapToDouble(group -> group.priority).min().orElse(1);
        int scale = 1;
        while (first > 0 && BigDecimal.valueOf(added.size(), scale).doubleValue() >= first) {
            scale++;
        }
        for (int i = 0; i < added.size(); i++) {
            double priority =
                    first > 0 ? BigDecimal.valueOf(i + 1L, scale).doubleValue() : Math.floor(first) - added.size() + i;
            added.get(i).keys().put("priority", priority);
        }
    }
}
