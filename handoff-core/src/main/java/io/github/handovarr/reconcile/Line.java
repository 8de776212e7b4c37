package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.Progress;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Measures downloads between cycles, and guards against blaming them for a line that is down or full. */
final class Line {
    /** Less than this between two cycles is a trickle. */
    static final long REAL_PROGRESS = 1024 * 1024;
    /** What counts as progressing, in bytes a second, for a download that is seen for the first time. */
    private static final long REAL_SPEED = 5_000;

    private static final double FULL_LINE = 0.8;
    private static final Duration LONGEST_STILLNESS = Duration.ofHours(6);

    private Line() {}

    /** Starts or ends each answering client's guards. */
    static void observe(Pass pass) {
        Set<Client> gaining = new HashSet<>();
        Set<Client> justStalled = new HashSet<>();
        for (Download download : pass.downloads().all()) {
            download.listed().ifPresent(listed -> {
                if (gained(download) > 0) {
                    gaining.add(listed.client());
                }
                boolean progressed = hasProgressed(download)
                        || download.watch()
                                .progress()
                                .filter(Progress::progressing)
                                .isPresent();
                if (progressed && listed.torrent().state() == TorrentState.STALLED) {
                    justStalled.add(listed.client());
                }
            });
        }
        for (Client client : pass.clients.all()) {
            if (client.available) {
                Baseline old = client.baseline;
                Optional<Instant> since = (gaining.contains(client) ? Optional.<Instant>empty() : old.stillSince())
                        .or(() -> justStalled.contains(client) ? Optional.of(pass.now) : Optional.empty())
                        .filter(start -> !client.isMoving() && !pass.hasPassed(LONGEST_STILLNESS, start));
                client.baseline = new Baseline(old.bystanders(), old.vanished(), old.vanishedAt(), since);
                Vanishing.observe(pass, client);
            }
        }
    }

    /** Returns the guard that holds strikes for want of a connection, if one does. */
    static Optional<Hold> down(Client client) {
        if (!client.transfer.connected()) {
            return Hold.of(Reason.DISCONNECTED, client.service.label());
        }
        return client.baseline.stillSince().map(since -> new Hold(Reason.NOTHING_MOVES, client.service.label()));
    }

    /** Returns the hold that is due unless there is evidence that this torrent could download, if it had peers. */
    static Optional<Hold> doubt(Pass pass, Listed listed) {
        Torrent torrent = listed.torrent();
        Optional<Hold> down = down(listed.client());
        if (down.isPresent() || torrent.trackerHosts().isEmpty() || torrent.trackerWorking()) {
            return down;
        }
        // A public torrent finds peers without its tracker, so a line that works is enough.
        if (listed.client().isMoving()) {
            Reading<Privacy> privacy = Privacies.of(pass, listed);
            if (privacy.value().isEmpty()) {
                return Optional.of(Hold.unread("privacy", privacy));
            } else if (privacy.value().get() == Privacy.PUBLIC) {
                return Optional.empty();
            }
        }
        Reading<Boolean> answers = pass.ask(new Need.TrackerAnswers(listed.client().service, listed.hash()));
        if (answers.value().isEmpty()) {
            return Optional.of(Hold.unread("trackers", answers));
        }
        return answers.value().get()
                ? Optional.empty()
                : Hold.of(Reason.LINE_UNPROVEN, listed.client().service.label());
    }

    static boolean hasProgressed(Download download) {
        return gained(download) >= REAL_PROGRESS;
    }

    /** Returns the bytes a second since the last cycle, if the download was free to run when that span began. */
    static OptionalLong speed(Pass pass, Download download) {
        Optional<Progress> last = download.watch().progress();
        if (last.isEmpty() || !pass.samples()) {
            return last.map(Progress::speed).orElse(OptionalLong.empty());
        }
        long millis = pass.before
                .sampledAt()
                .map(at -> Duration.between(at, pass.now).toMillis())
                .orElse(0L);
        long gained = gained(download);
        return last.get().running() && millis > 0 && gained >= 0
                ? OptionalLong.of(Math.round(gained * 1000.0 / millis))
                : OptionalLong.empty();
    }

    /** Returns whether a limit, the client's or the torrent's, may be what keeps a download under this speed. */
    static boolean isThrottled(Download download, double minBytesPerSecond) {
        return download.listed()
                .filter(listed -> {
                    Transfer line = listed.client().transfer;
                    Torrent torrent = listed.torrent();
                    return throttles(line.downloadLimit(), line.downloadSpeed(), minBytesPerSecond)
                            || throttles(torrent.downloadLimit(), torrent.downloadSpeed(), minBytesPerSecond);
                })
                .isPresent();
    }

    private static boolean throttles(long limit, long speed, double minBytesPerSecond) {
        return limit > 0 && (speed > limit * FULL_LINE || limit < minBytesPerSecond);
    }

    /** Notes how far each download has come, after the jobs have compared it with the last note. */
    static void sample(Pass pass) {
        if (!pass.samples()) {
            return;
        }
        Set<DownloadId> seen = new HashSet<>();
        for (Download download : pass.downloads().all()) {
            // A check counts up from zero, and what it finds again would pass for progress.
            if (download.doubt().isEmpty()
                    && download.torrent().filter(Torrent::checking).isEmpty()
                    && (download.listed().isPresent() || !download.rows().isEmpty())) {
                seen.add(download.id());
                Optional<Progress> progress = progress(pass, download);
                Watch watch = download.watch();
                download.remember(progress.equals(watch.progress()) ? watch : watch.withProgress(progress));
            }
        }
        // The others' bytes are now older than the ledger's one sampling time, so they give no speed.
        pass.watches.replaceAll((id, watch) -> seen.contains(id)
                ? watch
                : watch.withProgress(watch.progress()
                        .map(old -> new Progress(old.bytes(), false, old.progressing(), OptionalLong.empty()))));
    }

    private static Optional<Progress> progress(Pass pass, Download download) {
        Optional<JobPolicy> slow = pass.policy.job(Job.REMOVE_SLOW);
        boolean measured = slow.isPresent()
                || pass.policy.job(Job.REMOVE_STALLED).isPresent()
                || pass.policy.job(Job.REMOVE_METADATA_MISSING).isPresent();
        if (!measured || download.usenet() || download.isComplete()) {
            return Optional.empty();
        }
        // It may have stalled for want of a tracker, and the time until that is back says nothing of its speed.
        boolean cutOff = download.isStalled()
                && download.listed()
                        .filter(listed -> !listed.torrent().trackerHosts().isEmpty()
                                && !listed.torrent().trackerWorking())
                        .filter(listed -> !pass.snapshot
                                .details()
                                .get(new Need.TrackerAnswers(listed.client().service, listed.hash()))
                                .flatMap(Reading::value)
                                .orElse(listed.client().isMoving()))
                        .isPresent();
        boolean running = slow.isPresent()
                && !cutOff
                && (download.isDownloading() || download.isStalled())
                && !isThrottled(download, SlowRule.minBytesPerSecond(slow.get()))
                && download.listed().flatMap(listed -> down(listed.client())).isEmpty();
        boolean progressing = download.watch().progress().isPresent()
                ? hasProgressed(download)
                : download.torrent()
                        .filter(torrent -> torrent.downloadSpeed() >= REAL_SPEED)
                        .isPresent();
        return Optional.of(new Progress(
                download.completedBytes(),
                running,
                progressing,
                running ? speed(pass, download) : OptionalLong.empty()));
    }

    private static long gained(Download download) {
        return download.watch()
                .progress()
                .map(last -> download.completedBytes() - last.bytes())
                .orElse(0L);
    }
}
