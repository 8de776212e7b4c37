package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.bookkeeping.Progress;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/** How a download has come on since the last cycle noted its progress. */
public record RecentProgress(View view, Download download, Optional<Progress> last) {
    /** Less than this between two cycles is a trickle. */
    public static final long REAL_PROGRESS = 1024 * 1024;

    private static final double FULL_LINE = 0.8;

    public static RecentProgress of(LedgerDraft draft, Download download) {
        return new RecentProgress(draft.view, download, draft.watch(download).progress());
    }

    /** Returns since when it has gained nothing, with no sign of trouble on the user's side. */
    public Instant stuckSince() {
        return last.filter(then -> gained() == 0).flatMap(Progress::stuckSince).orElse(view.now);
    }

    public long gained() {
        return last.map(then -> download.completedBytes() - then.bytes()).orElse(0L);
    }

    public boolean hasProgressed() {
        return gained() >= REAL_PROGRESS;
    }

    /** Returns the bytes a second since the last cycle, if the download was free to run when that span began. */
    public OptionalLong speed() {
        if (last.isEmpty() || !view.samples()) {
            return last.map(Progress::speed).orElse(OptionalLong.empty());
        }
        long millis = view.ledger
                .sampledAt()
                .map(at -> Duration.between(at, view.now).toMillis())
                .orElse(0L);
        return last.get().running() && millis > 0 && gained() >= 0
                ? OptionalLong.of(Math.round(gained() * 1000.0 / millis))
                : OptionalLong.empty();
    }

    /** Returns whether a speed limit, or a full line that it shares with others, may be what makes it too slow for this job. */
    public boolean isThrottled(JobPolicy job) {
        if (download.listed.isEmpty()) {
            return false;
        }
        Client client = download.listed.get().client();
        Transfer line = client.transfer;
        Torrent torrent = download.listed.get().torrent();
        return throttles(line.downloadLimit(), line.downloadSpeed(), job)
                || throttles(torrent.downloadLimit(), torrent.downloadSpeed(), job)
                || (client.receiving > (torrent.downloadSpeed() > 0 ? 1 : 0)
                        && (double) line.downloadSpeed() >= job.minBytesPerSecond()
                        && TopSpeeds.isLineFull(view, client));
    }

    private boolean throttles(long limit, long speed, JobPolicy job) {
        return limit > 0 && (speed > limit * FULL_LINE || !job.isFastEnough(limit, download.bytesLeft()));
    }
}
