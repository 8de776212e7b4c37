package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding;
import io.github.handovarr.model.Privacy;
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
    private final List<Finding> problems = new ArrayList<>();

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
        Rules rules = Rules.read(root);
        keepProblems(List.copyOf(root.notes()));
        if (problems.isEmpty()) {
            settings(root.at("commands"), new Matching(rules, policy));
        }
        if (problems.isEmpty()) {
            groups();
        }
        if (problems.isEmpty()) {
            keepProblems(QbitManageCheck.run(Section.of(file.tree()), policy));
        }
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

    /** Each setting holds for the whole file, so it is changed only if that lets nothing else loose. */
    private void settings(Section commands, Matching matching) {
        List<Group> own = matching.rules.groups().stream()
                .filter(group -> group.filter()
                        .given(matching.hasTag(List.of(), Privacy.PRIVATE))
                        .isPresent())
                .toList();
        if (!matching.rules.seesUnfinished()) {
            own.forEach(group -> group.unfinishedRoute()
                    .ifPresent(key -> problems.add(Finding.problem(
                            group.path(),
                            "handoffs need share_limits_filter_completed: false, and this group could then delete"
                                    + " unfinished torrents through its " + key,
                            sparingUnfinished(group.limits(), key)))));
            set("settings", "share_limits_filter_completed", false, "or no group sees an unfinished torrent");
        }
        List<String> limiting = own.stream()
                .filter(Group::setsLimits)
                .map(group -> "your group " + group.name())
                .toList();
        if (commands.isSet() && !commands.at("share_limits").flag(false)) {
            switchOn("share_limits", true, limiting);
        }
        if (commands.at("dry_run").flag(false)) {
            List<String> live = new ArrayList<>(limiting);
            commands.entries().forEach((name, command) -> {
                if (!name.matches("dry_run|share_limits|skip_.*") && command.flag(false)) {
                    live.add("commands." + name);
                }
            });
            switchOn("dry_run", false, live);
        }
    }

    /** People do as a remedy says, so none may have a finished torrent go sooner than it does now. */
    private static String sparingUnfinished(Limits limits, String key) {
        if (key.equals("max_ratio") && limits.maxRatio() > 0) {
            return "give it min_seeding_time: 1m, which only a finished torrent reaches";
        }
        return limits.reachedAtOnce()
                ? "write max_seeding_time: 1m in place of its limit of 0, since only a finished torrent reaches that"
                : "take " + key + " out, or write a max_seeding_time that meets your trackers' rules in its place";
    }

    private void switchOn(String command, boolean value, List<String> alsoAffected) {
        if (!alsoAffected.isEmpty()) {
            problems.add(Finding.problem(
                    "commands." + command,
                    "handoffs need it to be " + value + ", which would also set to work "
                            + String.join(", ", alsoAffected),
                    "if you want that, set it to " + value + " yourself"));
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
            problems.add(Finding.problem(
                    section,
                    "it cannot be edited without changing the meaning of something else",
                    "write it as a map of its own, with no anchor that is used elsewhere"));
        }
    }

    private void keepProblems(List<Finding> findings) {
        findings.stream()
                .filter(finding -> finding.level() == Finding.Level.PROBLEM)
                .forEach(problems::add);
    }
}
