package io.github.handovarr.internal.job;

import io.github.handovarr.job.DownloadFacts;
import io.github.handovarr.job.Verdict;

/** {@code remove_unmonitored}. One monitored item keeps a whole season pack. */
final class UnmonitoredRule {

    private UnmonitoredRule() {}

    static Verdict judge(DownloadFacts download) {
        // A finished download costs nothing more to import, and the *arr may be waiting for a disk to do so.
        if (download.isComplete() || download.anyRow(row -> row.monitored().orElse(false))) {
            return Verdict.CLEAR;
        }
        boolean unknown = download.rows().isEmpty()
                || download.anyRow(
                        row -> row.itemId().isEmpty() || row.monitored().isEmpty());
        return unknown ? Verdict.NO_EVIDENCE : Verdict.match("no item is monitored");
    }
}
