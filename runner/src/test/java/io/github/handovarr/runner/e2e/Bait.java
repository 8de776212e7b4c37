package io.github.handovarr.runner.e2e;

import io.github.handovarr.policy.Job;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import java.util.stream.Stream;

/** For each job that removes, a public torrent that it flags. */
final class Bait {
    private Bait() {}

    static Stream<Job> removalJobs() {
        return Job.configurable().stream().filter(job -> !job.isSearch());
    }

    /** A release with a size of its own, since a complete torrent of the same size counts as a cross-seed. */
    static Release release(String title) {
        return Release.of(title).size((1L << 30) + 1 + (title.hashCode() & 0xfffff));
    }

    static Download of(Job job, SandboxArr arr, Qbit qbit) {
        var release = release("Bait." + job.key());
        return switch (job) {
            case REMOVE_BAD_FILES -> arr.grab(release.files("Show.mkv.lnk"));
            case REMOVE_FAILED_IMPORTS -> arr.grab(release).failImport("Not an upgrade for existing episode file(s)");
            // No state of qBittorrent gives this status by itself.
            case REMOVE_FAILED_DOWNLOADS ->
                arr.grab(release.state("error")).editRows(row -> row.put("status", "failed"));
            case REMOVE_METADATA_MISSING -> arr.grab(release.magnet());
            case REMOVE_MISSING_FILES -> arr.grab(release.missingFiles());
            case REMOVE_ORPHANS -> arr.addUnknown(release.state("pausedDL"));
            case REMOVE_SLOW -> arr.grab(release.state("downloading"));
            case REMOVE_STALLED -> arr.grab(release);
            case REMOVE_UNMONITORED -> {
                Download download = arr.grab(release.state("pausedDL"));
                download.item().monitored(false);
                yield download;
            }
            case REMOVE_DONE_SEEDING -> {
                Download download = arr.grab(release).importFiles();
                download.torrent().shareLimits(1, -1).ratio(2).state("pausedUP");
                qbit.addTags(download.hash(), "Obsolete");
                yield download;
            }
            case SEARCH_MISSING, SEARCH_UNMET_CUTOFF, MANUAL, CUSTOM ->
                throw new IllegalArgumentException(job + " flags no download");
        };
    }
}
