package io.github.handovarr.deluge;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.github.handovarr.http.AnnounceUrls;
import io.github.handovarr.http.Required;
import io.github.handovarr.http.TrackerMessages;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.TrackerReply;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;

/** A value of {@code core.get_torrents_status}. Without the Label plugin it has no label. */
@JsonNaming(SnakeCaseStrategy.class)
record TorrentEntry(
        @Required String hash,
        @Required long timeAdded,
        String name,
        @Required String state,
        String message,
        String label,
        @Required @JsonProperty("private") boolean isPrivate,
        @Required int numFiles,
        @JsonProperty("is_finished") boolean finished,
        long totalSize,
        long totalWanted,
        long totalRemaining,
        long totalDone,
        OptionalLong allTimeDownload,
        int queue,
        @Required long downloadPayloadRate,
        long uploadPayloadRate,
        double maxDownloadSpeed,
        @Required String downloadLocation,
        double ratio,
        long seedingTime,
        long finishedTime,
        long completedTime,
        boolean stopAtRatio,
        double stopRatio,
        @Required List<Tracker> trackers,
        String trackerStatus) {
    static final List<String> KEYS = List.of(("hash time_added name state message label private num_files is_finished"
                    + " total_size total_wanted total_remaining total_done download_payload_rate upload_payload_rate"
                    + " max_download_speed download_location ratio seeding_time stop_at_ratio stop_ratio trackers"
                    + " tracker_status finished_time completed_time all_time_download queue")
            .split(" ", -1));

    private static final String TRACKER_ERROR = "Error: ";

    record Tracker(String url) {}

    /** Takes a limit in KiB a second, which is below zero for none. */
    static long bytesPerSecond(double limit) {
        return Math.max(0, Math.round(limit * 1024));
    }

    Torrent torrent(AnnounceUrls urls) {
        List<AnnounceUrls.Tracker> known =
                trackers.stream().map(tracker -> urls.of(tracker.url())).toList();
        String folder = downloadLocation.replace('\\', '/').replaceFirst("/+$", "");
        return Torrent.builder()
                .id(TorrentId.of(hash, Instant.ofEpochMilli(timeAdded * 1000)))
                .name(name)
                .state(torrentState())
                .category(label)
                .trackerHosts(AnnounceUrls.hosts(known))
                .hasPasskey(known.stream().anyMatch(AnnounceUrls.Tracker::hasPasskey))
                .trackerReply(trackerReply())
                .hasMetadata(hasMetadata())
                .privacy(!hasMetadata() ? Privacy.UNKNOWN : isPrivate ? Privacy.PRIVATE : Privacy.PUBLIC)
                .complete(complete())
                .checking(state.equals("Checking"))
                .size(totalSize)
                .bytesLeft(Math.max(0, totalRemaining))
                .completedBytes(totalDone)
                .hasEverDownloaded(allTimeDownload.orElse(1) > 0)
                .waitsForSlot(state.equals("Queued") && !complete())
                .queuePosition(queue)
                .downloadSpeed(downloadPayloadRate)
                .downloadLimit(bytesPerSecond(maxDownloadSpeed))
                .uploadSpeed(uploadPayloadRate)
                .savePath(folder)
                .contentPath(hasMetadata() ? folder + "/" + name : "")
                .ratio(Math.max(0, ratio))
                .ratioLimit(stopAtRatio ? stopRatio : -1)
                // With a deselected file, a torrent counts as finished and never as seeding.
                .seedingSeconds(Math.max(seedingTime, finishedTime))
                .finishedSecond(Math.max(0, completedTime))
                .build();
    }

    private TorrentState torrentState() {
        return switch (state) {
            case "Error" ->
                message.startsWith("Missing or invalid torrent data") ? TorrentState.MISSING_FILES : TorrentState.ERROR;
            case "Downloading" -> downloading();
            case "Seeding", "Queued" -> complete() ? TorrentState.SEEDING : TorrentState.OTHER;
            case "Paused" -> complete() ? TorrentState.STOPPED_SEEDING : TorrentState.OTHER;
            default -> TorrentState.OTHER;
        };
    }

    private TorrentState downloading() {
        if (hasMetadata()) {
            return downloadPayloadRate > 0 ? TorrentState.DOWNLOADING : TorrentState.STALLED;
        }
        // A size without files is that of a hybrid magnet which Deluge has lost track of. Its figures are stale.
        return totalWanted > 0 ? TorrentState.OTHER : TorrentState.FETCHING_METADATA;
    }

    private boolean hasMetadata() {
        return numFiles > 0;
    }

    /** The progress is of no use here: it is 100 for every torrent with an error. */
    private boolean complete() {
        return hasMetadata() && (finished || state.equals("Seeding"));
    }

    private TrackerReply trackerReply() {
        return trackerStatus.startsWith(TRACKER_ERROR)
                ? TrackerMessages.ofFailure(trackerStatus.substring(TRACKER_ERROR.length()))
                : TrackerReply.of(
                        trackerStatus.equals("Announce OK") ? TrackerReply.Kind.WORKS : TrackerReply.Kind.SILENT);
    }
}
