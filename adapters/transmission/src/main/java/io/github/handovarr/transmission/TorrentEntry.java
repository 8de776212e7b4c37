package io.github.handovarr.transmission;

import io.github.handovarr.http.AnnounceUrls;
import io.github.handovarr.http.Required;
import io.github.handovarr.http.TrackerMessages;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.transmission.TransmissionApi.Settings;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** An entry of {@code torrent-get}. The labels are required, since a torrent read without them would lose its protection. */
record TorrentEntry(
        @Required String hashString,
        @Required long addedDate,
        String name,
        @Required int status,
        int error,
        String errorString,
        @Required List<String> labels,
        @Required boolean isPrivate,
        @Required double metadataPercentComplete,
        @Required long totalSize,
        @Required long leftUntilDone,
        long haveValid,
        long haveUnchecked,
        OptionalLong downloadedEver,
        int queuePosition,
        @Required long rateDownload,
        long rateUpload,
        boolean downloadLimited,
        long downloadLimit,
        String downloadDir,
        double uploadRatio,
        long secondsSeeding,
        long doneDate,
        long activityDate,
        boolean isFinished,
        int seedRatioMode,
        double seedRatioLimit,
        int seedIdleMode,
        long seedIdleLimit,
        @Required List<Tracker> trackerStats) {
    static final List<String> FIELDS = Arrays.stream(TorrentEntry.class.getRecordComponents())
            .map(RecordComponent::getName)
            .toList();

    private static final int STOPPED = 0;
    private static final int QUEUED_TO_CHECK = 1;
    private static final int CHECKING = 2;
    private static final int QUEUED_TO_DOWNLOAD = 3;
    private static final int DOWNLOADING = 4;
    private static final int QUEUED_TO_SEED = 5;
    private static final int SEEDING = 6;

    /** The lower errors are a tracker's, and stop nothing. */
    private static final int LOCAL_ERROR = 3;

    private static final int GLOBAL_LIMIT = 0;
    private static final int OWN_LIMIT = 1;

    record Tracker(String announce, boolean lastAnnounceSucceeded, String lastAnnounceResult) {
        TrackerReply reply() {
            return lastAnnounceSucceeded
                    ? TrackerReply.of(TrackerReply.Kind.WORKS)
                    : TrackerMessages.ofFailure(lastAnnounceResult);
        }
    }

    Torrent torrent(Settings settings, AnnounceUrls urls) {
        List<AnnounceUrls.Tracker> trackers = trackerStats.stream()
                .map(tracker -> urls.of(tracker.announce()))
                .toList();
        String folder = downloadDir.replace('\\', '/').replaceFirst("/+$", "");
        return Torrent.builder()
                .id(TorrentId.of(hashString, Instant.ofEpochMilli(addedDate * 1000)))
                .name(name)
                .state(state(settings))
                .tags(labels)
                // An *arr gives each category a folder of that name.
                .category(folder.substring(folder.lastIndexOf('/') + 1))
                .trackerHosts(AnnounceUrls.hosts(trackers))
                .hasPasskey(trackers.stream().anyMatch(AnnounceUrls.Tracker::hasPasskey))
                .trackerReply(trackerReply(settings))
                .hasMetadata(hasMetadata())
                .privacy(!hasMetadata() ? Privacy.UNKNOWN : isPrivate ? Privacy.PRIVATE : Privacy.PUBLIC)
                .complete(complete())
                .checking(status == QUEUED_TO_CHECK || status == CHECKING)
                .size(totalSize)
                .bytesLeft(leftUntilDone)
                .completedBytes(haveValid + haveUnchecked)
                .hasEverDownloaded(downloadedEver.orElse(1) > 0)
                .waitsForSlot(status == QUEUED_TO_DOWNLOAD)
                .queuePosition(queuePosition)
                .downloadSpeed(rateDownload)
                .downloadLimit(downloadLimited ? settings.units().limit(downloadLimit) : 0)
                .uploadSpeed(rateUpload)
                // Transmission does not tell whether the data is in its incomplete folder. It looks in this one first,
                // so this is where the torrent can share another's files.
                .savePath(folder)
                .contentPath(hasMetadata() ? folder + "/" + name : "")
                .ratio(Math.max(0, uploadRatio))
                .ratioLimit(ratioLimit(settings))
                .seedingSeconds(secondsSeeding)
                .finishedSecond(Math.max(0, doneDate))
                .lastActiveSecond(Math.max(0, activityDate))
                .inactiveLimitSeconds(idleLimitSeconds(settings))
                .build();
    }

    /** Transmission does not say whether its DHT has any nodes. */
    private TrackerReply trackerReply(Settings settings) {
        return trackerStats.isEmpty() && settings.dhtEnabled() && !isPrivate
                ? TrackerReply.of(TrackerReply.Kind.DHT_EMPTY)
                : TrackerReply.best(trackerStats.stream().map(Tracker::reply));
    }

    private TorrentState state(Settings settings) {
        if (error == LOCAL_ERROR) {
            return errorString.toLowerCase(Locale.ROOT).matches("(?s).*no data (was )?found.*")
                    ? TorrentState.MISSING_FILES
                    : TorrentState.ERROR;
        }
        return switch (status) {
            case DOWNLOADING -> downloading(settings);
            case QUEUED_TO_SEED, SEEDING -> complete() ? TorrentState.SEEDING : TorrentState.OTHER;
            case STOPPED -> complete() ? TorrentState.STOPPED_SEEDING : TorrentState.OTHER;
            default -> TorrentState.OTHER;
        };
    }

    private TorrentState downloading(Settings settings) {
        if (hasMetadata() && rateDownload > 0) {
            return TorrentState.DOWNLOADING;
        }
        // A speed limit of zero is a way to pause, which says nothing about the release.
        if (settings.haltsDownloads() || (downloadLimited && downloadLimit == 0)) {
            return TorrentState.OTHER;
        }
        return hasMetadata() ? TorrentState.STALLED : TorrentState.FETCHING_METADATA;
    }

    private boolean hasMetadata() {
        return metadataPercentComplete >= 1 && totalSize > 0;
    }

    private boolean complete() {
        return hasMetadata() && leftUntilDone == 0;
    }

    private double ratioLimit(Settings settings) {
        if (seedRatioMode == GLOBAL_LIMIT) {
            return settings.seedRatioLimited() ? settings.seedRatioLimit() : -1;
        }
        return seedRatioMode == OWN_LIMIT ? seedRatioLimit : -1;
    }

    /** An *arr stores its seed time as this limit. A torrent that was stopped before it had seeded that long is not at it. */
    private long idleLimitSeconds(Settings settings) {
        boolean limited = seedIdleMode == GLOBAL_LIMIT ? settings.idleSeedingLimitEnabled() : seedIdleMode == OWN_LIMIT;
        long seconds = 60 * (seedIdleMode == GLOBAL_LIMIT ? settings.idleSeedingLimit() : seedIdleLimit);
        return limited && (isFinished || secondsSeeding >= seconds) ? seconds : -1;
    }
}
