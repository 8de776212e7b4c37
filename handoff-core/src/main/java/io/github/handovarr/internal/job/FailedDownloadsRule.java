package io.github.handovarr.internal.job;

import io.github.handovarr.job.DownloadFacts;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.model.QueueRow;

/** {@code remove_failed_downloads}. */
final class FailedDownloadsRule {

    private FailedDownloadsRule() {}

    static Verdict judge(DownloadFacts download) {
        if (download.rows().isEmpty()) {
            return Verdict.NO_EVIDENCE;
        }
        return download.anyRow(row -> row.status() == QueueRow.Status.FAILED)
                ? Verdict.match("the download failed")
                : Verdict.CLEAR;
    }
}
