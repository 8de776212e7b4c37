package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Reason;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The guard against replacing one item over and over when every release of it fails the same way. */
final class Replacements {
    private static final int MOST = 5;
    private static final Duration WINDOW = Duration.ofHours(24);

    private final Map<ItemId, Integer> counts = new HashMap<>();

    Replacements(Pass pass) {
        for (Handoff handoff : pass.before.handoffs().values()) {
            boolean replaced = handoff.state().isOpen()
                    ? handoff.missingSince()
                            .filter(since -> !pass.hasPassed(WINDOW, since))
                            .isPresent()
                    : handoff.state() == HandoffState.DONE
                            && handoff.reason() != Reason.IMPORTED
                            && !pass.hasPassed(WINDOW, handoff.ended().orElseThrow());
            if (replaced) {
                handoff.itemIds()
                        .forEach(item ->
                                counts.merge(new ItemId(handoff.download().service(), item), 1, Integer::sum));
            }
        }
    }

    Optional<Hold> hold(Download download) {
        return download.watch().itemIds().stream()
                        .anyMatch(item ->
                                counts.getOrDefault(new ItemId(download.id().service(), item), 0) >= MOST)
                ? Hold.of(Reason.REPLACEMENT_LOOP, "")
                : Optional.empty();
    }
}
