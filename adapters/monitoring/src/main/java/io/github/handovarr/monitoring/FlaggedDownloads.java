package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A ledger's flagged downloads that have no handoff, in the three lists that every output shows.
 *
 * @param strikes those on their way to an action, the most strikes first
 * @param holds those that are held
 * @param kept those that the policy leaves alone
 */
record FlaggedDownloads(List<Decision> strikes, List<Decision> holds, List<Decision> kept) {
    static FlaggedDownloads of(Ledger ledger) {
        return of(ledger.flagged());
    }

    /** Leaves out what the attention list says already, so that a cause is not repeated for each of its downloads. */
    static FlaggedDownloads beside(List<Attention> attention, Ledger ledger) {
        Map<DownloadId, Reason> listed = new HashMap<>();
        attention.forEach(entry -> listed.put(entry.download(), entry.reason()));
        return of(ledger.flagged().stream()
                .filter(decision -> decision.reason() != listed.get(decision.download()))
                .toList());
    }

    private static FlaggedDownloads of(List<Decision> decisions) {
        FlaggedDownloads flagged = new FlaggedDownloads(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Decision decision : decisions) {
            if (decision.reason().isHold()) {
                flagged.holds.add(decision);
            } else if (decision.reason().kind() == Reason.Kind.SKIP) {
                flagged.kept.add(decision);
            } else {
                flagged.strikes.add(decision);
            }
        }
        flagged.strikes.sort(Comparator.comparingInt(Decision::strikes).reversed());
        return flagged;
    }

    List<Decision> all() {
        return Stream.of(strikes, holds, kept).flatMap(List::stream).toList();
    }

    boolean isEmpty() {
        return strikes.isEmpty() && holds.isEmpty() && kept.isEmpty();
    }
}
