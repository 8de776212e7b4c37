package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.guard.OnlyCopyGuard;
import io.github.handovarr.internal.view.History;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Tracked;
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
import java.util.Optional;
import java.util.function.Function;

/** Handovarr as the cleaner: a direct removal, {@code on_timeout: remove} or {@code remove_after_seeding}. Nothing else deletes. */
final class Removal {
    private static final Duration LARGEST_DRIFT = Duration.ofHours(1);

    private Removal() {}

    /** Returns whether a handoff that waits for the cleaner is to be removed by Handovarr after all. */
    static boolean isDue(Situation it) {
        Handoff handoff = it.handoff();
        return handoff.overdue()
                && !handoff.besideCrossSeed()
                && it.job().onTimeout() == OnTimeout.REMOVE
                && it.policy().handling(it.job(), handoff.privacy()) == TrackerHandling.REMOVE;
    }

    /** Returns how much longer its torrent must seed, if Handovarr is its cleaner and it is complete. */
    private static Optional<Duration> seedingLeft(Situation it) {
        Handoff handoff = it.handoff();
        boolean seeds =
                it.download().isIn(TorrentState.SEEDING) || it.download().isIn(TorrentState.STOPPED_SEEDING);
        boolean ours =
                handoff.privacy() == Privacy.PRIVATE && handoff.withdrawing().isEmpty() && it.hasTag();
        return it.jobIfOn()
                .filter(job -> ours && seeds && it.torrent().complete())
                .flatMap(JobPolicy::removeAfterSeeding)
                .map(time -> time.minusSeconds(it.torrent().seedingSeconds()));
    }

    /** Returns when that will be. A small drift is not noted, so that a steady cycle writes nothing. */
    static Optional<Instant> seededAt(Situation it) {
        // A stopped torrent gains no seeding time, so there is no telling when it will have enough.
        return seedingLeft(it)
                .filter(left -> it.download().isIn(TorrentState.SEEDING) || left.compareTo(Duration.ZERO) <= 0)
                .map(left -> {
                    Instant due = it.now().plus(left.isNegative() ? Duration.ZERO : left);
                    long drift = Math.min(
                            LARGEST_DRIFT.toSeconds(),
                            Math.max(Duration.ofMinutes(1).toSeconds(), left.toSeconds() / 20));
                    return it.handoff()
                            .seededAt()
                            .filter(noted ->
                                    Math.abs(Duration.between(noted, due).toSeconds()) < drift
                                            || (!noted.isAfter(it.now()) && !due.isAfter(it.now())))
                            .orElse(due);
                });
    }

    /** Returns the removal of a torrent that has seeded long enough. As after any cleaner, the follow-up comes once it is gone. */
    static Optional<Transition> afterSeeding(Situation it) {
        boolean letGo = it.isIgnored() || it.handoff().state() == HandoffState.DONE;
        return seedingLeft(it)
                .filter(left -> (left.isNegative() || left.isZero()) && othersAgree(it))
                .map(seeded -> guarded(
                        it,
                        "it has seeded for remove_after_seeding",
                        send -> deleteUnless(letGo ? it.risk() : it.objection(), it, send)));
    }

    /** Where several *arr have handed one torrent off, the longest seeding time counts. */
    private static boolean othersAgree(Situation it) {
        return it.inquiry().records.liveHandoffs(it.download()).stream()
                .map(Tracked::handoff)
                .filter(other -> other.id() != it.handoff().id())
                .allMatch(other ->
                        other.seededAt().filter(at -> !at.isAfter(it.now())).isPresent());
    }

    static Transition next(Situation it) {
        return guarded(it, it.handoff().direct() ? it.handoff().cause() : "overdue", send -> remove(it, send));
    }

    private static Transition guarded(
            Situation it, String why, Function<Function<Action, Transition>, Transition> removal) {
        Handoff handoff = it.handoff();
        // A direct removal passed these two guards when it began, and so did a removal that is tried again.
        boolean anew = !handoff.direct() && handoff.attemptsAt(Write.REMOVE).isEmpty();
        Function<Action, Transition> send =
                action -> Transition.send(action, Reason.REMOVING, why).withUsesAction(anew);
        return it.backOff(Write.REMOVE)
                .or(it::outage)
                .or(() -> anew ? it.guards().replacementLoop.check(it.facts()).or(it::actionLimit) : Optional.empty())
                .map(Transition::stay)
                .orElseGet(() -> removal.apply(send));
    }

    private static Transition remove(Situation it, Function<Action, Transition> send) {
        if (!it.download().hasArr()) {
            return deleteUnless(it.objection(), it, send);
        }
        if (!it.download().isQueued()) {
            // Only after one of these writes can the history allow a removal without a row.
            boolean written =
                    it.handoff().sent(Write.REMOVE) > 0 || it.handoff().sent(Write.IGNORE) > 0;
            return written
                    ? GrabHistory.whileItStays(it, history -> deleteUnqueued(it, history, send))
                    : Transition.stay(Reason.NOT_QUEUED);
        }
        return it.objection()
                .or(() -> OnlyCopyGuard.check(it.facts()))
                .map(Transition::stay)
                .orElseGet(() -> GrabHistory.whileItStays(it, history -> send.apply(removeRow(it, history))));
    }

    private static Action removeRow(Situation it, History history) {
        // Without a grab the *arr blocklists nothing, and Sonarr 5 answers with an error after deleting.
        boolean blocklist = it.blocklists()
                && history.newestGrab().isPresent()
                && !history.failedSinceGrab()
                && it.handoff().sent(Write.BLOCKLIST) == 0;
        long row = it.download().rows.get(0).id();
        return new Action.RemoveRow(it.service(), row, blocklist, it.handoff().torrent());
    }

    /**
     * The *arr hides for good a download that it has failed or ignores. That leaves only the client to ask, as when
     * qBittorrent crashed just after the removal and has the torrent again.
     */
    private static Transition deleteUnqueued(Situation it, History history, Function<Action, Transition> send) {
        Handoff handoff = it.handoff();
        long mark = handoff.historyMark();
        boolean hidden = (handoff.sent(Write.REMOVE) > 0 && history.has(HistoryRow.Type.FAILED, mark))
                || (handoff.sent(Write.IGNORE) > 0 && history.has(HistoryRow.Type.IGNORED, mark));
        return hidden ? deleteUnless(it.risk(), it, send) : Transition.stay(Reason.NOT_QUEUED);
    }

    private static Transition deleteUnless(Optional<Hold> hold, Situation it, Function<Action, Transition> send) {
        return hold.map(Transition::stay).orElseGet(() -> send.apply(new Action.DeleteTorrent(it.ref())));
    }
}
