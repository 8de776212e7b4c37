package io.github.handovarr.reconcile;

import io.github.handovarr.model.QueueRow;
import io.github.handovarr.policy.JobPolicy;

/** {@code remove_failed_downloads}. */
final class FailedDownloadsRule implements Rule {
    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        if (download.rows().isEmpty()) {
            return Verdict.NO_EVIDENCE;
        }
        return download.anyRow(row -> row.status() == QueueRow.Status.FAILED)
                ? Verdict.match("the download failed")
                : Verdict.CLEAR;
    }
}
