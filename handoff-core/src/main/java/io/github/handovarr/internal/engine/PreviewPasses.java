package io.github.handovarr.internal.engine;

import io.github.handovarr.internal.view.Alternatives;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.AlternativeCheck;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.reconcile.Plan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A pass, and the read-back passes that would follow it before the next cycle if every write worked and nothing else
 * changed. One pass alone would show a tagging, and hide the deletion that comes a second later.
 *
 * @param plan the first pass's plan, with the needs of the later passes, and their writes among its decisions
 * @param outcome the ledger after the last pass
 */
public record PreviewPasses(Plan plan, Ledger outcome) {

    /** A real run needs more than one round where it waits to confirm a removal. */
    private static final int MOST_PASSES = 2 * Round.MOST_PASSES;

    public static PreviewPasses of(EngineSettings.Planner planner, Policy policy, Ledger ledger, Snapshot snapshot) {
        Plan first = planner.plan(policy, ledger, snapshot);
        List<Decision> decisions = new ArrayList<>(first.decisions());
        Set<Need<?>> needs = new LinkedHashSet<>(first.needs());
        Set<List<?>> named = new HashSet<>();
        decisions.forEach(it -> named.add(List.of(it.download(), it.reason())));
        Set<DownloadId> ifAnotherIsFound = new HashSet<>();
        Instant nextCycle = snapshot.now().plus(policy.timer());
        Plan last = first;
        Snapshot seen = snapshot;
        // A pass that lacks a detail is made again once that is fetched, so nothing can be built on it.
        for (int pass = 1; pass < MOST_PASSES && needs.isEmpty(); pass++) {
            Set<DownloadId> searched = unansweredSearches(last.ledger(), seen);
            ifAnotherIsFound.addAll(searched);
            Optional<Instant> at = last.steps().isEmpty() && searched.isEmpty()
                    ? last.wakeAt().filter(nextCycle::isAfter)
                    : Optional.of(seen.now());
            if (at.isEmpty()) {
                break;
            }
            seen = PreviewWrites.after(seen, last.steps())
                    .withFull(false)
                    .withNow(at.get())
                    .withReadFrom(at.get());
            last = planner.plan(policy, withAnotherRelease(last.ledger(), searched, seen.now()), seen);
            needs.addAll(last.needs());
            for (Decision it : last.decisions()) {
                if (it.reason().kind() == Reason.Kind.WRITE && named.add(List.of(it.download(), it.reason()))) {
                    decisions.add(
                            ifAnotherIsFound.contains(it.download())
                                    ? it.withDetail("if another release is found")
                                    : it);
                }
            }
        }
        return new PreviewPasses(
                new Plan(first.ledger(), first.steps(), decisions, List.copyOf(needs), first.wakeAt()), last.ledger());
    }

    /** Returns the downloads for which a real run would now search the indexers. A preview does not spend their quota. */
    private static Set<DownloadId> unansweredSearches(Ledger ledger, Snapshot snapshot) {
        return ledger.watches().values().stream()
                .filter(watch -> snapshot.details()
                        .get(Alternatives.need(watch))
                        .filter(answer -> answer.isUnavailable(Reading.Cause.ONLY_IN_A_REAL_RUN))
                        .isPresent())
                .filter(watch -> watch.alternativeCheck()
                        .filter(AlternativeCheck::found)
                        .filter(check -> !check.at().isBefore(snapshot.now().minus(Need.Releases.MAX_AGE)))
                        .isEmpty())
                .map(Watch::download)
                .collect(Collectors.toSet());
    }

    private static Ledger withAnotherRelease(Ledger ledger, Set<DownloadId> searched, Instant now) {
        Map<DownloadId, Watch> watches = new LinkedHashMap<>(ledger.watches());
        searched.forEach(id -> watches.computeIfPresent(
                id, (key, watch) -> watch.withAlternativeCheck(new AlternativeCheck(now, true, "", now))));
        return ledger.withWatches(watches);
    }
}
