package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * How many bad releases came from each indexer and each release group, since those are what the user can change.
 *
 * @param indexers the worst first
 * @param groups the worst first
 */
record BadReleaseCounts(List<Count> indexers, List<Count> groups) {
    record Count(String name, int count) {}

    static BadReleaseCounts among(List<Handoff> handoffs) {
        List<Handoff> bad =
                handoffs.stream().filter(BadReleaseCounts::blamesRelease).toList();
        return new BadReleaseCounts(count(bad, ReleaseDetails::indexer), count(bad, ReleaseDetails::releaseGroup));
    }

    /** Returns whether a handoff says that its release is bad, and not just unwanted or done with. */
    static boolean blamesRelease(Handoff handoff) {
        boolean jobBlames = switch (handoff.job()) {
            case REMOVE_DONE_SEEDING, REMOVE_ORPHANS, REMOVE_UNMONITORED -> false;
            case REMOVE_MISSING_FILES -> handoff.followUp().lacksMedia();
            default -> true;
        };
        return jobBlames
                && !handoff.phase().isWithdrawnOrWithdrawing()
                && !handoff.followUp().leftover()
                && handoff.reason() != Reason.IMPORTED;
    }

    private static List<Count> count(List<Handoff> bad, Function<Handoff, Optional<String>> nameOf) {
        // One release may have several handoffs: one in each *arr that shares it, and one for each time it was grabbed.
        Map<String, Set<String>> hashes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Handoff handoff : bad) {
            nameOf.apply(handoff)
                    .ifPresent(name ->
                            hashes.computeIfAbsent(name, key -> new HashSet<>()).add(handoff.hash()));
        }
        return hashes.entrySet().stream()
                .map(entry -> new Count(entry.getKey(), entry.getValue().size()))
                .sorted(Comparator.comparingInt(Count::count).reversed())
                .toList();
    }
}
