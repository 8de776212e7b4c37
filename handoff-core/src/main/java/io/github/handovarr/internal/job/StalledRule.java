package io.github.handovarr.internal.job;

import io.github.handovarr.job.DownloadFacts;
import io.github.handovarr.job.Verdict;

/** {@code remove_stalled}. A trickle does not clear it, so alternating with a stall cannot go on for ever. */
final class StalledRule {

    private StalledRule() {}

    static Verdict judge(DownloadFacts download) {
        if (download.isComplete() || download.hasProgressed()) {
            return Verdict.CLEAR;
        }
        return download.isStalled() ? Verdict.match("stalled") : Verdict.NO_EVIDENCE;
    }
}
