package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding;
import io.github.handovarr.check.Findings;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.runner.config.ForeignYaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes a user's qbit_manage configuration work with a policy, by adding to its text. It writes no file. */
public final class Pairing {
    private final Policy policy;
    private final YamlEditor file;
    private final List<String> changes = new ArrayList<>();
    private final Findings out;
    private final List<Finding> problems;

    /**
     * Pairs the file.
     *
     * @param env the variables for its {@code !ENV} values, which may be missing
     * @throws io.github.handovarr.runner.config.ConfigException if the file cannot be read as YAML
     */
    public Pairing(Path path, Map<String, String> env, Policy policy) {
        this.policy = policy;
        file = new YamlEditor(ForeignYaml.text(path), text -> ForeignYaml.parse(text, path, env));
        Section root = Section.of(file.tree());
        out = root.notes();
        Rules rules = Rules.read(root);
        if (out.problems().isEmpty()) {
            settings(root.at("commands"), new Matching(rules, policy));
        }
        if (out.problems().isEmpty()) {
            groups();
        }
        problems = (out.problems().isEmpty() ? QbitManageCheck.run(Section.of(file.tree()), policy) : out.all())
                .stream()
                        .filter(finding -> finding.level() == Finding.Level.PROBLEM)
                        .toList();
    }

    /** Returns what the user must put right first. Only if there is nothing is the text fit to be used. */
    public List<Finding> problems() {
        return problems;
    }

    /** Returns each change, with its reason. */
    public List<String> changes() {
        return changes;
    }

    /** Returns the paired configuration. It holds the user's secrets. */
    public String text() {
        return file.text();
    }

    /** These settings also affect the user's own groups and commands, so a change that starts those is refused. */
    private void settings(Section commands, Matching matching) {
        if (!matching.rules.seesUnfinished()) {
            showUnfinished(matching.ownGroups);
        }
        List<String> limiting = matching.ownGroups.stream()
                .filter(Group::setsLimits)
                .map(group -> "your group " + group.name)
                .toList();
        if (commands.isSet() && !commands.at("share_limits").flag(false)) {
            switchOn("share_limits", true, limiting);
        }
        if (commands.at("dry_run").flag(false)) {
            List<String> live = new ArrayList<>(limiting);
            commands.keys().stream()
                    .filter(name -> !name.matches("dry_run|share_limits|skip_.*")
                            && commands.at(name).flag(false))
                    .forEach(name -> live.add("commands." + name));
            switchOn("dry_run", false, live);
        }
    }

    private void showUnfinished(List<Group> own) {
        for (Group group : own) {
            group.unfinishedMaximum().ifPresent(key -> wouldDeleteUnfinished(group, key));
        }
        List<String> byRatio =
                own.stream().filter(Group::deletesAtRatioAlone).map(Group::path).toList();
        String note = byRatio.isEmpty()
                ? ""
                : ". Note: an unfinished torrent that uploads enough to reach the max_ratio of "
                        + String.join(" or ", byRatio)
                        + " is now deleted too. To spare it, add min_seeding_time: 1m there";
        set("settings", "share_limits_filter_completed", false, "or no group sees an unfinished torrent" + note);
    }

    /** People follow a remedy to the letter, so no remedy here may get a finished torrent deleted sooner than now. */
    private void wouldDeleteUnfinished(Group group, String key) {
        String remedy = group.limits.reachedAtOnce()
                ? "write max_seeding_time: 1m in place of its limit of 0, since only a finished torrent reaches that"
                : "take " + key + " out, or write a max_seeding_time that meets your trackers' rules in its place";
        out.about(group.path())
                .problem(
                        "handoffs need share_limits_filter_completed: false, and this group could then delete"
                                + " unfinished torrents through its " + key,
                        remedy);
    }

    private void switchOn(String command, boolean value, List<String> alsoAffected) {
        if (!alsoAffected.isEmpty()) {
            out.about("commands." + command)
                    .problem(
                            "handoffs need it to be " + value + ", which would also set to work "
                                    + String.join(", ", alsoAffected),
                            "if you want that, set it to " + value + " yourself");
        }
        set("commands", command, value, "or no tag deletes anything");
    }

    private void set(String section, String key, boolean value, String why) {
        edited(section, file.put(section, Map.of(key, value), Map.of()));
        changes.add(section + "." + key + " is now " + value + ", " + why);
    }

    private void groups() {
        var groups = new LinkedHashMap<String, Object>();
        var comments = new HashMap<String, String>();
        for (var group : HandoffGroups.of(new Matching(Rules.read(Section.of(file.tree())), policy))) {
            groups.put(group.name(), group.keys());
            comments.put(group.name(), "For Handovarr. It " + group.why() + ".");
            changes.add("share_limits." + group.name() + " is new, and " + group.why());
        }
        edited("share_limits", groups.isEmpty() || file.put("share_limits", groups, comments));
    }

    private void edited(String section, boolean worked) {
        if (!worked) {
            out.about(section)
                    .problem(
                            "it cannot be edited without changing the meaning of something else",
                            "write it as a map of its own, with no anchor that is used elsewhere");
        }
    }
}
