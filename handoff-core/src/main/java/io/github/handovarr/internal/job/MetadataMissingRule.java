package io.github.handovarr.internal.job;

import io.github.handovarr.job.DownloadFacts;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;

/** {@code remove_metadata_missing}. */
final class MetadataMissingRule {
    private static final String TEXT = "qBittorrent is downloading metadata";
    private static final Verdict MATCH = Verdict.match("no metadata");

    private MetadataMissingRule() {}

    static Verdict judge(DownloadFacts download) {
        if (download.torrent().isPresent()) {
            Torrent torrent = download.torrent().get();
            if (torrent.hasMetadata()) {
                return Verdict.CLEAR;
            }
            return torrent.state() == TorrentState.FETCHING_METADATA ? MATCH : Verdict.NO_EVIDENCE;
        }
        if (download.anyRow(row -> row.errorMessage().equals(TEXT))) {
            return MATCH;
        }
        if (download.anyRow(row -> row.size() > 0)) {
            return Verdict.CLEAR;
        }
        boolean sizeless = download.settings().detectViaMissingSize()
                && !download.isUsenet()
                && download.anyRow(row -> row.status() == QueueRow.Status.QUEUED);
        return sizeless ? MATCH : Verdict.NO_EVIDENCE;
    }
}
