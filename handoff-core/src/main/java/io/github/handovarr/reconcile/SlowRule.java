package io.github.handovarr.reconcile;

import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.util.OptionalLong;

/** {@code remove_slow}, measured over the time that really passed since the last cycle. */
final class SlowRule implements Rule {
    private static final int KILO = 1000;

    /** A download that will finish within this time is done sooner than its replacement would be. */
    private static final Duration NEARLY_DONE = Duration.ofHours(1);

    static double minBytesPerSecond(JobPolicy job) {
        return job.minSpeed() * KILO;
    }

    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        if (download.isComplete()) {
            return Verdict.CLEAR;
        }
        double min = minBytesPerSecond(job);
        boolean fastNow = download.torrent()
                .filter(torrent -> (double) torrent.downloadSpeed() >= min)
                .isPresent();
        // Between cycles there is no new average, and a tagged torrent cannot wait for one.
        if (!pass.samples() && download.draft().isPresent() && fastNow && Line.hasProgressed(download)) {
            return Verdict.CLEAR;
        }
        OptionalLong speed = Line.speed(pass, download);
        if (speed.isEmpty()) {
            return Verdict.NO_EVIDENCE;
        }
        long left = download.bytesLeft();
        if ((double) speed.getAsLong() >= min || (left > 0 && left <= speed.getAsLong() * NEARLY_DONE.toSeconds())) {
            return Verdict.CLEAR;
        }
        // After a long gap the average says little: the machine may have slept, or its clock jumped.
        if (fastNow
                && pass.before
                        .sampledAt()
                        .filter(at -> pass.hasPassed(pass.policy.timer().multipliedBy(2), at))
                        .isPresent()) {
            return Verdict.NO_EVIDENCE;
        }
        // No other job sees a handoff, so one that has since stalled would never get its early follow-up.
        boolean stalledSince = download.isStalled()
                && download.draft()
                        .filter(draft -> draft.get().tagged() || draft.get().besideCrossSeed())
                        .isPresent();
        return (download.isDownloading() || stalledSince) && !Line.isThrottled(download, min)
                ? Verdict.match("slow, at " + speed.getAsLong() / KILO + " kB/s")
                : Verdict.NO_EVIDENCE;
    }
}
