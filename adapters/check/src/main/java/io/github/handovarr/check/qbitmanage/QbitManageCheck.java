package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding;
import io.github.handovarr.check.Tagging;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.runner.config.ForeignYaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks that qbit_manage would delete what a policy tags, and no private torrent before it has seeded. */
public final class QbitManageCheck {
    static final String SUBJECT = "qbit_manage";

    private QbitManageCheck() {}

    /**
     * Reads qbit_manage's configuration and returns the findings. It contacts nothing.
     *
     * @param env the variables for its {@code !ENV} values, which may be missing
     * @throws io.github.handovarr.runner.config.ConfigException if the file cannot be read as YAML
     */
    public static List<Finding> run(Path file, Map<String, String> env, Policy policy) {
        return run(Section.of(ForeignYaml.parse(ForeignYaml.text(file), file, env)), policy);
    }

    static List<Finding> run(Section root, Policy policy) {
        Rules rules = Rules.read(root);
        List<Finding> overall = overall(root);
        // The same fault can turn up on several routes.
        Set<Finding> findings = new LinkedHashSet<>(root.notes());
        findings.addAll(overall);
        if (root.notes().stream().anyMatch(note -> note.level() == Finding.Level.PROBLEM)) {
            // A refused file does nothing, and its faulty values have no meaning to follow.
            return List.copyOf(findings);
        }
        var matching = new Matching(rules, policy);
        List<Tagging> taggings = matching.taggings;
        if (taggings.stream().allMatch(Tagging::byHand)) {
            findings.add(Finding.advice(
                    SUBJECT, "no job hands a torrent to it", "set action_mode: tag_only in Handovarr's job_defaults"));
        }
        Set<String> tags = matching.policyTags;
        for (String tag : tags) {
            boolean handsOff =
                    taggings.stream().anyMatch(tagging -> tagging.tag().equals(tag));
            findings.addAll(TagClashes.of(rules, tag, handsOff));
        }
        Set<Group> reached = new LinkedHashSet<>();
        for (Tagging tagging : taggings) {
            findings.addAll(Route.follow(matching, tagging));
            reached.addAll(matching.takers(matching.hasTag(tagging)));
        }
        for (Group group : rules.groups()) {
            findings.addAll(TagClashes.misspellings(group, tags));
            if (!group.strayKeys().isEmpty()) {
                findings.add(Finding.advice(
                        group.path(), "qbit_manage 4.8 ignores " + group.strayKeys(), "check the spelling"));
            }
            if (reached.contains(group)) {
                TagClashes.protection(rules, group, policy).ifPresent(findings::add);
            }
            if (Collections.disjoint(group.filter().includeAll(), tags)) {
                untagged(rules, group).ifPresent(findings::add);
            }
        }
        return List.copyOf(findings);
    }

    /** Returns a reminder if the policy relies on a cleaner, whose rules were not given. */
    public static List<Finding> withoutFile(Policy policy) {
        String tags = Tagging.of(policy).stream()
                .filter(tagging -> !tagging.byHand() && !tagging.cleanedByHandovarr(policy))
                .map(Tagging::tag)
                .distinct()
                .collect(Collectors.joining(" or "));
        return tags.isEmpty()
                ? List.of()
                : List.of(Finding.advice(
                        "the cleaner",
                        "not checked; something must delete the torrents tagged " + tags,
                        "for qbit_manage, add --qbit-manage with the path of its config.yml"));
    }

    /** Judges the settings that concern every group. */
    private static List<Finding> overall(Section root) {
        Section commands = root.at("commands");
        List<Finding> findings = new ArrayList<>();
        if (!commands.isSet()) {
            findings.add(Finding.advice(
                    SUBJECT,
                    "there is no commands section, so its variables decide, and they cannot be seen from here",
                    "see that QBT_SHARE_LIMITS is true and QBT_DRY_RUN is false"));
        } else if (!commands.at("share_limits").flag(false)) {
            findings.add(Finding.problem(
                    SUBJECT,
                    "commands.share_limits is off, whatever QBT_SHARE_LIMITS says, so no tag deletes anything",
                    "set it to true"));
        }
        if (commands.at("dry_run").flag(false)) {
            findings.add(
                    Finding.problem(SUBJECT, "commands.dry_run is true, so nothing is deleted", "set it to false"));
        }
        if (commands.at("rem_unregistered").flag(false)) {
            findings.add(Finding.advice(
                    SUBJECT,
                    "commands.rem_unregistered deletes what a tracker calls unregistered, whatever its tags or seeding",
                    "turn it off, unless you want that"));
        }
        if (commands.at("cat_update").flag(false)) {
            findings.add(Finding.advice(
                    SUBJECT,
                    "commands.cat_update can change a category, which hides the download from the *arr",
                    "turn it off, or see that cat lists each *arr's category with its folder"));
        }
        if (!root.at("settings").at("disable_qbt_default_share_limits").flag(true)) {
            findings.add(Finding.advice(
                    SUBJECT,
                    "settings.disable_qbt_default_share_limits is false, so a share limit action that removes stays on"
                            + " in qBittorrent, and would delete at each group's maximum whatever its cleanup or minimums",
                    "set it to true"));
        }
        if (root.at("webhooks").at("function").at("share_limits").isSet()) {
            findings.add(Finding.advice(
                    SUBJECT,
                    "webhooks.function.share_limits is set; while its receiver is down, nothing is deleted, and it"
                            + " was not contacted",
                    "take it out, or watch for overdue handoffs"));
        }
        findings.add(Finding.advice(
                SUBJECT,
                "its schedule is not in this file; by default it runs once a day, and stops at a qBittorrent version"
                        + " that it does not know",
                "set QBT_SCHEDULE in minutes, such as 30, and update the two together"));
        return findings;
    }

    /** Judges one of the user's other groups, which also take private torrents that nobody tagged. */
    private static Optional<Finding> untagged(Rules rules, Group group) {
        Limits limits = group.limits();
        if (group.cleanup() && limits.maxLastActive() >= 0 && limits.minSeedingTime() > 0) {
            return Optional.of(Finding.problem(
                    group.path(),
                    "max_last_active ignores min_seeding_time, so it deletes a seed that still owes time",
                    "take max_last_active out"));
        }
        return group.unfinishedRoute()
                .filter(key -> rules.seesUnfinished())
                .map(key -> Finding.advice(
                        group.path(),
                        "with share_limits_filter_completed: false, it also deletes unfinished torrents through its "
                                + key,
                        "see that it can take no private torrent"));
    }
}
