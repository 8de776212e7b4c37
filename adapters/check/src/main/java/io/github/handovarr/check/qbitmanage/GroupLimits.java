package io.github.handovarr.check.qbitmanage;

import java.util.ArrayList;
import java.util.List;

/**
 * When a group is done with a torrent: once no minimum holds it back, and any one maximum is reached. Times are in
 * minutes. A maximum of -1 is none, and one of -2 is qBittorrent's global limit.
 */
record GroupLimits(
        double maxRatio,
        long maxSeedingTime,
        long maxLastActive,
        long minSeedingTime,
        long minLastActive,
        long minNumSeeds) {
    static final int NONE = -1;
    static final int GLOBAL = -2;
    static final GroupLimits NO_LIMITS = new GroupLimits(NONE, NONE, NONE, 0, 0, 0);
    static final List<String> KEYS = List.of(
            "max_ratio",
            "max_seeding_time",
            "max_last_active",
            "min_seeding_time",
            "min_last_active",
            "last_active",
            "min_num_seeds");

    static GroupLimits read(ConfigValue group) {
        long formerName = group.at("last_active").minutes(0, 0);
        long maxLastActive = group.at("max_last_active").minutes(NONE, NONE);
        return new GroupLimits(
                group.at("max_ratio").number(NONE, GLOBAL),
                group.at("max_seeding_time").minutes(NONE, GLOBAL),
                // qbit_manage takes only -1 as no limit. Any other negative time is reached at once, like 0.
                maxLastActive < NONE ? 0 : maxLastActive,
                group.at("min_seeding_time").minutes(0, 0),
                formerName != 0 ? formerName : group.at("min_last_active").minutes(0, 0),
                group.at("min_num_seeds").count());
    }

    /** Reports to the group's section the combinations that qbit_manage refuses. */
    void refuseContradictions(ConfigValue group) {
        ConfigValue minimum = group.at("min_seeding_time");
        if (minSeedingTime > 0 && maxRatio <= 0) {
            minimum.refuse("is set without a max_ratio above 0", "write max_seeding_time in its place");
        }
        if (minSeedingTime > 0 && maxSeedingTime != NONE && minSeedingTime > maxSeedingTime) {
            minimum.refuse("is more than max_seeding_time", "raise max_seeding_time to it");
        }
        if (maxSeedingTime > Minutes.YEAR) {
            group.at("max_seeding_time").refuse("is more than a year", "write 365d or less");
        }
    }

    /** Returns the limits that are left when qBittorrent enforces them, which knows nothing of max_last_active. */
    GroupLimits inQbittorrent() {
        return new GroupLimits(maxRatio, maxSeedingTime, NONE, minSeedingTime, minLastActive, minNumSeeds);
    }

    boolean hasMaximum() {
        return maxRatio >= 0 || maxSeedingTime >= 0 || maxLastActive >= 0;
    }

    boolean usesGlobalLimit() {
        return maxRatio == GLOBAL || maxSeedingTime == GLOBAL;
    }

    boolean reachedAtOnce() {
        return maxLastActive == 0 || (minSeedingTime <= 0 && (maxRatio == 0 || maxSeedingTime == 0));
    }

    /** Returns whether a torrent that never seeds or uploads reaches a maximum. */
    boolean reachedUnfinished() {
        return reachedAtOnce() || maxLastActive >= 0;
    }

    /** Returns when a maximum is reached, in words. */
    String when(boolean finished) {
        if (reachedAtOnce()) {
            return "on the next run";
        }
        List<String> routes = new ArrayList<>();
        if (finished && maxSeedingTime >= 0) {
            routes.add("after " + Minutes.show(maxSeedingTime) + " of seeding");
        }
        if (finished && maxRatio >= 0) {
            routes.add("at ratio " + maxRatio
                    + (minSeedingTime > 0 ? " once it has seeded for " + Minutes.show(minSeedingTime) : ""));
        }
        if (maxLastActive >= 0) {
            routes.add("after " + Minutes.show(maxLastActive) + " without activity");
        }
        return String.join(", or ", routes);
    }

    /** Returns each way in which a private torrent could go before it has seeded, and names the key. */
    List<String> earlyRoutes(boolean finished) {
        List<String> routes = new ArrayList<>();
        if (maxLastActive >= 0) {
            routes.add("max_last_active ignores seeding time, even min_seeding_time");
        }
        if (minSeedingTime <= 0 && maxRatio >= 0) {
            routes.add("max_ratio is " + maxRatio + " with no min_seeding_time");
        }
        if (minSeedingTime <= 0 && maxRatio == GLOBAL) {
            routes.add("max_ratio is -2, qBittorrent's global limit, which this file does not show");
        }
        if (maxSeedingTime == GLOBAL) {
            routes.add("max_seeding_time is -2, qBittorrent's global limit, which this file does not show");
        }
        if (maxSeedingTime == 0) {
            routes.add("max_seeding_time is 0 minutes");
        }
        // No tracker's rule is known here. Less than a day is nearly always a slip, such as 14 for 14d.
        if (finished && maxSeedingTime > 0 && maxSeedingTime < Minutes.DAY) {
            routes.add("max_seeding_time is only " + Minutes.show(maxSeedingTime));
        }
        if (finished && minSeedingTime > 0 && minSeedingTime < Minutes.DAY) {
            routes.add("min_seeding_time is only " + Minutes.show(minSeedingTime));
        }
        return routes;
    }
}
