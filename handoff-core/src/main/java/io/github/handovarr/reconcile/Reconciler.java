package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.policy.Policy;
import java.util.List;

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

    /** Returns the next ledger, the steps to send once it is saved, and the decisions behind them. */
    public static Plan reconcile(Policy policy, Ledger ledger, Snapshot snapshot) {
        Ledger current = Recognition.apply(FutureTimes.clamp(ledger, snapshot.now()), snapshot);
        Pass pass = new Pass(policy, current, snapshot);
        Downloads downloads = pass.downloads();
        Line.observe(pass);
        // Open handoffs go first: they are the oldest claims on the cycle's actions.
        Lifecycle.advanceAll(pass);
        if (snapshot.full()) {
            Beginning.beginAll(pass, Judge.judgeAll(pass));
            Searches.run(pass);
            Line.sample(pass);
            Forgetting.apply(pass);
        }
        downloads.drafts().forEach(Draft::commit);
        return pass.plan(Vanishing.baselines(pass));
    }
}
