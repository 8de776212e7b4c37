package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.LedgerDraft;

/** The guards of one pass. Some work something out once for all of its downloads. */
public final class Guards {
    public final Guard speedLimit = new SpeedLimitGuard();
    public final Guard outOfSight = new RemovedClientGuard();
    public final Guard wrongClient = new WrongClientGuard();
    public final Guard alternative = new AlternativeGuard();
    public final Guard sharing = new MultiArrGuard();
    public final LineGuard line;
    public final TrackerGuard tracker;
    public final LostDiskGuard lostDisk;
    public final VanishingGuard vanishing;
    public final CrossSeedGuard crossSeed;
    public final ReplacementLoopGuard replacementLoop;

    public Guards(LedgerDraft draft) {
        line = new LineGuard(draft);
        tracker = new TrackerGuard(draft.view);
        lostDisk = new LostDiskGuard();
        vanishing = new VanishingGuard(draft.view);
        crossSeed = new CrossSeedGuard(draft.view);
        replacementLoop = new ReplacementLoopGuard(draft.view);
    }

    /** Returns whether the user's side may be what keeps a torrent from downloading, by what is known without a request. */
    public boolean mayBeCutOff(LedgerDraft draft, Download download) {
        return download.listed
                .filter(listed -> line.check(listed.client()).isPresent()
                        || SpeedLimitGuard.starves(draft.view.policy, listed)
                        || (!download.isDownloading() && TrackerGuard.mayBeCutOff(listed, draft.watch(download))))
                .isPresent();
    }
}
