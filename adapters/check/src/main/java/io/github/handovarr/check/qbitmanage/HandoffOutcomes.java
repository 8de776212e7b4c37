package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Finding.Level;
import io.github.handovarr.check.Findings;
import io.github.handovarr.check.HandoffTags;
import io.github.handovarr.check.qbitmanage.DeletionForecast.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reports what becomes of each kind of tagged torrent. Tags, trackers and states with one outcome share a line. */
final class HandoffOutcomes {
    /** An outcome, and the kind of torrent that it is for, apart from its tag. */
    private record Line(String kind, Outcome outcome) {}

    private final GroupMatcher matcher;
    private final Map<Line, Set<String>> tagsByLine = new LinkedHashMap<>();

    private HandoffOutcomes(GroupMatcher matcher) {
        this.matcher = matcher;
    }

    static void report(GroupMatcher matcher, Findings out) {
        var outcomes = new HandoffOutcomes(matcher);
        matcher.handoffs.forEach(outcomes::follow);
        outcomes.tagsByLine.forEach((line, tags) -> {
            Findings about = out.about("tag " + String.join(" or ", tags) + line.kind());
            Outcome outcome = line.outcome();
            if (outcome.level() == Level.OK) {
                about.ok(outcome.text());
            } else {
                about.add(outcome.level() == Level.PROBLEM, outcome.text(), outcome.remedy());
            }
        });
    }

    private void follow(HandoffTags handoff) {
        handoff.removeAfterSeeding().ifPresent(time -> besideRemoveAfterSeeding(handoff, time));
        Map<Outcome, Set<String>> finished = handoff.allRemovedAfterSeeding() ? Map.of() : byTracker(handoff);
        Optional<Outcome> unfinished = handoff.byHand()
                ? Optional.empty()
                : DeletionForecast.of(matcher, handoff, false, matcher.hasTag(handoff));
        if (unfinished.isPresent() && finished.keySet().equals(Set.of(unfinished.get()))) {
            add(handoff, "finished or unfinished", unfinished.get());
            return;
        }
        finished.forEach((outcome, trackers) -> add(
                handoff,
                finished.size() == 1 ? "finished" : "finished, tracker " + String.join(", ", trackers),
                outcome));
        unfinished.ifPresent(outcome -> add(handoff, "unfinished", outcome));
    }

    /** Returns the outcomes for a finished torrent, each with the trackers that it is for. */
    private Map<Outcome, Set<String>> byTracker(HandoffTags handoff) {
        var hasTag = matcher.hasTag(handoff);
        Optional<Outcome> overall = DeletionForecast.of(matcher, handoff, true, hasTag);
        Map<Outcome, Set<String>> outcomes = new LinkedHashMap<>();
        // A torrent can lack its tracker's tag, so problems are looked for without trusting in that tag.
        if (!handoff.isPrivate()
                || overall.filter(outcome -> outcome.level() != Level.PROBLEM).isEmpty()) {
            overall.ifPresent(outcome -> outcomes.put(outcome, Set.of()));
            return outcomes;
        }
        QbitManageTags tags = matcher.config.tags();
        for (QbitManageTags.Tracker tracker : tags.trackers) {
            DeletionForecast.of(matcher, handoff, true, tags.on(tracker, hasTag))
                    .ifPresent(outcome -> outcomes.computeIfAbsent(outcome, first -> new LinkedHashSet<>())
                            .add(tracker.name()));
        }
        return outcomes;
    }

    /** Handovarr itself deletes some or all of these torrents, so this reports any group that would delete them too. */
    private void besideRemoveAfterSeeding(HandoffTags handoff, Duration time) {
        SeedingTerm term = SeedingTerm.of(time.toMinutes());
        String when = "after " + Minutes.show(time.toMinutes()) + " of seeding";
        List<Outcome> outcomes = new ArrayList<>();
        List<ShareLimitGroup> others = matcher.groups(matcher.hasTag(handoff)).stream()
                .filter(ShareLimitGroup::deletes)
                .toList();
        for (ShareLimitGroup group : others) {
            if (group.isFor(handoff)) {
                outcomes.add(new Outcome(
                        Level.PROBLEM,
                        "it has two cleaners, remove_after_seeding and group " + group.name
                                + ", so it goes at whichever comes first",
                        HandoffTags.ONE_CLEANER));
            } else if (!handoff.byHand() && !group.term().covers(term)) {
                outcomes.add(Outcome.advice(
                        "your group " + group.name + " may take it, and delete it before remove_after_seeding would",
                        "if it should not, add " + handoff.tag() + " to the exclude_any_tags of each such group"));
            }
        }
        if (!handoff.byHand()) {
            matcher.groups(matcher.untagged()).stream()
                    .filter(group -> group.setsLimits() || !group.filter.equals(GroupFilter.EVERYTHING))
                    .filter(group -> !term.covers(group.term()))
                    .forEach(group -> outcomes.add(Outcome.advice(
                            "remove_after_seeding can delete it " + when + ", but your group " + group.name
                                    + " keeps a private torrent " + group.term().text(),
                            "see that this group's trackers have a remove_after_seeding that meets their rules")));
            if (handoff.allRemovedAfterSeeding() && others.stream().noneMatch(group -> group.isFor(handoff))) {
                outcomes.add(Outcome.ok("remove_after_seeding deletes it, at the earliest " + when));
            }
        }
        outcomes.forEach(outcome -> add(handoff, "finished", outcome));
    }

    private void add(HandoffTags handoff, String state, Outcome outcome) {
        String kind =
                (handoff.byHand() ? " put on by hand" : "") + (handoff.isPrivate() ? ", private, " : ", public, ");
        tagsByLine
                .computeIfAbsent(new Line(kind + state, outcome), line -> new LinkedHashSet<>())
                .add(handoff.tag());
    }
}
