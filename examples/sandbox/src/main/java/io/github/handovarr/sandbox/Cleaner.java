package io.github.handovarr.sandbox;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Acts as qbit_manage does with the shipped configuration, through the HTTP API of either kind of qBittorrent. Like
 * qbit_manage, it tells private from public by tag alone.
 */
public final class Cleaner {
    private static final String GROUP_PREFIX = "~share_limit_";

    private final QbitDriver qbit;
    private String tag = "cleanup-ready";
    private Duration privateSeedingTime = Duration.ofDays(14);

    /** A cleaner that does nothing until it is {@link #run}. */
    public Cleaner(Qbit qbit) {
        this.qbit = qbit.driver();
    }

    /** Looks for this tag instead of {@code cleanup-ready}. */
    public Cleaner tag(String handoffTag) {
        tag = handoffTag;
        return this;
    }

    /** Keeps private torrents for this seeding time instead of 14 days. Zero deletes even unfinished ones. */
    public Cleaner privateSeedingTime(Duration time) {
        privateSeedingTime = time;
        return this;
    }

    /** Puts each tagged torrent in its group, deletes those that have reached the group's limit, and returns them. */
    public List<Torrent> run() {
        var deleted = new ArrayList<Torrent>();
        for (var torrent : qbit.torrents("tag", tag)) {
            boolean isPrivate = torrent.tags().contains(tag + "-private");
            var limit = isPrivate ? privateSeedingTime : Duration.ZERO;
            join(torrent, GROUP_PREFIX + (isPrivate ? "1.handoff-private" : "2.handoff-public"));
            if (torrent.seedingTime() >= limit.toSeconds()) {
                qbit.change("torrents/delete", "hashes", torrent.hash(), "deleteFiles", "true");
                deleted.add(torrent);
            } else {
                // Rounded up, since a limit of zero minutes would stop the torrent before it has earned its time.
                String minutes = Long.toString(limit.plusSeconds(59).toMinutes());
                qbit.change(
                        "torrents/setShareLimits",
                        "hashes",
                        torrent.hash(),
                        "ratioLimit",
                        "-1",
                        "seedingTimeLimit",
                        minutes,
                        "inactiveSeedingTimeLimit",
                        "-2");
            }
        }
        return deleted;
    }

    private void join(Torrent torrent, String group) {
        torrent.tags().stream()
                .filter(other -> other.contains(GROUP_PREFIX) && !other.equals(group))
                .forEach(other -> qbit.change("torrents/removeTags", "hashes", torrent.hash(), "tags", other));
        qbit.change("torrents/addTags", "hashes", torrent.hash(), "tags", group);
    }
}
