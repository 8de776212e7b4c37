package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import java.util.List;
import java.util.Optional;

/** Decides. The same inputs, in any order, give the same plan, and a settled world gives no step. */
public final class Reconciler {
    private Reconciler() {}

    /**
     * Returns the details that the snapshot lacks. An answer can raise further needs, so ask again after fetching.
     * {@link Plan#needs()} is the same list, for a caller that wants to reconcile only once when there are none.
     */
    public static List<Need<?>> needs(Policy policy, Ledger ledger, Snapshot snapshot) {
        return reconcile(policy, ledger, snapshot).needs();
    }

    /** Returns whether a torrent that was handed off as stalled or slow has picked up, so that a pass would withdraw it. */
    public static boolean picksUp(Policy policy, Ledger ledger, Handoff handoff, Torrent torrent) {
        boolean progressed = Optional.ofNullable(ledger.watches().get(handoff.download()))
                .flatMap(Watch::progress)
                .filter(last -> torrent.completedBytes() - last.bytes() >= Line.REAL_PROGRESS)
                .isPresent();
        boolean fastEnough = handoff.job() == Job.REMOVE_STALLED
                || policy.job(handoff.job())
                        .filter(job -> job.job() == Job.REMOVE_SLOW
                                && (double) torrent.downloadSpeed() >= SlowRule.minBytesPerSecond(job))
                        .isPresent();
        return handoff.state().isOpen() && progressed && fastEnough;
    }

    /** Returns the next ledger, the steps to send once it is saved, and the decisions behind them. */
    public static Plan reconcile(Policy policy, Ledger ledger, Snapshot snapshot) {
        Ledger current = Recognition.apply(ClockJumps.follow(ledger, snapshot.now(), policy.timer()), snapshot);
        Pass pass = new Pass(policy, current, snapshot);
        Downloads downloads = pass.downloads();
        for (Download download : downloads.all()) {
            FileLists.note(pass, download);
            if (!download.rows().isEmpty()) {
                Origins.note(pass, download);
            }
        }
        Line.observe(pass);
        // Open handoffs go first: they are the oldest claims on the cycle's actions.
        Lifecycle.advanceAll(pass);
        if (snapshot.full()) {
            Adoption.takeOffStrayTags(pass);
            Beginning.beginAll(pass, Judge.judgeAll(pass));
            Stuck.noteAll(pass);
            Searches.run(pass);
            Line.sample(pass);
            Forgetting.apply(pass);
        }
        downloads.drafts().forEach(Draft::commit);
        return pass.plan(Vanishing.baselines(pass));
    }
}
