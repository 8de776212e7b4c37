package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.ReleaseFacts;
import io.github.handovarr.model.HistoryRow;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How large a handed-off release is, and where it came from. */
final class ReleaseDetails {
    private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB");

    private ReleaseDetails() {}

    static Optional<String> trackerHost(Handoff handoff) {
        return handoff.facts().flatMap(ReleaseFacts::trackerHost);
    }

    static Optional<String> indexer(Handoff handoff) {
        return handoff.origin().grab().flatMap(HistoryRow::indexer);
    }

    static Optional<String> releaseGroup(Handoff handoff) {
        return handoff.origin().grab().flatMap(HistoryRow::releaseGroup);
    }

    /** Returns its size, such as "1.5 GiB" or "40% of 1.5 GiB"; or empty, as for a magnet without metadata. */
    static String size(Handoff handoff) {
        return handoff.facts()
                .filter(facts -> facts.size() > 0)
                .map(facts -> (facts.percentDone() == 100 ? "" : facts.percentDone() + "% of ") + bytes(facts.size()))
                .orElse("");
    }

    /** Returns its tracker, indexer and release group, as far as they are known. */
    static String source(Handoff handoff) {
        return Stream.of(
                        trackerHost(handoff).map("tracker "::concat),
                        indexer(handoff).map("indexer "::concat),
                        releaseGroup(handoff).map("release group "::concat))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
    }

    /** Returns what deleting these open handoffs would free. A cross-seed's files stay, so they do not count. */
    static long bytesWaiting(List<Handoff> open) {
        return open.stream()
                .filter(handoff -> handoff.phase() instanceof Phase.Present && !handoff.besideCrossSeed())
                // Two *arr that share a torrent each have a handoff for it.
                .collect(Collectors.toMap(
                        handoff -> List.of(handoff.hash(), handoff.torrent()),
                        handoff ->
                                handoff.facts().map(ReleaseFacts::bytesOnDisk).orElse(0L),
                        Math::max))
                .values()
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    static String bytes(long bytes) {
        double value = (double) bytes;
        int unit = -1;
        for (; value >= 1024 && unit < UNITS.size() - 1; unit++) {
            value /= 1024;
        }
        return unit < 0 ? bytes + " B" : String.format(Locale.ROOT, "%.1f %s", value, UNITS.get(unit));
    }
}
