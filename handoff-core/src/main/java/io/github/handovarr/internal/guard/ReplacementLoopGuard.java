package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.FileFact;
import io.github.handovarr.model.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps one item from being replaced over and over when every release of it fails the same way. */
public final class ReplacementLoopGuard extends Guard {
    private static final int MOST = 5;
    private static final Duration WINDOW = Duration.ofHours(24);

    private final Map<ItemId, Integer> counts = new HashMap<>();

    ReplacementLoopGuard(View view) {
        for (Handoff handoff : view.ledger.handoffs().values()) {
            Optional<Instant> replacedAt = handoff.state().isOpen()
                    ? handoff.phase().missingSince()
                    : handoff.phase()
                            .endedAt()
                            .filter(ended ->
                                    handoff.state() == HandoffState.DONE && handoff.reason() != Reason.IMPORTED);
            if (replacedAt.filter(at -> !view.hasSurelyPassed(WINDOW, at)).isPresent()) {
                handoff.origin()
                        .itemIds()
                        .forEach(item ->
                                counts.merge(new ItemId(handoff.download().service(), item), 1, Integer::sum));
            }
        }
    }

    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        Set<FileFact> files = facts.watch().files();
        // The fault of a dangerous fake cannot lie elsewhere, and it must not stay where someone could open it.
        boolean dangerous = files.contains(FileFact.DANGEROUS)
                && Collections.disjoint(files, Set.of(FileFact.ACCEPTABLE, FileFact.ARCHIVE, FileFact.UNKNOWN));
        return isLooping(facts) && !dangerous ? Hold.of(Reason.REPLACEMENT_LOOP, "") : Optional.empty();
    }

    /** Returns whether one of its items has been replaced too often of late. */
    public boolean isLooping(Facts facts) {
        Service arr = facts.download().id.service();
        return facts.watch().itemIds().stream().anyMatch(item -> counts.getOrDefault(new ItemId(arr, item), 0) >= MOST);
    }
}
