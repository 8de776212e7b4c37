package io.github.handovarr.reconcile;

import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.JobPolicy;

/** {@code remove_metadata_missing}. */
final class MetadataMissingRule implements Rule {
    private static final String TEXT = "qBittorrent is downloading metadata";
    private static final Verdict MATCH = Verdict.match("no metadata");

    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        if (download.torrent().isPresent()) {
            if (download.torrent().get().hasMetadata()) {
                return Verdict.CLEAR;
            }
            return download.isIn(TorrentState.FETCHING_METADATA) ? MATCH : Verdict.NO_EVIDENCE;
        }
        if (download.anyRow(row -> row.errorMessage().equals(TEXT))) {
            return MATCH;
        }
        if (download.anyRow(row -> row.size() > 0)) {
            return Verdict.CLEAR;
        }
        boolean sizeless = job.detectViaMissingSize()
                && !download.usenet()
                && download.anyRow(row -> row.status() == QueueRow.Status.QUEUED);
        return sizeless ? MATCH : Verdict.NO_EVIDENCE;
    }
}
