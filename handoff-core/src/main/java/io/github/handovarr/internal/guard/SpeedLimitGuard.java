package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.RecentProgress;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Policy;
import java.util.Optional;

/** Keeps a download from being blamed while a speed limit leaves it too little to make real progress in a cycle. */
final class SpeedLimitGuard extends Guard {
    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        return facts.download()
                .listed
                .filter(listed -> starves(facts.view().policy, listed))
                .map(listed -> new Hold(Reason.THROTTLED, listed.service().label()));
    }

    static boolean starves(Policy policy, Listed listed) {
        double least =
                RecentProgress.REAL_PROGRESS * 1000.0 / (double) policy.timer().toMillis();
        long shared = listed.client().transfer.downloadLimit();
        long own = listed.torrent().downloadLimit();
        return (shared > 0 && (double) shared < least * listed.client().active) || (own > 0 && (double) own < least);
    }
}
