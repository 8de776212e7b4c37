package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Acts as qbit_manage does, through the HTTP API of either kind of qBittorrent. By default it has the shipped
 * configuration: a torrent tagged as public goes at once, any other tagged one waits for its seeding time, and one
 * tagged {@code Keep} stays.
 */
public final class Cleaner {
    private final QbitDriver qbit;
    private String tag = "cleanup-ready";
    private Duration privateSeedingTime = Duration.ofDays(14);
    private Optional<CleanerRules> given = Optional.empty();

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

    /** Follows these rules instead of the shipped ones. */
    public Cleaner rules(CleanerRules rules) {
        given = Optional.of(rules);
        return this;
    }

    /** Deletes the torrents that have reached their group's limit, and returns them. The others join their group. */
    public List<Torrent> run() {
        CleanerRules rules = given.orElseGet(() -> CleanerRules.shipped(tag, privateSeedingTime));
        var deleted = new ArrayList<Torrent>();
        // The shipped groups take only tagged torrents, and a benchmark has thousands of others.
        for (JsonNode listed : given.isPresent() ? qbit.listing() : qbit.listing("tag", tag)) {
            var torrent = Torrent.of(listed);
            if (rules.deletes(listed)) {
                qbit.change("torrents/delete", "hashes", torrent.hash(), "deleteFiles", "true");
                deleted.add(torrent);
            } else {
                rules.groupOf(listed).ifPresent(group -> join(torrent, group, rules.tagPrefix()));
            }
        }
        return deleted;
    }

    private void join(Torrent torrent, CleanerRules.Group group, String prefix) {
        torrent.tags().stream()
                .filter(other -> other.contains(prefix) && !other.equals(group.tag(prefix)))
                .forEach(other -> qbit.change("torrents/removeTags", "hashes", torrent.hash(), "tags", other));
        qbit.change("torrents/addTags", "hashes", torrent.hash(), "tags", group.tag(prefix));
        // Below the minimum, qbit_manage lifts the limits so that qBittorrent does not stop the torrent at its ratio.
        boolean lifted = torrent.ratio() >= group.ratio() && torrent.seedingTime() < group.seconds("min_seeding_time");
        // Rounded up, since a limit of zero minutes would stop the torrent before it has earned its time.
        long minutes = Math.floorDiv(group.seconds("max_seeding_time") + 59, 60);
        qbit.change(
                "torrents/setShareLimits",
                "hashes",
                torrent.hash(),
                "ratioLimit",
                Double.toString(lifted ? -1 : group.ratio()),
                "seedingTimeLimit",
                Long.toString(lifted ? -1 : minutes),
                "inactiveSeedingTimeLimit",
                lifted ? "-1" : "-2",
                "shareLimitAction",
                "Default");
    }
}
