package io.github.handovarr.reconcile;

import io.github.handovarr.policy.JobPolicy;

/** {@code remove_stalled}. A trickle does not clear it, so alternating with a stall cannot go on for ever. */
final class StalledRule implements Rule {
    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        if (download.isComplete() || Line.hasProgressed(download)) {
            return Verdict.CLEAR;
        }
        return download.isStalled() ? Verdict.match("stalled") : Verdict.NO_EVIDENCE;
    }
}
