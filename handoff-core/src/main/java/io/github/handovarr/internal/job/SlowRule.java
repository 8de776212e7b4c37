package io.github.handovarr.internal.job;

import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.RecentProgress;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;

/** {@code remove_slow}, measured over the time that really passed since the last cycle. */
final class SlowRule {
    /** A download that will finish within this time is done sooner than its replacement would be. */
    private static final Duration NEARLY_DONE = Duration.ofHours(1);

    private SlowRule() {}

    static Verdict judge(Facts facts) {
        if (facts.isComplete()) {
            return Verdict.CLEAR;
        }
        View view = facts.view();
        RecentProgress pace = facts.pace();
        JobPolicy job = facts.settings();
        long left = facts.download().bytesLeft();
        boolean fastNow = facts.torrent()
                .filter(torrent -> job.isFastEnough(torrent.downloadSpeed(), left))
                .isPresent();
        // Between cycles there is no new average, and a tagged torrent cannot wait for one.
        if (!view.samples() && facts.handoff().isPresent() && fastNow && pace.hasProgressed()) {
            return Verdict.CLEAR;
        }
        if (pace.speed().isEmpty()) {
            return Verdict.NO_EVIDENCE;
        }
        long speed = pace.speed().getAsLong();
        Duration soon =
                job.maxEta().filter(most -> most.compareTo(NEARLY_DONE) < 0).orElse(NEARLY_DONE);
        if (job.isFastEnough(speed, left) || (left > 0 && left <= speed * soon.toSeconds())) {
            return Verdict.CLEAR;
        }
        // After a long gap the average says little: the machine may have slept, or its clock jumped.
        if (fastNow && view.hasPassed(view.policy.timer().multipliedBy(2), view.ledger.sampledAt())) {
            return Verdict.NO_EVIDENCE;
        }
        // remove_stalled does not see a download that is handed off. So this job goes on matching one that stalls then,
        // or it would never get its early follow-up.
        boolean stalledSince = facts.isStalled()
                && facts.handoff()
                        .filter(handoff -> handoff.tagged() || handoff.besideCrossSeed())
                        .isPresent();
        return (facts.isDownloading() || stalledSince) && !pace.isThrottled(job)
                ? Verdict.match("slow, at " + speed / 1000 + " kB/s"
                        + ((double) speed < job.minBytesPerSecond() ? "" : ", which would take longer than max_eta"))
                : Verdict.NO_EVIDENCE;
    }
}
