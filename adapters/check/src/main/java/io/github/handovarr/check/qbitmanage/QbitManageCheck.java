package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding;
import io.github.handovarr.check.Findings;
import io.github.handovarr.check.HandoffTags;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.runner.config.ClientConfig;
import io.github.handovarr.runner.config.ForeignYaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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
     * Reads qbit_manage's configuration and returns the findings, problems first. It contacts nothing.
     *
     * @param env the variables for its {@code !ENV} values, which may be missing
     * @throws io.github.handovarr.runner.config.ConfigException if the file cannot be read as YAML
     */
    public static List<Finding> run(Path file, Map<String, String> env, Policy policy) {
        return run(ConfigValue.of(ForeignYaml.parse(ForeignYaml.text(file), file, env)), policy);
    }

    static List<Finding> run(ConfigValue root, Policy policy) {
        QbitManageConfig config = QbitManageConfig.read(root);
        var out = new Findings("qbit_manage");
        overall(root, out);
        // If qbit_manage refuses the file, no group runs, so there is nothing more to judge.
        if (root.notes().problems().isEmpty()) {
            groups(new GroupMatcher(config, policy), out);
        }
        return Stream.concat(root.notes().all().stream(), out.all().stream())
                .sorted(Comparator.comparing(Finding::level).reversed())
                .toList();
    }

    /** Returns a reminder if there are several qBittorrents, since one qbit_manage file serves only one. */
    public static List<Finding> onClients(List<ClientConfig> clients) {
        var out = new Findings("qbit_manage");
        List<String> urls = clients.stream()
                .filter(client -> client.type() == ServiceType.QBITTORRENT)
                .map(client -> client.service().url())
                .distinct()
                .toList();
        if (urls.size() > 1) {
            out.advise(
                    "this file covers only the qBittorrent at its qbt.host, and you have " + String.join(", ", urls),
                    "run a qbit_manage for each, and pair each one's file");
        }
        return out.all();
    }

    /** Returns a reminder if the policy relies on a cleaner, whose rules were not given. */
    public static List<Finding> withoutFile(Policy policy) {
        var out = new Findings("the cleaner");
        List<String> tags = HandoffTags.jobTags(policy, handoff -> !handoff.cleanedByHandovarr());
        String tagged = " torrents tagged " + String.join(" or ", tags);
        String remedy = "for qbit_manage, add --qbit-manage with the path of its config.yml";
        boolean onlyPublic = HandoffTags.jobTags(
                        policy, handoff -> handoff.isPrivate() && !handoff.cleanedByHandovarr())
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

    private static void groups(GroupMatcher matcher, Findings out) {
        QbitManageConfig config = matcher.config;
        List<HandoffTags> handoffs = matcher.handoffs;
        if (handoffs.stream().allMatch(HandoffTags::byHand)) {
            out.advise("no job hands a torrent to it", "set action_mode: tag_only in Handovarr's job_defaults");
        }
        for (String tag : matcher.policyTags) {
            boolean handsOff = handoffs.stream().map(HandoffTags::tag).anyMatch(tag::equals);
            TagClashes.withPolicyTag(config, tag, handsOff, out);
        }
        OverruledGroups.report(matcher, out);
        HandoffOutcomes.report(matcher, out);
        ignoringProtectedTag(matcher, out);
        Set<ShareLimitGroup> reached = new HashSet<>();
        handoffs.forEach(handoff -> reached.addAll(matcher.groups(matcher.hasTag(handoff))));
        for (ShareLimitGroup group : config.groups()) {
            Findings onGroup = out.about(group.path());
            TagClashes.misspellings(group, matcher.policyTags, onGroup);
            if (!group.strayKeys().isEmpty()) {
                onGroup.advise("qbit_manage 4.8 ignores " + group.strayKeys(), "check the spelling");
            }
            if (reached.contains(group)) {
                TagClashes.withProtectedTag(config, group, matcher.policy, matcher.ownGroups.contains(group), onGroup);
            }
            if (Collections.disjoint(group.filter.includeAll(), matcher.policyTags)) {
                untagged(config, group, onGroup);
            }
        }
    }

    /** Names the groups that delete a protected torrent, since {@code keep} stops only Handovarr. */
    private static void ignoringProtectedTag(GroupMatcher matcher, Findings out) {
        String keep = matcher.policy.protectedTag();
        for (HandoffTags handoff : matcher.handoffs) {
            List<String> tags =
                    Stream.concat(handoff.tags().stream(), Stream.of(keep)).toList();
            deleters(matcher, tags, handoff.privacy()).stream()
                    .filter(group -> group.isFor(handoff) && !handoff.allRemovedAfterSeeding())
                    .forEach(group -> out.about(group.path())
                            .problem(
                                    "it ignores protected_tag, and so deletes a handoff tagged " + keep,
                                    "add " + keep + " to its exclude_any_tags"));
        }
        List<String> own = deleters(matcher, List.of(keep), Privacy.PRIVATE).stream()
                .map(ShareLimitGroup::path)
                .toList();
        if (!own.isEmpty()) {
            out.about(String.join(", ", own))
                    .advise(
                            "protected_tag is ignored here, so a torrent tagged " + keep + " is deleted like any other",
                            "add " + keep + " to the exclude_any_tags of each group named");
        }
    }

    /** Returns the groups that may delete such a torrent, also those that get it only once earlier ones let it pass. */
    private static List<ShareLimitGroup> deleters(GroupMatcher matcher, List<String> tags, Privacy privacy) {
        List<ShareLimitGroup> deleters = new ArrayList<>();
        for (ShareLimitGroup group : matcher.config.groups()) {
            Optional<GroupFilter> open = group.filter.given(matcher.hasTag(tags, privacy));
            if (open.isPresent() && group.deletes()) {
                deleters.add(group);
            } else if (open.equals(Optional.of(GroupFilter.EVERYTHING))) {
                break;
            }
        }
        return deleters;
    }

    /** Judges the settings that concern every group. */
    private static void overall(ConfigValue root, Findings out) {
        ConfigValue commands = root.at("commands");
        if (!commands.isSet()) {
            out.advise(
                    "it cannot be told whether anything is deleted: with no commands section its variables decide, and"
                            + " by default share_limits is off",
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
    private static void untagged(QbitManageConfig config, ShareLimitGroup group, Findings out) {
        String unfinished = "with share_limits_filter_completed: false, it also deletes unfinished torrents ";
        List<String> maximums = group.unfinishedMaximums();
        if (group.cleanup && group.limits.maxLastActive() >= 0 && group.limits.minSeedingTime() > 0) {
            out.problem(
                    "max_last_active ignores min_seeding_time, so it deletes a seed that still owes time",
                    "take max_last_active out");
        } else if (config.seesUnfinished() && !maximums.isEmpty()) {
            out.advise(
                    unfinished + "through its " + String.join(" and ", maximums),
                    "see that it can take no private torrent");
        } else if (config.seesUnfinished() && group.deletesAtRatioAlone()) {
            out.advise(
                    unfinished + "that upload enough to reach its max_ratio",
                    "to spare them, add min_seeding_time: 1m");
        }
    }
}
