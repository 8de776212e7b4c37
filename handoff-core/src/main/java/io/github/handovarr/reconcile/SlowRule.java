package io.github.handovarr.reconcile;

import io.github.handovarr.policy.JobPolicy;
import java.util.OptionalLong;

/** {@code remove_slow}, measured over the time that really passed since the last cycle. */
final class SlowRule implements Rule {
    private static final int KILO = 1000;

    static double minBytesPerSecond(JobPolicy job) {
        return job.minSpeed() * KILO;
    }

    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        if (download.isComplete()) {
            return Verdict.CLEAR;
        }
        OptionalLong speed = Line.speed(pass, download);
        if (speed.isEmpty()) {
            return Verdict.NO_EVIDENCE;
        }
        double min = minBytesPerSecond(job);
        if ((double) speed.getAsLong() >= min) {
            return Verdict.CLEAR;
        }
        // No other job sees a handoff, so one that has since stalled would never get its early follow-up.
        boolean stalledSince = download.isStalled()
                && download.draft().filter(draft -> draft.get().tagged()).isPresent();
        return (download.isDownloading() || stalledSince) && !Line.isThrottled(download, min)
                ? Verdict.match("slow, at " + speed.getAsLong() / KILO + " kB/s")
                : Verdict.NO_EVIDENCE;
    }
}
