package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding;
import io.github.handovarr.check.Tagging;
import io.github.handovarr.check.qbitmanage.Matching.OwnRule;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Follows one kind of tagged torrent through the groups, and says which takes it and when it is deleted. */
final class Route {
    private static final String PAIR = "run handovarr pair, which puts groups for this tag ahead of it";

    private final Matching matching;
    private final Tagging tagging;
    private final boolean finished;
    private final boolean cleanedByHandovarr;
    private final String subject;
    private final List<Group> candidates = new ArrayList<>();
    private final List<Finding> findings;

    private Route(Matching matching, Tagging tagging, boolean finished, List<Finding> findings) {
        this.matching = matching;
        this.tagging = tagging;
        this.finished = finished;
        this.findings = findings;
        cleanedByHandovarr = tagging.cleanedByHandovarr(matching.policy);
        subject = "tag " + tagging.tag() + (tagging.byHand() ? " put on by hand" : "")
                + (tagging.isPrivate() ? ", private" : ", public")
                + (finished ? ", finished" : ", unfinished");
    }

    /** Returns the findings on the torrents that are tagged so, finished or not. */
    static List<Finding> follow(Matching matching, Tagging tagging) {
        List<Finding> findings = new ArrayList<>();
        new Route(matching, tagging, true, findings).follow();
        if (!tagging.byHand()) {
            new Route(matching, tagging, false, findings).follow();
        }
        String protectedTag = matching.policy.protectedTag();
        matching.ignoringProtection(tagging)
                .forEach(group -> findings.add(Finding.problem(
                        group.path(),
                        "it ignores protected_tag, and so deletes a torrent tagged " + protectedTag,
                        "add " + protectedTag + " to its exclude_any_tags, or run handovarr pair")));
        if (tagging.isPrivate()) {
            matching.ownRules.forEach(rule -> matching.takers(tagging, rule).stream()
                    .filter(group -> group.deletes() || tagging.cleanedByHandovarr(matching.policy))
                    .filter(group -> !group.term().covers(rule.term()))
                    .forEach(group -> findings.add(Finding.problem(
                            group.path(),
                            "it cuts short your group " + rule.name() + ", which keeps a private torrent "
                                    + rule.term().text(),
                            PAIR))));
        }
        return findings;
    }

    private void follow() {
        if (!finished && !matching.rules.seesUnfinished()) {
            never(
                    "no group sees it, since settings.share_limits_filter_completed is true (the default)",
                    "run handovarr pair, which turns it off if that is safe for your other groups",
                    true);
            return;
        }
        for (Group group : matching.takers(matching.hasTag(tagging))) {
            List<String> doubts =
                    group.filter().given(matching.hasTag(tagging)).orElseThrow().doubts();
            String taken = doubts.isEmpty()
                    ? (candidates.isEmpty() ? "group " : "otherwise group ") + group.name() + " takes it"
                    : "group " + group.name() + " may take it (that depends on " + String.join(", ", doubts) + ")";
            candidates.add(group);
            judge(group, taken, doubts.isEmpty());
            if (doubts.isEmpty()) {
                return;
            }
        }
        if (tagging.byHand()) {
            return;
        }
        String noGroup = candidates.isEmpty() ? "no group takes it" : "otherwise no group takes it";
        if (cleanedByHandovarr && finished) {
            findings.add(Finding.advice(
                    subject,
                    noGroup + "; remove_done_seeding deletes it once it stops at its share limit in qBittorrent",
                    "see that it has one" + (tagging.isPrivate() ? " that meets your strictest tracker's rule" : "")));
        } else {
            never(noGroup, "run handovarr pair, which adds a group for " + tagging.tags(), noGroupIsForIt());
        }
    }

    /** A group that merely may take it is no evidence, unless it was written for this tag, or may have been. */
    private boolean noGroupIsForIt() {
        return candidates.stream()
                .filter(Group::cleanup)
                .noneMatch(group -> group.isFor(tagging)
                        || group.filter().included().stream().anyMatch(Section::isUnknown));
    }

    private void judge(Group group, String taken, boolean takes) {
        Limits limits = group.cleanup() ? group.limits() : group.limits().inQbittorrent();
        boolean deletes = group.cleanup() || (finished && (group.removes() || cleanedByHandovarr));
        List<String> early = tagging.isPrivate() && deletes ? limits.earlyRoutes(finished) : List.of();
        // A person's tag need not lead to a deletion. It must only not lead to an early one.
        if (tagging.byHand() && (early.isEmpty() || !group.isFor(tagging))) {
            return;
        }
        // A group that was written for the tag decides for the torrents that it takes. Any other is sure to matter
        // only where no such group comes first.
        boolean decides = group.isFor(tagging) || (takes && noGroupIsForIt());
        if (!group.unknownLimits().isEmpty()) {
            findings.add(new Finding(
                    tagging.isPrivate() ? Finding.Level.PROBLEM : Finding.Level.ADVICE,
                    subject,
                    taken + ", but when it is deleted cannot be told: " + String.join(" and ", group.unknownLimits())
                            + " is an !ENV value that is not set here",
                    "set the variable for this check, or write the value in the file"));
        } else if (!early.isEmpty()) {
            findings.add(
                    Finding.problem(subject, taken + ", and can delete it early: " + String.join("; ", early), PAIR));
        } else if (group.isFor(tagging) && !group.setsLimits() && asked(Term::isEndless)) {
            findings.add(Finding.ok(subject, taken + ", and keeps it for ever, as a group of your own does"));
        } else if (!deletes) {
            boolean safe =
                    !tagging.isPrivate() || group.limits().earlyRoutes(true).isEmpty();
            never(taken + ", and its cleanup is false", safe ? remedy(group, "set cleanup: true") : PAIR, decides);
        } else {
            judgeLimits(group, limits, taken, decides);
        }
    }

    /** Returns whether one of the user's own rules for private torrents asks for this. */
    private boolean asked(Predicate<Term> what) {
        return tagging.isPrivate()
                && matching.ownRules.stream().map(OwnRule::term).anyMatch(what);
    }

    /** Returns this remedy, unless the group serves other torrents too, which the change would delete. */
    private String remedy(Group group, String inPlace) {
        boolean takesUntagged = group.filter()
                .given(tag -> tagging.tags().contains(tag) ? Answer.NO : Answer.MAYBE)
                .isPresent();
        boolean takesPrivate = !tagging.isPrivate()
                && matching.taggings.stream()
                        .filter(Tagging::isPrivate)
                        .anyMatch(
                                other -> matching.takers(matching.hasTag(other)).contains(group));
        return takesUntagged || takesPrivate ? PAIR : inPlace;
    }

    private void judgeLimits(Group group, Limits limits, String taken, boolean decides) {
        String maximum = remedy(
                group,
                tagging.isPrivate()
                        ? "set max_seeding_time to your strictest tracker's rule"
                        : "set max_seeding_time: 0");
        // A group that mirrors one of the user's own rightly waits for the same tag.
        Optional<String> missing = group.filter().includeAll().stream()
                .filter(tag ->
                        !tagging.tags().contains(tag) && matching.rules.tags().isNeverApplied(tag))
                .filter(tag -> !tagging.isPrivate()
                        || matching.ownRules.stream()
                                .noneMatch(rule -> rule.filter().included().contains(tag)))
                .findFirst();
        if (group.isFor(tagging) && missing.isPresent()) {
            never(
                    "group " + group.name() + " asks for " + missing.get()
                            + ", which commands.tag_update: false leaves off",
                    "turn tag_update on, or take that tag out of include_all_tags",
                    true);
        } else if (!limits.hasMaximum() && !limits.usesGlobalLimit()) {
            never(taken + ", and has no maximum to reach", maximum, decides);
        } else if (!finished && !limits.reachedUnfinished()) {
            never(
                    taken + ", but without seeding it reaches no max_seeding_time or max_ratio above 0",
                    maximum,
                    decides);
        } else if ((limits.minNumSeeds() > 0 && !asked(term -> term.seeds() > 0))
                || (limits.minLastActive() > 0 && !asked(term -> term.idle() > 0))) {
            blocked(
                    taken + ", but keeps it "
                            + (limits.minNumSeeds() > 0
                                    ? "while it has fewer seeds than min_num_seeds, which on a dead swarm is for ever"
                                    : "while it has been active within min_last_active"),
                    remedy(group, "take min_num_seeds and min_last_active out"),
                    decides);
        } else if (!limits.hasMaximum()) {
            findings.add(Finding.advice(
                    subject,
                    taken + ", but its maximum of -2 is qBittorrent's global limit, which may be off",
                    maximum));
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
        if (finished || !tagging.isPrivate()) {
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

    private static boolean flagsUnfinished(JobPolicy job) {
        return job.job() != Job.REMOVE_DONE_SEEDING && job.job() != Job.REMOVE_FAILED_IMPORTS;
    }

    private static boolean waitsForEver(JobPolicy job) {
        return job.deferredArrFollowup()
                && job.blocklist()
                && job.followupTrigger() == FollowupTrigger.ON_DOWNLOAD_REMOVED
                && (job.onTimeout() == OnTimeout.WARN || job.timeoutFor(false).equals(JobPolicy.NEVER));
    }
}
