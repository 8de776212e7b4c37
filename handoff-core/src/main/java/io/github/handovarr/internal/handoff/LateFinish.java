package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.FileKinds;
import io.github.handovarr.internal.view.History;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.policy.Job;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Saves a torrent that was given up as stalled or slow and then finishes, if it is the only copy of its items. */
final class LateFinish {
    private static final Set<Job> SUSPICIONS =
            EnumSet.of(Job.REMOVE_STALLED, Job.REMOVE_SLOW, Job.REMOVE_METADATA_MISSING);

    private LateFinish() {}

    /** Returns whether it has finished so, and it is not yet known whether it is the only copy. */
    static boolean awaitsWeighing(HandoffContext it) {
        Handoff handoff = it.handoff();
        return handoff.phase().replacedEarly()
                && SUSPICIONS.contains(handoff.job())
                && handoff.wish().isEmpty()
                && !handoff.followUp().lateFinishWeighed()
                && it.jobIfOn().isPresent()
                && it.hasTag()
                && it.torrent().complete();
    }

    /** Returns whether it is the only copy, once for each handoff that has finished so, and as soon as that can be read. */
    static Optional<Boolean> isOnlyCopy(HandoffContext it) {
        Handoff handoff = it.handoff();
        if (!awaitsWeighing(it)) {
            return Optional.empty();
        }
        Optional<List<Item>> items = it.lookup()
                .ask(new Need.ItemStates(it.service(), handoff.origin().itemIds()))
                .value();
        Optional<History> history = History.ofItems(
                        it.lookup(), it.service(), handoff.origin().itemIds())
                .value();
        Optional<List<TorrentFile>> files = it.facts().files().value();
        if (items.isEmpty() || history.isEmpty() || files.isEmpty()) {
            return Optional.empty();
        }
        // An upgrade's item has a file already, so only the history shows whether another release has come since.
        return Optional.of(FileKinds.of(it.download(), files.get()).mayHoldARelease(true)
                && items.get().stream()
                        .anyMatch(item -> item.monitored()
                                && !history.get()
                                        .importedSince(
                                                item.id(), handoff.origin().historyMark())));
    }
}
