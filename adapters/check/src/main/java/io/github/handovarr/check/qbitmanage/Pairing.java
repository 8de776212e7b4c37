package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding;
import io.github.handovarr.check.Findings;
import io.github.handovarr.check.qbitmanage.HandoffGroups.Added;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.runner.config.ForeignYaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a user's qbit_manage configuration work with a policy, by editing its text. It writes no file. A private
 * torrent stays under whichever of the user's groups it was in, unless the user asks for a group for those too.
 */
public final class Pairing {
    private static final String GROUPS = "share_limits";
    private static final String OUR_COMMENT = "For Handovarr. It ";

    private final YamlEditor file;
    private final List<String> changes = new ArrayList<>();
    private final Findings out;
    private final List<Finding> findings;

    /**
     * Pairs the file.
     *
     * @param env the variables for its {@code !ENV} values, which may be missing
     * @param privateAfter the seeding time after which to delete a private handoff, from {@link #seedingTime}
     * @throws io.github.handovarr.runner.config.ConfigException if the file cannot be read as YAML
     */
    public Pairing(Path path, Map<String, String> env, Policy policy, Optional<Duration> privateAfter) {
        file = new YamlEditor(ForeignYaml.text(path), text -> ForeignYaml.parse(text, path, env));
        ConfigValue root = ConfigValue.of(file.tree());
        out = root.notes();
        QbitManageConfig config = QbitManageConfig.read(root);
        if (out.problems().isEmpty()) {
            edit(root, new GroupMatcher(config, policy), privateAfter);
        }
        findings = out.problems().isEmpty() ? QbitManageCheck.run(ConfigValue.of(file.tree()), policy) : out.problems();
    }

    /**
     * Reads a seeding time for private handoffs, such as {@code 30d}.
     *
     * @throws IllegalArgumentException if it has no unit, is under a day, or is over the year that qbit_manage allows
     */
    public static Duration seedingTime(String text) {
        long minutes = Minutes.parse(text).orElse(0);
        if (minutes < Minutes.DAY || minutes > Minutes.YEAR || text.chars().noneMatch(Character::isLetter)) {
            throw new IllegalArgumentException("write a time from 1d to 365d, with its unit");
        }
        return Duration.ofMinutes(minutes);
    }

    /** Returns what the user must put right first. Only if there is nothing is the text fit to be used. */
    public List<Finding> problems() {
        return findings.stream()
                .filter(finding -> finding.level() == Finding.Level.PROBLEM)
                .toList();
    }

    /** Returns what {@code check} finds in the paired configuration, which includes the fate of each handoff. */
    public List<Finding> findings() {
        return findings;
    }

    /** Returns each change, with its reason. */
    public List<String> changes() {
        return changes;
    }

    /** Returns the paired configuration. It holds the user's secrets. */
    public String text() {
        return file.text();
    }

    private void edit(ConfigValue root, GroupMatcher matcher, Optional<Duration> privateAfter) {
        List<ShareLimitGroup> earlier = matcher.config.groups().stream()
                .filter(group -> HandoffGroups.isReplaced(group, matcher, privateAfter.isPresent()))
                .toList();
        List<ShareLimitGroup> remaining = new ArrayList<>(matcher.config.groups());
        List<ShareLimitGroup> replaced = new ArrayList<>(earlier);
        if (privateAfter.isEmpty()) {
            replaced.removeAll(EarlierPrivateGroups.toKeep(matcher, earlier, changes, out));
        }
        remaining.removeAll(replaced);
        replace(replaced, HandoffGroups.of(matcher, remaining, privateAfter, out));
        remaining.stream()
                .filter(group -> HandoffGroups.isGuessed(group, matcher))
                .forEach(group -> protect(group, matcher.policy.protectedTag()));

        boolean tagsPublic = matcher.handoffs.stream()
                .anyMatch(handoff -> !handoff.byHand() && HandoffGroups.isForPublicAlone(handoff, matcher));
        if (!matcher.config.seesUnfinished() && tagsPublic) {
            showUnfinished(remaining);
        } else if (matcher.config.seesUnfinished()
                && earlier.stream().anyMatch(group -> HandoffGroups.isGuessed(group, matcher))) {
            // The release that wrote those groups also let the user's groups see unfinished torrents, unmended.
            remaining.stream().filter(ShareLimitGroup::deletesAtRatioAlone).forEach(this::spareUnfinished);
        }
        commands(root.at("commands"), remaining);
    }

    /** Puts the wanted groups in place of the earlier ones. One that is already right is left as it was written. */
    private void replace(List<ShareLimitGroup> earlier, List<Added> wanted) {
        var groups = new LinkedHashMap<String, Object>();
        var comments = new HashMap<String, String>();
        List<ShareLimitGroup> outdated = new ArrayList<>(earlier);
        for (Added group : wanted) {
            if (!outdated.removeIf(
                    old -> old.name.equals(group.name()) && YamlEditor.equal(old.section.node(), group.keys()))) {
                boolean isNew = earlier.stream().noneMatch(old -> old.name.equals(group.name()));
                groups.put(group.name(), group.keys());
                comments.put(group.name(), OUR_COMMENT + group.why() + ".");
                changes.add(
                        GROUPS + "." + group.name() + (isNew ? " is new" : " is rewritten") + ", and " + group.why());
            }
        }
        outdated.forEach(group -> nameDroppedKeys(group, wanted));
        outdated.forEach(group -> edited(group.path(), file.remove(GROUPS, group.name, OUR_COMMENT)));
        List<String> gone = outdated.stream()
                .filter(group -> !groups.containsKey(group.name))
                .map(ShareLimitGroup::path)
                .toList();
        if (!gone.isEmpty()) {
            changes.add("taken out: " + String.join(", ", gone) + ", which an earlier pairing added");
        }
        edited(GROUPS, groups.isEmpty() || file.put(List.of(GROUPS), groups, comments));
    }

    /** The user may have edited a group that is rewritten, so nothing of it is lost without a word. */
    private void nameDroppedKeys(ShareLimitGroup old, List<Added> wanted) {
        Optional<Added> successor =
                wanted.stream().filter(group -> group.name().equals(old.name)).findFirst();
        successor.ifPresent(group -> {
            List<String> dropped = old.section.keys().stream()
                    .filter(key ->
                            !key.equals("priority") && !holds(group.keys().get(key), old.section.at(key)))
                    .toList();
            if (!dropped.isEmpty()) {
                changes.add(old.path() + " loses what it had for " + String.join(", ", dropped));
            }
        });
    }

    private static boolean holds(@Nullable Object value, ConfigValue old) {
        return value instanceof List<?> tags
                ? tags.containsAll(old.texts())
                : value != null
                        && (value.equals(old.node())
                                || value.toString().equals(old.node().asText()));
    }

    /** The groups that were shipped with the first release did not know the protected tag. */
    private void protect(ShareLimitGroup group, String keep) {
        if (group.deletes() && group.filter.excludeAny().isEmpty()) {
            set(List.of(GROUPS, group.name), "exclude_any_tags", List.of(keep), "or it deletes what you keep");
        }
    }

    /** The setting holds for every group, so each of the user's must first be unable to delete an unfinished torrent. */
    private void showUnfinished(List<ShareLimitGroup> groups) {
        for (ShareLimitGroup group : groups) {
            List<String> keys = group.unfinishedMaximums();
            List<String> remedies = keys.stream()
                    .flatMap(key -> byHand(group, key).stream())
                    .distinct()
                    .toList();
            if (remedies.isEmpty()) {
                spareUnfinished(group);
            } else {
                out.about(group.path())
                        .problem(
                                "handoffs need share_limits_filter_completed: false, and this group could then delete"
                                        + " unfinished torrents through its " + String.join(" and ", keys),
                                String.join(", and ", remedies));
            }
        }
        set(
                List.of("settings"),
                "share_limits_filter_completed",
                false,
                "or no group sees an unfinished torrent"
                        + (groups.isEmpty()
                                ? ""
                                : ". Your groups now set or lift a torrent's limits from its start, even an upload limit"
                                        + " that was set by hand"));
    }

    /** Returns what the user must do about this maximum, if no edit would leave its meaning for finished torrents. */
    private static Optional<String> byHand(ShareLimitGroup group, String key) {
        if (group.unknownLimits.contains(key)) {
            return Optional.of(Remedies.SET_VARIABLE);
        }
        if (key.equals("max_last_active")) {
            return Optional.of("take max_last_active out");
        }
        double value = key.equals("max_ratio") ? group.limits.maxRatio() : (double) group.limits.maxSeedingTime();
        return value == GroupLimits.GLOBAL
                ? Optional.of("write qBittorrent's global limit in place of each -2, or -1 if there is none")
                : Optional.empty();
    }

    /** Makes the group ask for a minute of seeding, which only a torrent that has finished can have. */
    private void spareUnfinished(ShareLimitGroup group) {
        List<String> path = List.of(GROUPS, group.name);
        String why = "so that it deletes no unfinished torrent";
        if (group.cleanup && group.limits.maxRatio() == 0) {
            // qbit_manage refuses a min_seeding_time beside a ratio of 0.
            set(path, "max_ratio", -1L, why);
        }
        if (group.cleanup && (group.limits.maxRatio() == 0 || group.limits.maxSeedingTime() == 0)) {
            set(path, "max_seeding_time", "1m", why);
        }
        if (group.deletesAtRatioAlone()) {
            set(path, "min_seeding_time", "1m", why);
        }
    }

    /** These settings also affect the user's own groups and commands, so a change that starts those is refused. */
    private void commands(ConfigValue commands, List<ShareLimitGroup> remaining) {
        List<String> groups =
                remaining.stream().map(group -> "your group " + group.name).toList();
        if (commands.isSet() && !commands.at(GROUPS).flag(false)) {
            switchOn(GROUPS, true, groups);
        }
        if (commands.at("dry_run").flag(false)) {
            List<String> live = new ArrayList<>(groups);
            commands.keys().stream()
                    .filter(name -> !name.matches("dry_run|share_limits|skip_.*")
                            && commands.at(name).flag(false))
                    .forEach(name -> live.add("commands." + name));
            switchOn("dry_run", false, live);
        }
    }

    private void switchOn(String command, boolean value, List<String> alsoAffected) {
        if (!alsoAffected.isEmpty()) {
            out.about("commands." + command)
                    .problem(
                            "handoffs need it to be " + value + ", which would also set to work "
                                    + String.join(", ", alsoAffected),
                            "if you want that, set it to " + value + " yourself");
        }
        set(List.of("commands"), command, value, "or no tag deletes anything");
    }

    private void set(List<String> map, String key, Object value, String why) {
        String path = String.join(".", map);
        edited(path, file.put(map, Map.of(key, value), Map.of()));
        changes.add(path + "." + key + " is now " + value + ", " + why);
    }

    private void edited(String path, boolean worked) {
        if (!worked) {
            out.about(path)
                    .problem(
                            "it cannot be edited without changing the meaning of something else",
                            "write it as a map of its own, with no anchor that is used elsewhere");
        }
    }
}
