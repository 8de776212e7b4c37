package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding.Level;
import io.github.handovarr.check.HandoffTags;
import io.github.handovarr.check.qbitmanage.GroupMatcher.Taker;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Follows one kind of tagged torrent through the groups, and says which takes it and when it is deleted. */
final class DeletionForecast {
    /** A finding that has no subject yet, so that kinds of torrent with the same outcome can share a line. */
    record Outcome(Level level, String text, String remedy) {
        static Outcome ok(String text) {
            return new Outcome(Level.OK, text, "");
        }

        static Outcome advice(String text, String remedy) {
            return new Outcome(Level.ADVICE, text, remedy);
        }
    }

    private final GroupMatcher matcher;
    private final HandoffTags handoff;
    private final boolean finished;

    /** The groups that may take it, as far as it has been followed. */
    private final List<ShareLimitGroup> candidates = new ArrayList<>();

    /** What each of those does with it. */
    private final List<Outcome> steps = new ArrayList<>();

    /** The steps in which a private torrent is never deleted. That is no fault, but its replacement may wait. */
    private final List<Outcome> kept = new ArrayList<>();

    private DeletionForecast(GroupMatcher matcher, HandoffTags handoff, boolean finished) {
        this.matcher = matcher;
        this.handoff = handoff;
        this.finished = finished;
    }

    /** Returns what becomes of it. For a tag that a person put on, only an early deletion is worth a word. */
    static Optional<Outcome> of(
            GroupMatcher matcher, HandoffTags handoff, boolean finished, Function<String, Certainty> hasTag) {
        var forecast = new DeletionForecast(matcher, handoff, finished);
        forecast.follow(hasTag);
        return forecast.outcome();
    }

    private void follow(Function<String, Certainty> hasTag) {
        if (handoff.allRemovedAfterSeeding()) {
            never("remove_after_seeding takes only a finished torrent", "", false);
            return;
        }
        if (!finished && !matcher.config.seesUnfinished()) {
            never(
                    "no group sees it, since settings.share_limits_filter_completed is true (the default)",
                    repair("run handovarr pair, which turns it off and spares your other unfinished torrents"),
                    true);
            return;
        }
        for (Taker taker : matcher.takers(hasTag)) {
            String name = taker.group().name;
            String taken = taker.sure()
                    ? (candidates.isEmpty() ? "group " : "otherwise group ") + name + " takes it"
                    : "group " + name + " may take it (that depends on "
                            + String.join(", ", taker.open().conditions()) + ")";
            candidates.add(taker.group());
            judge(taker.group(), taken, taker.sure());
            if (taker.sure()) {
                return;
            }
        }
        String noGroup = candidates.isEmpty() ? "no group takes it" : "otherwise no group takes it";
        if (finished && handoff.cleanedByHandovarr()) {
            add(
                    false,
                    noGroup + "; remove_done_seeding deletes it once it stops at its share limit in qBittorrent",
                    "see that it has one" + (handoff.isPrivate() ? " that meets your strictest tracker's rule" : ""));
        } else {
            never(noGroup, repair(Remedies.PAIR), !handoff.isPrivate() && noGroupIsForIt());
        }
    }

    private void judge(ShareLimitGroup group, String taken, boolean sure) {
        GroupLimits limits = group.cleanup ? group.limits : group.limits.inQbittorrent();
        boolean deletes = group.cleanup || (finished && (group.removes || handoff.someRemovedAtShareLimit()));
        List<String> early = handoff.isPrivate() && deletes ? limits.earlyRoutes(finished) : List.of();
        boolean forIt = group.isFor(handoff);
        if (handoff.byHand() && (early.isEmpty() || !forIt)) {
            return;
        }
        // A private torrent is under the user's own rules, if there are any, so to keep it is no fault. Otherwise a
        // fault is a problem if the group was written for the tag, or is sure to take a torrent that has no such group.
        boolean decides =
                handoff.isPrivate() ? forIt && matcher.ownGroups.isEmpty() : forIt || (sure && noGroupIsForIt());
        if (!group.unknownLimits.isEmpty()) {
            add(
                    handoff.isPrivate() && forIt,
                    taken + ", but when it is deleted cannot be told: " + String.join(" and ", group.unknownLimits)
                            + " is an !ENV value that is not set here",
                    Remedies.SET_VARIABLE);
        } else if (!early.isEmpty() && (forIt || !group.deletes())) {
            add(true, taken + ", and can delete it early: " + String.join("; ", early), repair(Remedies.PAIR));
        } else if (!early.isEmpty()) {
            add(
                    false,
                    taken + ", and can delete it early, as it does without the tag: " + String.join("; ", early),
                    "see that this meets the tracker's rule");
        } else if (!deletes) {
            boolean safe =
                    !handoff.isPrivate() || group.limits.earlyRoutes(true).isEmpty();
            String edit = group.removes ? "write cleanup: true in place of share_limit_action" : "set cleanup: true";
            String remedy = safe ? remedy(group, edit) : repair(Remedies.PAIR);
            never(taken + ", and its cleanup is false", remedy, decides);
        } else {
            judgeLimits(group, limits, taken, decides);
        }
    }

    private void judgeLimits(ShareLimitGroup group, GroupLimits limits, String taken, boolean decides) {
        String maximum = remedy(
                group,
                handoff.isPrivate()
                        ? "set max_seeding_time to your strictest tracker's rule"
                        : "set max_seeding_time: 0");
        Optional<String> missing = group.filter.includeAll().stream()
                .filter(tag ->
                        !handoff.tags().contains(tag) && matcher.config.tags().isNeverApplied(tag))
                .findFirst();
        boolean waitsForSwarm = limits.minNumSeeds() > 0 || limits.minLastActive() > 0;
        String minimum = limits.minNumSeeds() > 0
                ? "while it has fewer seeds than min_num_seeds, which on a dead swarm is for ever"
                : "while it has been active within min_last_active";
        if (decides && group.isFor(handoff) && missing.isPresent()) {
            never(
                    "group " + group.name + " asks for " + missing.get()
                            + ", which commands.tag_update: false leaves off",
                    "turn tag_update on",
                    true);
        } else if (!limits.hasMaximum() && !limits.usesGlobalLimit()) {
            never(taken + ", and has no maximum to reach", maximum, decides);
        } else if (!finished && !limits.reachedUnfinished()) {
            never(
                    taken + ", but without seeding it reaches no max_seeding_time or max_ratio above 0",
                    maximum,
                    decides);
        } else if (waitsForSwarm && (decides || !handoff.isPrivate())) {
            blocked(
                    taken + ", but keeps it " + minimum,
                    remedy(group, "take min_num_seeds and min_last_active out"),
                    decides);
        } else if (!limits.hasMaximum()) {
            add(false, taken + ", but its maximum of -2 is qBittorrent's global limit, which may be off", maximum);
        } else {
            deletes(group, limits, taken, limits.when(finished) + (waitsForSwarm ? ", but not " + minimum : ""));
        }
    }

    private void deletes(ShareLimitGroup group, GroupLimits limits, String taken, String when) {
        if (group.cleanup) {
            steps.add(Outcome.ok(taken + ", and deletes it " + when));
        } else if (group.removes) {
            add(
                    false,
                    taken + ", and its share_limit_action has qBittorrent delete it " + when + ", but only from 5.2 on",
                    "with an older one, write cleanup: true in place of share_limit_action");
        } else {
            steps.add(Outcome.ok(taken + ", and remove_done_seeding deletes it when it stops " + when));
        }
        if (!group.resumesStoppedSeeds && !limits.reachedAtOnce() && finished && group.isFor(handoff)) {
            add(
                    false,
                    group.path() + ".resume_torrent_after_change is false, so a stopped seed earns no time",
                    "take that key out");
        }
    }

    /** Returns whether no cleanup group so far asks for this tag, or for an unset {@code !ENV} value that may be it. */
    private boolean noGroupIsForIt() {
        return candidates.stream()
                .filter(group -> group.cleanup)
                .noneMatch(group ->
                        group.isFor(handoff) || group.filter.included().stream().anyMatch(ConfigValue::isUnknown));
    }

    /** Returns the edit to this group, unless the edit would also delete untagged or private torrents. */
    private String remedy(ShareLimitGroup group, String inPlace) {
        boolean takesUntagged = group.filter
                .given(tag -> handoff.tags().contains(tag) ? Certainty.NO : Certainty.MAYBE)
                .isPresent();
        boolean takesPrivate = !handoff.isPrivate()
                && matcher.handoffs.stream()
                        .filter(HandoffTags::isPrivate)
                        .anyMatch(other -> matcher.groups(matcher.hasTag(other)).contains(group));
        return takesUntagged || takesPrivate ? repair(Remedies.PAIR) : inPlace;
    }

    /** Returns this way to run pair if that would help such a torrent, and otherwise what would. */
    private String repair(String pair) {
        if (handoff.isPrivate()) {
            boolean replaced = !candidates.isEmpty()
                    && HandoffGroups.isReplaced(candidates.get(candidates.size() - 1), matcher, false);
            return replaced ? Remedies.PAIR_AGAIN : Remedies.PRIVATE_AFTER;
        }
        return HandoffGroups.isForPublicAlone(handoff, matcher)
                ? pair
                : "set public_tracker_handling: remove, since this tag does not tell public from private";
    }

    private void never(String why, String remedy, boolean isProblem) {
        if (handoff.byHand()) {
            return;
        }
        String text = why + ", so it is never deleted";
        // An unfinished private torrent cannot seed, so it is always right to keep it.
        if (handoff.isPrivate() && (!finished || !isProblem)) {
            steps.add(Outcome.ok(text));
            kept.add(Outcome.ok(text));
        } else {
            blocked(text, remedy, isProblem);
        }
    }

    private void blocked(String why, String remedy, boolean isProblem) {
        if (jobs().isEmpty()) {
            steps.add(Outcome.ok(why + "; no job that is on tags such a torrent"));
        } else {
            add(isProblem, why, remedy);
        }
    }

    private void add(boolean isProblem, String text, String remedy) {
        if (isProblem || !handoff.byHand()) {
            steps.add(new Outcome(isProblem ? Level.PROBLEM : Level.ADVICE, text, remedy));
        }
    }

    /** Puts the steps together. Where there is a problem, nothing else is said. */
    private Optional<Outcome> outcome() {
        List<Outcome> shown = new ArrayList<>(steps);
        if (shown.stream().anyMatch(step -> step.level() == Level.PROBLEM)) {
            shown.removeIf(step -> step.level() != Level.PROBLEM);
        } else if (!kept.isEmpty()) {
            if (finished && kept.size() == steps.size() && !candidates.isEmpty()) {
                String names = candidates.stream().map(group -> group.name).collect(Collectors.joining(" or "));
                String orNone = kept.size() > candidates.size() ? " or no group" : "";
                shown = new ArrayList<>(
                        List.of(Outcome.ok("group " + names + orNone + " takes it, and it is never deleted")));
            } else if (!finished) {
                shown.removeAll(kept);
                shown.add(Outcome.ok((shown.isEmpty() ? "" : "otherwise ") + "it cannot seed, so it is kept"));
            }
            waitingReplacement().ifPresent(shown::add);
        }
        String text = shown.stream().map(Outcome::text).collect(Collectors.joining("; "));
        String remedy = shown.stream()
                .map(Outcome::remedy)
                .filter(words -> !words.isEmpty())
                .distinct()
                .collect(Collectors.joining("; "));
        return shown.stream()
                .map(Outcome::level)
                .max(Comparator.naturalOrder())
                .map(level -> ifItRuns(new Outcome(level, text, remedy)));
    }

    /** No deletion is promised while the file does not show that the command runs. */
    private Outcome ifItRuns(Outcome outcome) {
        if (matcher.config.hasCommands() || outcome.level() == Level.PROBLEM || kept.size() == steps.size()) {
            return outcome;
        }
        return Outcome.advice(
                "if share_limits runs, " + outcome.text(),
                outcome.remedy().isEmpty() ? "see that QBT_SHARE_LIMITS is true" : outcome.remedy());
    }

    private Optional<Outcome> waitingReplacement() {
        List<JobPolicy> waiting = jobs().stream()
                .filter(job -> job.deferredArrFollowup()
                        && job.blocklist()
                        && job.followupTrigger() == FollowupTrigger.ON_DOWNLOAD_REMOVED
                        && (job.onTimeout() == OnTimeout.WARN || isNeverOverdue(job)))
                .toList();
        String remedy = "set on_timeout: follow_up"
                + (waiting.stream().anyMatch(this::isNeverOverdue) ? " and a handoff_timeout" : "")
                + " in Handovarr's job_defaults"
                + (finished ? ", or " + Remedies.PRIVATE_AFTER : "");
        return waiting.stream().findAny().map(job -> Outcome.advice("while it is kept, nothing replaces it", remedy));
    }

    private boolean isNeverOverdue(JobPolicy job) {
        return job.timeoutFor(finished).equals(JobPolicy.NEVER);
    }

    /** Returns the settings of the jobs that can tag such a torrent. */
    private List<JobPolicy> jobs() {
        return handoff.jobs().stream()
                .filter(job ->
                        finished || (job.job() != Job.REMOVE_DONE_SEEDING && job.job() != Job.REMOVE_FAILED_IMPORTS))
                .toList();
    }
}
