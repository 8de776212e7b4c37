package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Records;

/** The guards that work something out once for a whole pass. The others need no instance. */
public final class Guards {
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
}
