package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.GrabCheck;
import io.github.handovarr.model.Reading;
import io.github.handovarr.policy.JobPolicy;

/** {@code remove_orphans}. A valid download can lack a parent for a while, but some *arr then has its grab. */
final class OrphansRule implements Rule {
    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        return judge(pass, download, false);
    }

    @Override
    public Verdict confirm(Pass pass, Download download, JobPolicy job) {
        return judge(pass, download, true);
    }

    private static Verdict judge(Pass pass, Download download, boolean fresh) {
        if (download.parentId().isPresent()) {
            return Verdict.CLEAR;
        }
        if (download.rows().isEmpty() || !download.isWorthReading()) {
            return Verdict.NO_EVIDENCE;
        }
        Reading<GrabCheck> origin = Origins.read(pass, download, fresh);
        return origin.value()
                .map(check -> check.grabbed() ? Verdict.CLEAR : Verdict.match("no *arr knows what it is for"))
                .orElseGet(() -> Verdict.held(Hold.unread("history", origin)));
    }
}
