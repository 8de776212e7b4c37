package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Records;

/** The guards of one pass. Some work something out once for all of its downloads. */
public final class Guards {
    public final Guard speedLimit = new SpeedLimitGuard();
    public final Guard outOfSight = new OutOfSightGuard();
    public final Guard onlyCopy = new OnlyCopyGuard();
    public final Guard alternative = new AlternativeGuard();
    public final Guard sharing = new SharingGuard();
    public final LineGuard line;
    public final TrackerGuard tracker;
    public final LostDiskGuard lostDisk;
    public final VanishingGuard vanishing;
    public final CrossSeedGuard crossSeed;
    public final ReplacementLoopGuard replacementLoop;

    public Guards(Records records) {
        line = new LineGuard(records);
        tracker = new TrackerGuard(records.view);
        lostDisk = new LostDiskGuard();
        vanishing = new VanishingGuard(records.view);
        crossSeed = new CrossSeedGuard(records.view);
        replacementLoop = new ReplacementLoopGuard(records.view);
    }

    /** Returns whether the user's side may be what keeps a torrent from downloading, by what is known without a request. */
    public boolean mayBeCutOff(Records records, Download download) {
        return download.listed
                .filter(listed -> line.check(listed.client()).isPresent()
                        || SpeedLimitGuard.starves(records.view.policy, listed)
                        || (!download.isDownloading() && TrackerGuard.mayBeCutOff(listed, records.watch(download))))
                .isPresent();
    }
}
