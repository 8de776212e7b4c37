package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.TorrentState;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stage that keeps a torrent which is given time, or given up, from taking a slot that another waits for in its client's queue. */
public final class QueueSlotStage {
    private static final Set<Reason> GIVEN_TIME = EnumSet.of(
            Reason.PATIENT,
            Reason.ASKING_FOR_ALTERNATIVE,
            Reason.NO_ALTERNATIVE,
            Reason.CROSS_SEED,
            Reason.TRACKER_REFUSES_USER,
            Reason.REPLACEMENT_LOOP);

    /** Torrents that are all in trouble take turns this long, so that each can meet its seeder. */
    private static final Duration TURN = Duration.ofHours(6);

    private final LedgerDraft draft;

    /** Each is worked out only if a pass asks, and once, since it covers every torrent of its client. */
    private final Map<Service, LastWaiting> lastWaiting = new HashMap<>();

    /** The highest queue position among the torrents that wait for a slot, and among those of them in no trouble. */
    private record LastWaiting(long any, long untroubled) {}

    private QueueSlotStage(LedgerDraft draft) {
        this.draft = draft;
    }

    public static StageResult run(LedgerDraft draft) {
        return new QueueSlotStage(draft).sendBack();
    }

    private StageResult sendBack() {
        StageResult.Builder changes = new StageResult.Builder();
        for (Download download : draft.view.downloads()) {
            Watch watch = draft.watch(download);
            Optional<Decision> waits = watch.decision().filter(decision -> GIVEN_TIME.contains(decision.reason()));
            if (waits.isPresent()
                    && draft.handoff(download).filter(QueueSlotStage::isGivenUp).isEmpty()
                    && download.listed
                            .filter(listed -> blocksAnother(listed, watch))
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
        for (TrackedHandoff it : draft.tracked) {
            Download download = it.download();
            boolean standsStill = download.isStalled() || download.isIn(TorrentState.FETCHING_METADATA);
            if (isGivenUp(it.handoff())
                    && standsStill
                    && download.isWorthReading()
                    && download.listed.filter(this::blocksAnUntroubledOne).isPresent()) {
                changes.addSteps(new Step(
                                download.id,
                                OptionalLong.empty(),
                                new Action.SendToBack(download.listed.get().ref())))
                        .addDecisions(Decision.builder()
                                .download(download.id)
                                .title(download.title())
                                .job(it.handoff().job())
                                .reason(Reason.SENDING_TO_BACK)
                                .changed(true)
                                .build());
            }
        }
        return changes.build();
    }

    /** Its own replacement may be what waits behind it. */
    private static boolean isGivenUp(Handoff handoff) {
        return handoff.phase() instanceof Phase.Waiting || handoff.phase() instanceof Phase.Replaced;
    }

    private boolean blocksAnother(Listed listed, Watch watch) {
        View view = draft.view;
        if (lastWaiting(listed).any() <= listed.torrent().queuePosition()
                || listed.torrent().complete()
                || watch.sentToBackAt()
                        .filter(at -> !view.halfTimerHasPassed(at))
                        .isPresent()) {
            return false;
        }
        return blocksAnUntroubledOne(listed)
                || watch.sentToBackAt().map(at -> view.hasPassed(TURN, at)).orElse(true);
    }

    private boolean blocksAnUntroubledOne(Listed listed) {
        return lastWaiting(listed).untroubled() > listed.torrent().queuePosition();
    }

    private LastWaiting lastWaiting(Listed listed) {
        return lastWaiting.computeIfAbsent(listed.service(), client -> {
            List<Torrent> waiting = listed.client().torrents.stream()
                    .filter(Torrent::waitsForSlot)
                    .toList();
            Set<TorrentId> troubled = waiting.isEmpty() ? Set.of() : troubled();
            return new LastWaiting(
                    lastPosition(waiting.stream()),
                    lastPosition(waiting.stream().filter(other -> !troubled.contains(other.id()))));
        });
    }

    private static long lastPosition(Stream<Torrent> torrents) {
        return torrents.mapToLong(Torrent::queuePosition).max().orElse(Long.MIN_VALUE);
    }

    private Set<TorrentId> troubled() {
        return Stream.concat(
                        draft.watches.values().stream()
                                .filter(other -> !other.strikes().isEmpty())
                                .map(Watch::torrent),
                        draft.tracked.stream()
                                .map(TrackedHandoff::handoff)
                                .filter(QueueSlotStage::isGivenUp)
                                .map(Handoff::torrent))
                .flatMap(torrent -> torrent.map(TorrentRef::id).stream())
                .collect(Collectors.toSet());
    }
}
