package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.History;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import java.util.Optional;

/** Follows up a download whose torrent stays: {@code on_tagged}, or an {@code on_timeout} other than {@code warn}. */
final class EarlyFollowUp {
    private EarlyFollowUp() {}

    static boolean isDue(HandoffContext it) {
        JobPolicy job = it.job();
        return (job.followupTrigger() == FollowupTrigger.ON_TAGGED
                        || (it.handoff().phase().overdue() && job.onTimeout() != OnTimeout.WARN))
                && isPossible(it);
    }

    /** Taking the row out of the queue cannot be undone, so it is only done for a release that will be blocklisted. */
    private static boolean isPossible(HandoffContext it) {
        return it.blocklists()
                && it.handoff().origin().grab().isPresent()
                && (!it.download().isQueued() || it.download().hasParent());
    }

    /** Returns the status of a handoff that is left to wait. */
    static Hold whyItWaits(HandoffContext it) {
        if (it.handoff().besideCrossSeed()) {
            return new Hold(isPossible(it) ? Reason.BESIDE_CROSS_SEED : Reason.CROSS_SEED, "");
        } else if (!it.view().services.isConfigured(it.service())) {
            return new Hold(Reason.SERVICE_NOT_CONFIGURED, it.service().label());
        }
        if (it.handoff().cleaner().seededAt().isPresent()) {
            return new Hold(Reason.AWAITING_SEEDING, "");
        }
        return new Hold(
                it.hasFollowUp() && !it.handoff().followUp().leftover()
                        ? Reason.AWAITING_CLEANER
                        : Reason.AWAITING_REMOVAL_ONLY,
                it.job().removeAfterSeeding().isPresent()
                        ? "remove_after_seeding counts time only while a private torrent has finished and is seeding"
                        : "");
    }

    /** Returns why it cannot go on now. */
    static Optional<Hold> hold(HandoffContext it) {
        return it.download().isQueued() ? it.backOff(Write.IGNORE).or(it::actionHold) : it.outage();
    }

    /** Returns the next step. It finishes with {@link Reason#NO_GRAB} if the history no longer has a grab to blocklist. */
    static NextStep next(HandoffContext it) {
        boolean awaitsRow =
                !it.download().isQueued() && !it.isIgnored() && it.handoff().reason() == Reason.NOT_QUEUED;
        if (awaitsRow && !it.isHistoryWorthReading()) {
            return NextStep.waitFor(Reason.NOT_QUEUED);
        }
        return HistoryCheck.whileItStays(
                it,
                history -> history.newestGrab().isEmpty()
                        ? NextStep.finish(Reason.NO_GRAB)
                        : HistoryCheck.grabbedAgain(it, history).orElseGet(() -> next(it, history)));
    }

    private static NextStep next(HandoffContext it, History history) {
        if (it.download().isQueued()) {
            long row = it.download().rows.get(0).id();
            return NextStep.send(
                    new Action.IgnoreRow(it.service(), row, it.handoff().torrent()), Reason.IGNORING, "");
        }
        if (history.has(HistoryRow.Type.IGNORED, it.handoff().origin().historyMark()) || history.failedSinceGrab()) {
            return it.safetyHold().map(NextStep::waitFor).orElseGet(() -> Blocklisting.next(it, history));
        }
        // A restart of the *arr hides the row too. It would come back, block the replacement, and could still import.
        return NextStep.waitFor(Reason.NOT_QUEUED);
    }
}
