package io.github.handovarr.check.qbitmanage;

/**
 * How much seeding a group asks for, in a form in which two groups can be compared. Times are in minutes. It leaves out
 * {@code max_last_active} and qBittorrent's global limits, which say nothing of how long a torrent has seeded.
 *
 * @param time the seeding time that is enough at any ratio
 * @param ratioTime the seeding time that is enough at {@code ratio}; the same as {@code time} if the ratio is 0
 * @param seeds the number of seeds that the swarm must have as well
 * @param idle the time without activity that must have passed as well
 */
record SeedingTerm(long time, double ratio, long ratioTime, long seeds, long idle) {
    private static final long NEVER = Long.MAX_VALUE;
    static final SeedingTerm FOR_EVER = of(NEVER);

    static SeedingTerm of(long time) {
        return new SeedingTerm(time, 0, time, 0, 0);
    }

    static SeedingTerm of(GroupLimits limits) {
        long time = limits.maxRatio() == 0 ? 0 : limits.maxSeedingTime() < 0 ? NEVER : limits.maxSeedingTime();
        long ratioTime = limits.maxRatio() > 0 ? limits.minSeedingTime() : time;
        return new SeedingTerm(
                time, Math.max(0, limits.maxRatio()), ratioTime, limits.minNumSeeds(), limits.minLastActive());
    }

    /** Returns whether no torrent is done under this term before it is done under the other. */
    boolean covers(SeedingTerm other) {
        boolean longEnough = time >= other.time
                && (ratioTime >= other.time || (ratio >= other.ratio && ratioTime >= other.ratioTime));
        return isEndless() || (longEnough && seeds >= other.seeds && idle >= other.idle);
    }

    boolean isEndless() {
        return ratioTime == NEVER;
    }

    /** Returns for how long it keeps a torrent, in words. */
    String text() {
        if (isEndless()) {
            return "for ever";
        }
        String atRatio = "ratio " + ratio + (ratioTime > 0 ? " with " + Minutes.show(ratioTime) + " of seeding" : "");
        String seeded = Minutes.show(time) + " of seeding";
        return "until " + (ratio == 0 ? seeded : time == NEVER ? atRatio : atRatio + ", or " + seeded)
                + (seeds > 0 ? ", and while it has fewer than " + seeds + " seeds" : "")
                + (idle > 0 ? ", and until it has been idle for " + Minutes.show(idle) : "");
    }
}
