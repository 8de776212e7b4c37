package io.github.handovarr.runner.report;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A ledger's flagged downloads that have no handoff, in the three lists that every output shows.
 *
 * @param strikes those on their way to an action, the most strikes first
 * @param holds those that are held
 * @param kept those that the policy leaves alone
 */
record Flagged(List<Decision> strikes, List<Decision> holds, List<Decision> kept) {
    static Flagged of(Ledger ledger) {
        Flagged flagged = new Flagged(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Decision decision : ledger.flagged()) {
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

    boolean isEmpty() {
        return strikes.isEmpty() && holds.isEmpty() && kept.isEmpty();
    }
}
