package io.github.handovarr.internal.job;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.bookkeeping.GrabCheck;
import io.github.handovarr.model.Reading;

/** {@code remove_orphans}. A valid download can lack a parent for a while, but some *arr then has its grab. */
final class OrphansRule {

    private OrphansRule() {}

    static Verdict judge(Facts facts) {
        Download download = facts.download();
        if (download.hasParent()) {
            return Verdict.CLEAR;
        }
        if (!download.isQueued() || !download.isWorthReading()) {
            return Verdict.NO_EVIDENCE;
        }
        Reading<GrabCheck> origin = facts.origin();
        return origin.value()
                .map(check -> check.grabbed() ? Verdict.CLEAR : Verdict.match("no *arr knows what it is for"))
                .orElseGet(() -> Verdict.unread("history", origin));
    }
}
