package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** {@code remove_done_seeding}. It judges the clients' torrents rather than the queues. */
final class DoneSeedingRule implements Rule {
    /** Returns the torrents of which this job has something to say, and that it has not handed off. */
    static List<Download> subjects(Pass pass) {
        List<Download> subjects = new ArrayList<>();
        pass.policy.job(Job.REMOVE_DONE_SEEDING).ifPresent(job -> {
            List<String> tags = pass.policy.targetTags(job);
            for (Client client : pass.clients.all()) {
                for (Torrent torrent : client.torrents) {
                    if ((torrent.state() == TorrentState.STOPPED_SEEDING || isAtLimit(pass, torrent))
                            && isTarget(torrent, tags, job)) {
                        DownloadId id =
                                new DownloadId(client.service, torrent.id().hash());
                        subjects.add(
                                new Download(pass, id, List.of(), Clients.Location.of(new Listed(client, torrent))));
                    }
                }
            }
            subjects.removeIf(subject ->
                    pass.downloads().draftsOf(subject).stream().anyMatch(draft -> !isCleanerOf(draft.get(), tags)));
            subjects.sort(Comparator.comparing(Download::id));
        });
        return subjects;
    }

    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        boolean flagged = download.draft().isPresent() || download.strikes(job.job()) > job.maxStrikes();
        return judge(pass, download, job, !flagged && download.isWorthReading());
    }

    private static Verdict judge(Pass pass, Download download, JobPolicy job, boolean readHistory) {
        Torrent torrent = download.torrent().orElseThrow();
        if (!isTarget(torrent, pass.policy.targetTags(job), job)) {
            return Verdict.CLEAR;
        }
        if (!isAtLimit(pass, torrent)) {
            return Verdict.kept(Reason.LIMIT_NOT_REACHED);
        }
        if (torrent.state() != TorrentState.STOPPED_SEEDING) {
            return Verdict.kept(Reason.STILL_SEEDING);
        }
        Verdict verdict = Verdict.match("done seeding");
        for (Service arr : pass.arrs()) {
            Optional<Verdict> objection = objection(pass, download, arr, readHistory);
            if (objection.filter(Verdict::clears).isPresent()) {
                return objection.get();
            }
            verdict = objection.orElse(verdict);
        }
        return verdict;
    }

    @Override
    public Verdict confirm(Pass pass, Download download, JobPolicy job) {
        return judge(pass, download, job, true);
    }

    /** An empty queue does not show that an import is over, since a restart empties it too. History does. */
    private static Optional<Verdict> objection(Pass pass, Download download, Service arr, boolean readHistory) {
        Downloads downloads = pass.downloads();
        if (downloads.draftsOf(download).stream()
                .anyMatch(draft -> draft.get().download().service().equals(arr))) {
            return Optional.empty();
        }
        Optional<Verdict> awaits = Optional.of(Verdict.kept(Reason.AWAITS_IMPORT));
        if (downloads.queuing(download).stream()
                .anyMatch(queued -> queued.id().service().equals(arr))) {
            return awaits;
        }
        Optional<Hold> outage = pass.outage(arr);
        if (outage.isPresent() || !readHistory) {
            return outage.map(Verdict::held);
        }
        Reading<History> reading = History.read(pass, arr, download);
        if (reading.value().isEmpty()) {
            return Optional.of(Verdict.held(Hold.unread("history", reading)));
        }
        History history = reading.value().get();
        boolean expected = history.newestGrab().isPresent()
                || downloads.lastQueuedBy(download).stream()
                        .anyMatch(watch -> watch.download().service().equals(arr));
        return expected && !history.isSettled() ? awaits : Optional.empty();
    }

    private static boolean isCleanerOf(Handoff handoff, List<String> targetTags) {
        return handoff.job() != Job.REMOVE_DONE_SEEDING
                && handoff.tagged()
                && handoff.withdrawing().isEmpty()
                && handoff.state() != HandoffState.WITHDRAWN
                && !Collections.disjoint(handoff.tags(), targetTags);
    }

    private static boolean isTarget(Torrent torrent, List<String> tags, JobPolicy job) {
        return job.targetCategories().contains(torrent.category()) || !Collections.disjoint(torrent.tags(), tags);
    }

    private static boolean isAtLimit(Pass pass, Torrent torrent) {
        // With this action the limit ends no seeding, so whoever stopped the torrent had another reason.
        if (!torrent.complete() || torrent.shareLimits().action() == ShareLimits.AtLimit.SUPER_SEED) {
            return false;
        }
        long inactive = pass.now.getEpochSecond() - torrent.lastActiveSecond();
        return (torrent.ratioLimit() >= 0 && torrent.ratio() >= torrent.ratioLimit())
                || (torrent.seedingLimitSeconds() >= 0 && torrent.seedingSeconds() >= torrent.seedingLimitSeconds())
                || (torrent.inactiveLimitSeconds() >= 0
                        && torrent.lastActiveSecond() > 0
                        && inactive >= torrent.inactiveLimitSeconds());
    }
}
