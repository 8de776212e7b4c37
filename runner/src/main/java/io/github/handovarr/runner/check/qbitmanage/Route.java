package io.github.handovarr.runner.check.qbitmanage;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.runner.check.Finding;
import io.github.handovarr.runner.check.Tagging;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows one kind of tagged torrent through the groups, and says which takes it and when it is deleted. */
final class Route {
    private static final String SEE_EXAMPLE = "as in examples/qbit-manage/config.yml";

    private final Rules rules;
    private final Tagging tagging;
    private final boolean finished;
    private final boolean isPrivate;
    private final boolean cleanedByHandovarr;
    private final Set<String> policyTags;
    private final Set<Group> takingPrivate;
    private final Set<String> reservedTags = new HashSet<>();
    private final String subject;
    private final List<Group> candidates = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    /**
     * Follows it.
     *
     * @param policyTags every tag that the policy can apply, to any torrent
     * @param takingPrivate for a public torrent, the groups that may take a tagged private one
     */
    Route(
            Rules rules,
            Policy policy,
            Set<String> policyTags,
            Set<Group> takingPrivate,
            Tagging tagging,
            boolean finished) {
        this.takingPrivate = takingPrivate;
        this.rules = rules;
        this.tagging = tagging;
        this.finished = finished;
        this.policyTags = policyTags;
        // Only Handovarr applies these, even where this policy does not.
        reservedTags.add(policy.obsoleteTag());
        policy.jobs().values().forEach(job -> reservedTags.addAll(List.of(job.handoffTag(), job.privateTag())));
        isPrivate = tagging.privacy() == Privacy.PRIVATE;
        cleanedByHandovarr = tagging.cleanedByHandovarr(policy);
        subject = "tag " + tagging.tag() + (isPrivate ? ", private" : ", public")
                + (finished ? ", finished" : ", unfinished");
        if (finished || rules.seesUnfinished()) {
            follow();
        } else {
            never(
                    "no group sees it, since settings.share_limits_filter_completed is true (the default)",
                    "set share_limits_filter_completed: false",
                    true);
        }
    }

    List<Finding> findings() {
        return findings;
    }

    /** Returns the groups that take it or may. */
    List<Group> candidates() {
        return candidates;
    }

    private void follow() {
        for (Group group : rules.groups()) {
            Answer takes = group.filter().takes(this::has);
            if (takes != Answer.NO) {
                candidates.add(group);
                judge(group, takes == Answer.YES);
            }
            if (takes == Answer.YES) {
                return;
            }
        }
        String noGroup = candidates.isEmpty() ? "no group takes it" : "otherwise no group takes it";
        if (cleanedByHandovarr && finished) {
            findings.add(Finding.advice(
                    subject,
                    noGroup + "; remove_done_seeding deletes it once it stops at its share limit in qBittorrent",
                    "see that it has one" + (isPrivate ? " that meets your strictest tracker's rule" : "")));
        } else {
            never(
                    noGroup,
                    "add a group with include_all_tags: " + tagging.tags() + ", " + SEE_EXAMPLE,
                    noGroupIsForIt());
        }
    }

    private Answer has(String tag) {
        if (tagging.tags().contains(tag)) {
            return Answer.YES;
        }
        boolean appliedByIt =
                rules.tags().isTrackerTag(tag) || rules.tags().named().containsValue(tag);
        return !appliedByIt
                        && (reservedTags.contains(tag) || policyTags.stream().anyMatch(tag::equalsIgnoreCase))
                ? Answer.NO
                : rules.tags().has(tag, tagging.privacy());
    }

    /** A group that merely may take it is no evidence, unless it was written for this tag, or may have been. */
    private boolean noGroupIsForIt() {
        return candidates.stream()
                .filter(Group::cleanup)
                .noneMatch(group ->
                        isFor(group) || group.filter().included().stream().anyMatch(Section::isUnknown));
    }

    private boolean isFor(Group group) {
        return group.filter().included().stream().anyMatch(tagging.tags()::contains);
    }

    private void judge(Group group, boolean takes) {
        boolean sure = takes && candidates.size() == 1;
        String taken = (takes && !sure ? "otherwise group " : "group ")
                + group.name()
                + (takes
                        ? " takes it"
                        : " may take it (that depends on "
                                + String.join(", ", group.filter().doubts(this::has)) + ")");
        // A group that was written for the tag decides for the torrents that it takes. Any other is sure to matter
        // only where no such group comes first.
        boolean decides = isFor(group) || (takes && noGroupIsForIt());
        String reorder = reorder(group);
        if (!group.unknownLimits().isEmpty()) {
            findings.add(new Finding(
                    owesSeeding() ? Finding.Level.PROBLEM : Finding.Level.ADVICE,
                    subject,
                    taken + ", but when it is deleted cannot be told: " + String.join(" and ", group.unknownLimits())
                            + " is an !ENV value that is not set here",
                    "set the variable for this check, or write the value in the file"));
            return;
        }
        if (!group.cleanup() && !group.removes() && !cleanedByHandovarr) {
            boolean unsafe = owesSeeding() && !group.limits().earlyRoutes(true).isEmpty();
            never(
                    taken + ", and its cleanup is false",
                    or(reorder, unsafe ? safeRemedy(group) + "; only then set cleanup: true" : "set cleanup: true"),
                    decides);
            return;
        }
        Limits limits = group.cleanup() ? group.limits() : group.limits().inQbittorrent();
        boolean deletesInThisState = finished || group.cleanup();
        List<String> early = owesSeeding() && deletesInThisState ? limits.earlyRoutes(finished) : List.of();
        if (!early.isEmpty()) {
            findings.add(Finding.problem(
                    subject, taken + ", and can delete it early: " + String.join("; ", early), safeRemedy(group)));
        } else if (!deletesInThisState) {
            never(
                    taken + ", but its cleanup is false, and only a seed reaches a share limit in qBittorrent",
                    or(reorder, "set cleanup: true and max_seeding_time: 0 for public torrents"),
                    decides);
        } else {
            judgeLimits(group, limits, taken, reorder, decides);
        }
    }

    /** Returns the remedy for a group that serves other torrents too, since changing it would delete those; or empty. */
    private String reorder(Group group) {
        if (group.filter().takes(tag -> tagging.tags().contains(tag) ? Answer.NO : Answer.MAYBE) != Answer.NO) {
            return "put a group for this tag ahead of it, " + SEE_EXAMPLE;
        }
        return takingPrivate.contains(group)
                ? "it can take private torrents too, so keep its limits, and put a group for public ones alone ahead of it, "
                        + SEE_EXAMPLE
                : "";
    }

    private void judgeLimits(Group group, Limits limits, String taken, String reorder, boolean decides) {
        String maximum =
                isPrivate ? "set max_seeding_time to your strictest tracker's rule" : "set max_seeding_time: 0";
        List<String> missing = group.filter().includeAll().stream()
                .filter(tag -> !tagging.tags().contains(tag) && rules.tags().isNeverApplied(tag))
                .toList();
        if (isFor(group) && !missing.isEmpty()) {
            never(
                    "group " + group.name() + " asks for " + missing + ", which commands.tag_update: false leaves off",
                    "turn tag_update on, or take that tag out of include_all_tags",
                    true);
        } else if (!limits.hasMaximum() && !limits.usesGlobalLimit()) {
            never(taken + ", and has no maximum to reach", or(reorder, maximum), decides);
        } else if (!finished && !limits.reachedUnfinished()) {
            never(
                    taken + ", but without seeding it reaches no max_seeding_time or max_ratio above 0",
                    or(reorder, maximum),
                    decides);
        } else if (limits.minNumSeeds() > 0 || limits.minLastActive() > 0) {
            blocked(
                    taken + ", but keeps it "
                            + (limits.minNumSeeds() > 0
                                    ? "while it has fewer seeds than min_num_seeds, which on a dead swarm is for ever"
                                    : "while it has been active within min_last_active"),
                    or(reorder, "take min_num_seeds and min_last_active out"),
                    decides);
        } else if (!limits.hasMaximum()) {
            findings.add(Finding.advice(
                    subject,
                    taken + ", but its maximum of -2 is qBittorrent's global limit, which may be off",
                    or(reorder, maximum)));
        } else {
            deletes(group, limits, taken);
        }
    }

    private void deletes(Group group, Limits limits, String taken) {
        String when = limits.when(finished);
        if (group.cleanup()) {
            findings.add(Finding.ok(subject, taken + ", and deletes it " + when));
        } else if (group.removes()) {
            findings.add(Finding.advice(
                    subject,
                    taken + ", and its share_limit_action has qBittorrent delete it " + when + ", but only from 5.2 on",
                    "write cleanup: true in place of share_limit_action"));
        } else if (limits.reachedAtOnce()) {
            never(taken + ", but remove_done_seeding takes a limit of 0 for none", "set cleanup: true", true);
        } else {
            findings.add(Finding.ok(subject, taken + ", and remove_done_seeding deletes it when it stops " + when));
        }
        if (!group.resumes() && !limits.reachedAtOnce() && finished) {
            findings.add(Finding.advice(
                    subject,
                    group.path() + ".resume_torrent_after_change is false, so a stopped seed earns no time",
                    "take that key out"));
        }
    }

    /** Notes that it is not deleted, which is right for a private torrent that cannot seed. */
    private void never(String why, String remedy, boolean sure) {
        if (finished || !isPrivate) {
            blocked(why + ", so it is never deleted", remedy, sure);
        } else if (tagging.jobs().stream().anyMatch(job -> flagsUnfinished(job) && waitsForEver(job))) {
            findings.add(Finding.advice(
                    subject,
                    why + "; it is kept, which is safe, but nothing replaces it",
                    "set on_timeout: follow_up in Handovarr's job_defaults"));
        } else {
            findings.add(Finding.ok(subject, why + "; it is kept, which is safe"));
        }
    }

    private void blocked(String why, String remedy, boolean sure) {
        if (!finished && tagging.jobs().stream().noneMatch(Route::flagsUnfinished)) {
            findings.add(Finding.ok(subject, why + "; no job that is on tags such a torrent"));
        } else {
            findings.add(new Finding(sure ? Finding.Level.PROBLEM : Finding.Level.ADVICE, subject, why, remedy));
        }
    }

    private String safeRemedy(Group group) {
        String term = "max_seeding_time alone, set to your strictest tracker's rule, such as 14d";
        if (tagging.tags().size() == 1) {
            return tagging.tag() + " has no private twin, and qbit_manage's own detection can fail: use action_mode:"
                    + " tag_only, or give the group " + term;
        }
        String twin = tagging.tags().get(1);
        return group.filter().included().contains(twin)
                ? "give it " + term
                : "put a group with include_all_tags: " + tagging.tags() + " ahead of it, with " + term;
    }

    /** What only {@code remove_done_seeding} tags has met its share limit already. */
    private boolean owesSeeding() {
        return isPrivate && tagging.jobs().stream().anyMatch(job -> job.job() != Job.REMOVE_DONE_SEEDING);
    }

    private static boolean flagsUnfinished(JobPolicy job) {
        return job.job() != Job.REMOVE_DONE_SEEDING && job.job() != Job.REMOVE_FAILED_IMPORTS;
    }

    private static boolean waitsForEver(JobPolicy job) {
        return job.deferredArrFollowup()
                && job.blocklist()
                && job.followupTrigger() == FollowupTrigger.ON_DOWNLOAD_REMOVED
                && (job.onTimeout() == OnTimeout.WARN || job.timeoutFor(false).equals(JobPolicy.NEVER));
    }

    private static String or(String preferred, String otherwise) {
        return preferred.isEmpty() ? otherwise : preferred;
    }
}
