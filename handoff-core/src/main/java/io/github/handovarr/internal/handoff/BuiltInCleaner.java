package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.History;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.TrackerHandling;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Handovarr as the cleaner: a direct removal, {@code on_timeout: remove} or {@code remove_after_seeding}. Nothing else deletes. */
final class BuiltInCleaner {
    private static final Duration LARGEST_DRIFT = Duration.ofHours(1);

    private BuiltInCleaner() {}

    /** Returns whether a handoff that waits for the cleaner is to be removed by Handovarr after all. */
    static boolean isDue(HandoffContext it) {
        Handoff handoff = it.handoff();
        return handoff.phase().overdue()
                && !handoff.besideCrossSeed()
                && it.job().onTimeout() == OnTimeout.REMOVE
                && it.policy().handling(it.job(), handoff.privacy()) == TrackerHandling.REMOVE;
    }

    /** Returns how much longer its torrent must seed, if Handovarr is its cleaner, and it is complete or owes nothing. */
    private static Optional<Duration> seedingLeft(HandoffContext it, Instant now) {
        Handoff handoff = it.handoff();
        boolean seeds =
                it.download().isIn(TorrentState.SEEDING) || it.download().isIn(TorrentState.STOPPED_SEEDING);
        boolean ours = handoff.privacy() == Privacy.PRIVATE
                && handoff.phase().withdrawing().isEmpty()
                && it.hasTag();
        return it.jobIfOn()
                .filter(job -> ours && ((seeds && it.torrent().complete()) || owesNothing(it)))
                .flatMap(JobPolicy::removeAfterSeeding)
                .map(time -> owesNothing(it) ? Duration.ZERO : time.minus(seeded(it, now)));
    }

    /** A tracker counts a hit-and-run only for data that was taken from its swarm. */
    private static boolean owesNothing(HandoffContext it) {
        return !it.torrent().hasEverDownloaded()
                && it.torrent().completedBytes() == 0
                && it.torrent().state().isFreeToDownload()
                && it.torrent().downloadSpeed() == 0;
    }

    /** A client's count can run fast, so no more counts than has really passed. */
    private static Duration seeded(HandoffContext it, Instant now) {
        Duration counted = Duration.ofSeconds(it.torrent().seedingSeconds());
        Duration passed = Duration.between(it.torrent().seedsSince(), now);
        return passed.isNegative() ? Duration.ZERO : Collections.min(List.of(counted, passed));
    }

    /** Returns when it will have seeded long enough. A small drift is not noted, so that a steady cycle writes nothing. */
    static Optional<Instant> seededAt(HandoffContext it) {
        // A stopped torrent gains no seeding time, so there is no telling when it will have enough.
        return seedingLeft(it, it.now())
                .filter(left -> it.download().isIn(TorrentState.SEEDING) || left.compareTo(Duration.ZERO) <= 0)
                .map(left -> {
                    Instant due = it.now().plus(left.isNegative() ? Duration.ZERO : left);
                    long drift = Math.min(
                            LARGEST_DRIFT.toSeconds(),
                            Math.max(Duration.ofMinutes(1).toSeconds(), left.toSeconds() / 20));
                    return it.handoff()
                            .cleaner()
                            .seededAt()
                            .filter(noted ->
                                    Math.abs(Duration.between(noted, due).toSeconds()) < drift
                                            || (!noted.isAfter(it.now()) && !due.isAfter(it.now())))
                            .orElse(due);
                });
    }

    /** Returns the removal of a torrent that has seeded long enough. As after any cleaner, the follow-up comes once it is gone. */
    static Optional<NextStep> afterSeeding(HandoffContext it) {
        boolean arrLetGo = it.isIgnored() || it.handoff().state() == HandoffState.DONE;
        return seedingLeft(it, it.view().surelyNow())
                .filter(left -> (left.isNegative() || left.isZero()) && othersAgree(it))
                .map(seeded -> guarded(
                        it,
                        owesNothing(it)
                                ? "it has downloaded nothing, so it owes no seeding"
                                : "it has seeded for remove_after_seeding",
                        send -> deleteUnless(arrLetGo ? it.deletionHold() : it.actionHold(), it, send)));
    }

    /** Where several *arr have handed one torrent off, the longest seeding time counts. */
    private static boolean othersAgree(HandoffContext it) {
        return it.lookup().draft.liveHandoffs(it.download()).stream()
                .map(TrackedHandoff::handoff)
                .filter(other -> other.id() != it.handoff().id())
                .allMatch(other -> other.cleaner()
                        .seededAt()
                        .filter(at -> !at.isAfter(it.view().surelyNow()))
                        .isPresent());
    }

    static NextStep next(HandoffContext it) {
        return guarded(it, it.handoff().direct() ? it.handoff().cause() : "overdue", send -> remove(it, send));
    }

    private static NextStep guarded(
            HandoffContext it, String why, Function<Function<Action, NextStep>, NextStep> removal) {
        Handoff handoff = it.handoff();
        // A direct removal passed these two guards when it began, and so did a removal that is tried again.
        boolean anew = !handoff.direct() && handoff.attemptsAt(Write.REMOVE).isEmpty();
        Function<Action, NextStep> send =
                action -> NextStep.send(action, Reason.REMOVING, why).countedIf(anew);
        return it.backOff(Write.REMOVE)
                .or(it::outage)
                .or(() -> LateFinish.awaitsWeighing(it)
                        ? Hold.of(Reason.UNREAD, "whether it is the only copy")
                        : Optional.empty())
                .or(() -> anew ? it.guards().replacementLoop.check(it.facts()).or(it::actionLimit) : Optional.empty())
                .map(NextStep::waitFor)
                .orElseGet(() -> removal.apply(send));
    }

    private static NextStep remove(HandoffContext it, Function<Action, NextStep> send) {
        if (!it.download().hasArr()) {
            return deleteUnless(it.actionHold(), it, send);
        }
        if (!it.download().isQueued()) {
            // A download without a row is removed only if one of these writes made the *arr hide it.
            boolean written =
                    it.handoff().sent(Write.REMOVE) > 0 || it.handoff().sent(Write.IGNORE) > 0;
            return written
                    ? HistoryCheck.whileItStays(it, history -> deleteUnqueued(it, history, send))
                    : NextStep.waitFor(Reason.NOT_QUEUED);
        }
        return it.actionHold()
                .or(() -> it.guards().wrongClient.check(it.facts()))
                .map(NextStep::waitFor)
                .orElseGet(() -> HistoryCheck.whileItStays(it, history -> send.apply(removeRow(it, history))));
    }

    private static Action removeRow(HandoffContext it, History history) {
        // Without a grab the *arr blocklists nothing, and Sonarr 5 answers with an error after deleting.
        boolean blocklist = it.blocklists()
                && history.newestGrab().isPresent()
                && !history.failedSinceGrab()
                && it.handoff().sent(Write.BLOCKLIST) == 0;
        long row = it.download().rows.get(0).id();
        return new Action.RemoveRow(
                it.service(),
                row,
                blocklist,
                it.handoff().followUp().skipsSearch(),
                it.handoff().torrent());
    }

    /**
     * The *arr hides for good a download that it has failed or ignores. That leaves only the client to ask, as when
     * qBittorrent crashed just after the removal and has the torrent again.
     */
    private static NextStep deleteUnqueued(HandoffContext it, History history, Function<Action, NextStep> send) {
        Handoff handoff = it.handoff();
        long mark = handoff.origin().historyMark();
        boolean hidden = (handoff.sent(Write.REMOVE) > 0 && history.has(HistoryRow.Type.FAILED, mark))
                || (handoff.sent(Write.IGNORE) > 0 && history.has(HistoryRow.Type.IGNORED, mark));
        return hidden ? deleteUnless(it.deletionHold(), it, send) : NextStep.waitFor(Reason.NOT_QUEUED);
    }

    private static NextStep deleteUnless(Optional<Hold> hold, HandoffContext it, Function<Action, NextStep> send) {
        return hold.map(NextStep::waitFor).orElseGet(() -> send.apply(new Action.DeleteTorrent(it.ref())));
    }
}
