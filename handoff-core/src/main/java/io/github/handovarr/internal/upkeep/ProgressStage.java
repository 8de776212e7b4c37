package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.RecentProgress;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.Progress;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The stage that notes how far each download has come, after the jobs have compared it with the last note. */
public final class ProgressStage {
    /** What counts as progressing, in bytes a second, for a download that is seen for the first time. */
    private static final long REAL_SPEED = 5_000;

    private ProgressStage() {}

    public static StageResult run(LedgerDraft draft, Guards guards) {
        StageResult.Builder changes = new StageResult.Builder();
        if (!draft.view.samples()) {
            return changes.build();
        }
        Set<DownloadId> sampled = new HashSet<>();
        for (Download download : draft.view.downloads()) {
            // A check counts up from zero, and what it finds again would pass for progress.
            if (download.locationHold.isEmpty()
                    && download.torrent.filter(Torrent::checking).isEmpty()
                    && (download.listed.isPresent() || download.isQueued())) {
                sampled.add(download.id);
                Watch watch = draft.watch(download);
                Optional<Progress> progress = progress(new DetailLookup(draft), download, guards);
                changes.addWatches(progress.equals(watch.progress()) ? watch : watch.withProgress(progress));
            }
        }
        // The ledger has one sampling time for all. A download that was skipped now would get a wrong speed from it.
        draft.watches.forEach((id, watch) -> watch.progress()
                .filter(old -> !sampled.contains(id))
                .ifPresent(old -> changes.addWatches(watch.withProgress(
                        new Progress(old.bytes(), false, old.progressing(), OptionalLong.empty(), old.stuckSince())))));
        return changes.build();
    }

    private static Optional<Progress> progress(DetailLookup lookup, Download download, Guards guards) {
        RecentProgress pace = RecentProgress.of(lookup.draft, download);
        Policy policy = pace.view().policy;
        // Judging has already asked for the details that overrides need, so this stage returns no needs.
        Optional<JobPolicy> slow = policy.job(Job.REMOVE_SLOW)
                .map(job -> lookup.settings(job, download).value().orElse(job));
        boolean measured = slow.isPresent()
                || policy.job(Job.REMOVE_STALLED).isPresent()
                || policy.job(Job.REMOVE_METADATA_MISSING).isPresent();
        if ((!measured && download.listed.isPresent()) || download.isComplete()) {
            return Optional.empty();
        }
        // The time until the line or the tracker is back says nothing of a download's speed.
        boolean cutOff = guards.mayBeCutOff(lookup.draft, download);
        // Of a download in a client that cannot be read, all that shows is whether it moves.
        boolean stuck = !cutOff
                && (download.listed.isEmpty() || download.isStalled() || download.isIn(TorrentState.FETCHING_METADATA));
        boolean running = slow.isPresent()
                && !download.isUsenet()
                && !cutOff
                && (download.isDownloading() || download.isStalled())
                && !pace.isThrottled(slow.get());
        boolean progressing = pace.last().isPresent()
                ? pace.hasProgressed()
                : download.torrent
                        .filter(torrent -> torrent.downloadSpeed() >= REAL_SPEED)
                        .isPresent();
        return Optional.of(new Progress(
                download.completedBytes(),
                running,
                progressing,
                running ? pace.speed() : OptionalLong.empty(),
                Optional.of(pace.stuckSince()).filter(since -> stuck)));
    }
}
