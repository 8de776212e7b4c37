package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.MissingItem;
import io.github.handovarr.ledger.Reason;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * An item that is monitored and still has no file, though its download was given up.
 *
 * @param missing the ledger's entry
 * @param handoff its last handoff, until the history drops that
 */
record UnreplacedItem(MissingItem missing, Optional<Handoff> handoff) {
    static final String HEADING = "Still without a file";

    /** Returns a ledger's, oldest first. */
    static List<UnreplacedItem> allOf(Ledger ledger) {
        return ledger.unreplaced().stream()
                .sorted(Comparator.comparing(MissingItem::since))
                .map(it -> new UnreplacedItem(
                        it, Optional.ofNullable(ledger.handoffs().get(it.handoff()))))
                .toList();
    }

    String why() {
        return handoff.map(Handoff::title).orElse("its download") + " was given up, and nothing has replaced it";
    }

    String next() {
        return handoff.map(Handoff::reason)
                .filter(Reason.FINISHED_AFTER_ALL::equals)
                .map(reason -> "that download has finished after all; " + reason.next())
                .orElse(
                        "the *arr grabs a release when one appears; use its interactive search to pick one now, or unmonitor the item");
    }
}
