package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** The stage that keeps a torrent which is given time from taking a slot that another waits for in its client's queue. */
public final class QueueSlotStage {
    private static final Set<Reason> GIVEN_TIME =
            EnumSet.of(Reason.PATIENT, Reason.ASKING_FOR_ALTERNATIVE, Reason.NO_ALTERNATIVE);

    /** Torrents that are all in trouble take turns this long, so that each can meet its seeder. */
    private static final Duration TURN = Duration.ofHours(6);

    private QueueSlotStage() {}

    public static StageResult run(LedgerDraft draft) {
        StageResult.Builder changes = new StageResult.Builder();
        for (Download download : draft.view.downloads()) {
            Watch watch = draft.watch(download);
            Optional<Decision> waits = watch.decision().filter(decision -> GIVEN_TIME.contains(decision.reason()));
            if (waits.isPresent()
                    && download.listed
                            .filter(listed -> blocksAnother(draft, listed, watch))
                            .isPresent()) {
                changes.addWatches(watch.withSentToBackAt(draft.view.now))
                        .addSteps(new Step(
                                download.id,
                                OptionalLong.empty(),
                                new Action.SendToBack(download.listed.get().ref())))
                        .addDecisions(waits.get()
                                .withReason(Reason.SENDING_TO_BACK)
                                .withDetail("")
                                .withChanged(true));
            }
        }
        return changes.build();
    }

    private static boolean blocksAnother(LedgerDraft draft, Listed listed, Watch watch) {
        View view = draft.view;
        List<Torrent> behind = listed.client().torrents.stream()
                .filter(other -> other.waitsForSlot()
                        && other.queuePosition() > listed.torrent().queuePosition())
                .toList();
        if (behind.isEmpty()
                || watch.sentToBackAt()
                        .filter(at -> !view.halfTimerHasPassed(at))
                        .isPresent()) {
            return false;
        }
        Set<TorrentId> troubled = draft.watches.values().stream()
                .filter(other -> !other.strikes().isEmpty())
                .flatMap(other -> other.torrent().map(TorrentRef::id).stream())
                .collect(Collectors.toSet());
        return behind.stream().anyMatch(other -> !troubled.contains(other.id()))
                || watch.sentToBackAt().map(at -> view.hasPassed(TURN, at)).orElse(true);
    }
}
