package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding;
import io.github.handovarr.check.Findings;
import io.github.handovarr.check.Tagging;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.runner.config.ForeignYaml;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks that qbit_manage would delete what a policy tags, and no private torrent before it has seeded. */
public final class QbitManageCheck {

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
        var out = new Findings("qbit_manage");
        overall(root, out);
        // If qbit_manage refuses the file, no group runs, so there is nothing more to judge.
        if (root.notes().problems().isEmpty()) {
            groups(new Matching(rules, policy), out);
        }
        return Stream.concat(root.notes().all().stream(), out.all().stream()).toList();
    }

    /** Returns a reminder if the policy relies on a cleaner, whose rules were not given. */
    public static List<Finding> withoutFile(Policy policy) {
        var out = new Findings("the cleaner");
        List<String> tags = Tagging.jobTags(policy, tagging -> !tagging.cleanedByHandovarr());
        String tagged = " torrents tagged " + String.join(" or ", tags);
        String remedy = "for qbit_manage, add --qbit-manage with the path of its config.yml";
        boolean onlyPublic = Tagging.jobTags(policy, tagging -> tagging.isPrivate() && !tagging.cleanedByHandovarr())
                .isEmpty();
        if (!tags.isEmpty() && onlyPublic) {
            out.advise(
                    "not checked; something must delete the public" + tagged,
                    "for Handovarr to remove them, add the override {when: {privacy: public}, action_mode: remove,"
                            + " tracker_handling: remove}; " + remedy);
        } else if (!tags.isEmpty()) {
            out.advise("not checked; something must delete the" + tagged, remedy);
        }
        return out.all();
    }

    private static void groups(Matching matching, Findings out) {
        Rules rules = matching.rules;
        List<Tagging> taggings = matching.taggings;
        if (taggings.stream().allMatch(Tagging::byHand)) {
            out.advise("no job hands a torrent to it", "set action_mode: tag_only in Handovarr's job_defaults");
        }
        for (String tag : matching.policyTags) {
            boolean handsOff = taggings.stream().map(Tagging::tag).anyMatch(tag::equals);
            TagClashes.withPolicyTag(rules, tag, handsOff, out);
        }
        Set<Group> reached = new HashSet<>();
        for (Tagging tagging : taggings) {
            Route.follow(matching, tagging, out);
            reached.addAll(matching.takers(tagging));
        }
        for (Group group : rules.groups()) {
            Findings onGroup = out.about(group.path());
            TagClashes.misspellings(group, matching.policyTags, onGroup);
            if (!group.strayKeys().isEmpty()) {
                onGroup.advise("qbit_manage 4.8 ignores " + group.strayKeys(), "check the spelling");
            }
            if (reached.contains(group)) {
                TagClashes.withProtectedTag(rules, group, matching.policy, onGroup);
            }
            if (Collections.disjoint(group.filter.includeAll(), matching.policyTags)) {
                untagged(rules, group, onGroup);
            }
        }
    }

    /** Judges the settings that concern every group. */
    private static void overall(Section root, Findings out) {
        Section commands = root.at("commands");

        if (!commands.isSet()) {
            out.advise(
                    "there is no commands section, so its variables decide, and they cannot be seen from here",
                    "see that QBT_SHARE_LIMITS is true and QBT_DRY_RUN is false");
        } else if (!commands.at("share_limits").flag(false)) {
            out.problem(
                    "commands.share_limits is off, whatever QBT_SHARE_LIMITS says, so no tag deletes anything",
                    "set it to true");
        }
        if (commands.at("dry_run").flag(false)) {
            out.problem("commands.dry_run is true, so nothing is deleted", "set it to false");
        }
        if (commands.at("rem_unregistered").flag(false)) {
            out.advise(
                    "commands.rem_unregistered deletes what a tracker calls unregistered, whatever its tags or seeding",
                    "turn it off, unless you want that");
        }
        if (commands.at("cat_update").flag(false)) {
            out.advise(
                    "commands.cat_update can change a category, which hides the download from the *arr",
                    "turn it off, or see that cat lists each *arr's category with its folder");
        }
        if (!root.at("settings").at("disable_qbt_default_share_limits").flag(true)) {
            out.advise(
                    "settings.disable_qbt_default_share_limits is false, so a share limit action that removes stays on"
                            + " in qBittorrent, and would delete at each group's maximum whatever its cleanup or minimums",
                    "set it to true");
        }
        if (root.at("webhooks").at("function").at("share_limits").isSet()) {
            out.advise(
                    "webhooks.function.share_limits is set; while its receiver is down, nothing is deleted, and it"
                            + " was not contacted",
                    "take it out, or watch for overdue handoffs");
        }
        out.advise(
                "its schedule is not in this file; by default it runs once a day, and stops at a qBittorrent version"
                        + " that it does not know",
                "set QBT_SCHEDULE in minutes, such as 30, and update the two together");
    }

    /** Judges one of the user's other groups, which also take private torrents that nobody tagged. */
    private static void untagged(Rules rules, Group group, Findings out) {
        String unfinished = "with share_limits_filter_completed: false, it also deletes unfinished torrents ";
        Optional<String> maximum = group.unfinishedMaximum();
        if (group.cleanup && group.limits.maxLastActive() >= 0 && group.limits.minSeedingTime() > 0) {
            out.problem(
                    "max_last_active ignores min_seeding_time, so it deletes a seed that still owes time",
                    "take max_last_active out");
        } else if (rules.seesUnfinished() && maximum.isPresent()) {
            out.advise(unfinished + "through its " + maximum.get(), "see that it can take no private torrent");
        } else if (rules.seesUnfinished() && group.deletesAtRatioAlone()) {
            out.advise(
                    unfinished + "that upload enough to reach its max_ratio",
                    "to spare them, add min_seeding_time: 1m");
        }
    }
}
