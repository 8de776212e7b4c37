package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Findings;
import io.github.handovarr.check.Tagging;
import io.github.handovarr.check.qbitmanage.Matching.OwnRule;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Follows one kind of tagged torrent through the groups, and says which takes it and when it is deleted. */
final class Route {
    private static final String PAIR = "run handovarr pair, which puts groups for this tag ahead of it";

    private final Matching matching;
    private final Tagging tagging;
    private final boolean finished;
    private final boolean removedAtShareLimit;

    private final List<Group> candidates = new ArrayList<>();
    private final Findings out;

    private Route(Matching matching, Tagging tagging, boolean finished, Findings all) {
        this.matching = matching;
        this.tagging = tagging;
        this.finished = finished;

        removedAtShareLimit = tagging.someRemovedAtShareLimit();
        out = all.about("tag " + tagging.tag() + (tagging.byHand() ? " put on by hand" : "")
                + (tagging.isPrivate() ? ", private" : ", public")
                + (finished ? ", finished" : ", unfinished"));
    }

    /** Reports what becomes of a torrent with these tags, finished or not. */
    static void follow(Matching matching, Tagging tagging, Findings out) {
        Optional<Duration> seeding = tagging.removeAfterSeeding();
        seeding.ifPresent(time -> new Route(matching, tagging, true, out).besideRemoveAfterSeeding(time));
        if (tagging.allRemovedAfterSeeding()) {
            if (!tagging.byHand()) {
                new Route(matching, tagging, false, out)
                        .never("remove_after_seeding takes only a finished torrent", "", true);
            }
            return;
        }
        new Route(matching, tagging, true, out).follow();
        if (!tagging.byHand()) {
            new Route(matching, tagging, false, out).follow();
        }
        String keep = matching.policy.protectedTag();
        List<String> kept =
                Stream.concat(tagging.tags().stream(), Stream.of(keep)).toList();
        for (Group group : matching.takers(matching.hasTag(kept, tagging.privacy()))) {
            if (group.isFor(tagging) && group.deletes()) {
                out.about(group.path())
                        .problem(
                                "it ignores protected_tag, and so deletes a torrent tagged " + keep,
                                "add " + keep + " to its exclude_any_tags, or run handovarr pair");
            }
        }
        for (OwnRule rule : tagging.isPrivate() ? matching.ownRules : List.<OwnRule>of()) {
            String cutsShort = "it cuts short your group " + rule.name() + ", which keeps a private torrent "
                    + rule.term().text();
            matching.takers(tagging, rule).stream()
                    .filter(group -> group.deletes() || tagging.someRemovedAtShareLimit())
                    .filter(group -> !group.term().covers(rule.term()))
                    .forEach(group -> out.about(group.path()).problem(cutsShort, PAIR));
        }
    }

    /** Handovarr itself deletes some or all of these torrents, so this reports any group that would delete them too. */
    private void besideRemoveAfterSeeding(Duration time) {
        String when = "after " + Minutes.show(time.toMinutes()) + " of seeding";
        List<Group> others =
                matching.takers(tagging).stream().filter(Group::deletes).toList();
        for (Group group : others) {
            if (group.isFor(tagging)) {
                out.problem(
                        "it has two cleaners, remove_after_seeding and group " + group.name
                                + ", so it goes at whichever comes first",
                        Tagging.ONE_CLEANER);
            } else if (!tagging.byHand() && !group.term().covers(Term.of(time.toMinutes()))) {
                out.advise(
                        "your group " + group.name + " may take it, and delete it before remove_after_seeding would",
                        "if it should not, add " + tagging.tag() + " to its exclude_any_tags");
            }
        }
        if (tagging.byHand()) {
            return;
        }
        for (OwnRule rule : matching.ownRules) {
            if (!Term.of(time.toMinutes()).covers(rule.term())) {
                out.advise(
                        "remove_after_seeding can delete it " + when + ", but your group " + rule.name()
                                + " keeps a private torrent " + rule.term().text(),
                        "see that this group's trackers have a remove_after_seeding that meets their rules");
            }
        }
        if (tagging.allRemovedAfterSeeding() && others.stream().noneMatch(group -> group.isFor(tagging))) {
            out.ok("remove_after_seeding deletes it, at the earliest " + when);
        }
    }

    private void follow() {
        if (!finished && !matching.rules.seesUnfinished()) {
            never(
                    "no group sees it, since settings.share_limits_filter_completed is true (the default)",
                    "run handovarr pair, which turns it off if that is safe for your other groups",
                    true);
            return;
        }
        for (Group group : matching.takers(tagging)) {
            List<String> doubts =
                    group.filter.given(matching.hasTag(tagging)).orElseThrow().doubts();
            String taken = doubts.isEmpty()
                    ? (candidates.isEmpty() ? "group " : "otherwise group ") + group.name + " takes it"
                    : "group " + group.name + " may take it (that depends on " + String.join(", ", doubts) + ")";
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
        if (finished && tagging.cleanedByHandovarr()) {
            out.advise(
                    noGroup + "; remove_done_seeding deletes it once it stops at its share limit in qBittorrent",
                    "see that it has one" + (tagging.isPrivate() ? " that meets your strictest tracker's rule" : ""));
        } else {
            never(noGroup, "run handovarr pair, which adds a group for " + tagging.tags(), noGroupIsForIt());
        }
    }

    /** Returns whether no cleanup group so far asks for this tag, or for an unset {@code !ENV} value that may be it. */
    private boolean noGroupIsForIt() {
        return candidates.stream()
                .filter(group -> group.cleanup)
                .noneMatch(group ->
                        group.isFor(tagging) || group.filter.included().stream().anyMatch(Section::isUnknown));
    }

    private void judge(Group group, String taken, boolean takes) {
        Limits limits = group.cleanup ? group.limits : group.limits.inQbittorrent();
        boolean deletes = group.cleanup || (finished && (group.removes || removedAtShareLimit));
        List<String> early = tagging.isPrivate() && deletes ? limits.earlyRoutes(finished) : List.of();
        // For a tag that a person put on, only an early deletion is a fault. No deletion at all is fine.
        if (tagging.byHand() && (early.isEmpty() || !group.isFor(tagging))) {
            return;
        }
        // A fault in this group is a problem if the group was written for the tag, or if it is sure to take the
        // torrent and no earlier group was. Otherwise the fault may never matter, and is only advice.
        boolean decides = group.isFor(tagging) || (takes && noGroupIsForIt());
        if (!group.unknownLimits.isEmpty()) {
            out.add(
                    tagging.isPrivate(),
                    taken + ", but when it is deleted cannot be told: " + String.join(" and ", group.unknownLimits)
                            + " is an !ENV value that is not set here",
                    "set the variable for this check, or write the value in the file");
        } else if (!early.isEmpty()) {
            out.problem(taken + ", and can delete it early: " + String.join("; ", early), PAIR);
        } else if (group.isFor(tagging) && !group.setsLimits() && asked(Term::isEndless)) {
            out.ok(taken + ", and keeps it for ever, as a group of your own does");
        } else if (!deletes) {
            boolean safe =
                    !tagging.isPrivate() || group.limits.earlyRoutes(true).isEmpty();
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

    /** Returns the edit to this group, or "run pair" if the edit would also delete untagged or private torrents. */
    private String remedy(Group group, String inPlace) {
        boolean takesUntagged = group.filter
                .given(tag -> tagging.tags().contains(tag) ? Answer.NO : Answer.MAYBE)
                .isPresent();
        boolean takesPrivate = !tagging.isPrivate()
                && matching.taggings.stream()
                        .filter(Tagging::isPrivate)
                        .anyMatch(other -> matching.takers(other).contains(group));
        return takesUntagged || takesPrivate ? PAIR : inPlace;
    }

    private void judgeLimits(Group group, Limits limits, String taken, boolean decides) {
        String maximum = remedy(
                group,
                tagging.isPrivate()
                        ? "set max_seeding_time to your strictest tracker's rule"
                        : "set max_seeding_time: 0");
        // A tag that is never applied is no fault if the user's own rule for private torrents asks for it too.
        Optional<String> missing = group.filter.includeAll().stream()
                .filter(tag ->
                        !tagging.tags().contains(tag) && matching.rules.tags().isNeverApplied(tag))
                .filter(tag -> !tagging.isPrivate()
                        || matching.ownRules.stream()
                                .noneMatch(rule -> rule.filter().included().contains(tag)))
                .findFirst();
        if (group.isFor(tagging) && missing.isPresent()) {
            never(
                    "group " + group.name + " asks for " + missing.get()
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
            out.advise(taken + ", but its maximum of -2 is qBittorrent's global limit, which may be off", maximum);
        } else {
            deletes(group, limits, taken);
        }
    }

    private void deletes(Group group, Limits limits, String taken) {
        String when = limits.when(finished);
        if (group.cleanup) {
            out.ok(taken + ", and deletes it " + when);
        } else if (group.removes) {
            out.advise(
                    taken + ", and its share_limit_action has qBittorrent delete it " + when + ", but only from 5.2 on",
                    "write cleanup: true in place of share_limit_action");
        } else {
            out.ok(taken + ", and remove_done_seeding deletes it when it stops " + when);
        }
        if (!group.resumesStoppedSeeds && !limits.reachedAtOnce() && finished) {
            out.advise(
                    group.path() + ".resume_torrent_after_change is false, so a stopped seed earns no time",
                    "take that key out");
        }
    }

    /** Reports that the torrent is never deleted. That is right for an unfinished private one, which cannot seed. */
    private void never(String why, String remedy, boolean sure) {
        if (finished || !tagging.isPrivate()) {
            blocked(why + ", so it is never deleted", remedy, sure);
        } else if (tagging.jobs().stream().anyMatch(job -> flagsUnfinished(job) && waitsForEver(job))) {
            out.advise(
                    why + "; it is kept, which is safe, but nothing replaces it",
                    "set on_timeout: follow_up in Handovarr's job_defaults");
        } else {
            out.ok(why + "; it is kept, which is safe");
        }
    }

    private void blocked(String why, String remedy, boolean sure) {
        if (!finished && tagging.jobs().stream().noneMatch(Route::flagsUnfinished)) {
            out.ok(why + "; no job that is on tags such a torrent");
        } else {
            out.add(sure, why, remedy);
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
