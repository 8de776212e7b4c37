package io.github.handovarr.check.qbitmanage;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How much seeding a group asks for, in a form in which two groups can be compared. Times are in minutes. It leaves out
 * {@code max_last_active} and qBittorrent's global limits, which say nothing of how long a torrent has seeded.
 *
 * @param time the seeding time that is enough at any ratio
 * @param ratioTime the seeding time that is enough at {@code ratio}; the same as {@code time} if the ratio is 0
 * @param seeds the number of seeds that the swarm must have as well
 * @param idle the time without activity that must have passed as well
 */
record Term(long time, double ratio, long ratioTime, long seeds, long idle) {
    private static final long NEVER = Long.MAX_VALUE;
    static final Term FOR_EVER = of(NEVER);

    static Term of(long time) {
        return new Term(time, 0, time, 0, 0);
    }

    static Term of(Limits limits) {
        long time = limits.maxRatio() == 0 ? 0 : limits.maxSeedingTime() < 0 ? NEVER : limits.maxSeedingTime();
        long ratioTime = limits.maxRatio() > 0 ? limits.minSeedingTime() : time;
        return new Term(time, Math.max(0, limits.maxRatio()), ratioTime, limits.minNumSeeds(), limits.minLastActive());
    }

    /** Returns the shortest term that ends no sooner than either. */
    Term and(Term other) {
        long both = Math.max(time, other.time);
        long atRatio = Math.max(ratioTime, other.ratioTime);
        return atRatio == NEVER
                ? FOR_EVER
                : new Term(
                        both,
                        atRatio == both ? 0 : Math.max(ratio, other.ratio),
                        atRatio,
                        Math.max(seeds, other.seeds),
                        Math.max(idle, other.idle));
    }

    /** Returns whether no torrent is done under this term before it is done under the other. */
    boolean covers(Term other) {
        boolean longEnough = time >= other.time
                && (ratioTime >= other.time || (ratio >= other.ratio && ratioTime >= other.ratioTime));
        return isEndless() || (longEnough && seeds >= other.seeds && idle >= other.idle);
    }

    boolean isEndless() {
        return ratioTime == NEVER;
    }

    /** Returns the limits that give a group this term. */
    Map<String, Object> keys() {
        Map<String, Object> keys = new LinkedHashMap<>();
        if (ratio > 0) {
            keys.put("max_ratio", ratio);
        }
        if (ratio > 0 && ratioTime > 0) {
            keys.put("min_seeding_time", Minutes.show(ratioTime));
        }
        if (time != NEVER) {
            keys.put("max_seeding_time", time == 0 ? (Object) 0L : Minutes.show(time));
        }
        if (seeds > 0) {
            keys.put("min_num_seeds", seeds);
        }
        if (idle > 0) {
            keys.put("min_last_active", Minutes.show(idle));
        }
        return keys;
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
