package io.github.handovarr.internal.job;

import io.github.handovarr.internal.view.Client;
import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.History;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** {@code remove_done_seeding}. It judges the clients' torrents rather than the queues. */
public final class DoneSeedingRule {
    private DoneSeedingRule() {}

    /** Returns the torrents of which this job has something to say, and that it has not handed off. */
    public static List<Download> subjects(DetailLookup lookup) {
        View view = lookup.view;
        List<Download> subjects = new ArrayList<>();
        view.policy.job(Job.REMOVE_DONE_SEEDING).ifPresent(job -> {
            for (Client client : view.services.clients()) {
                for (Torrent torrent : client.torrents) {
                    if (torrent.state() == TorrentState.STOPPED_SEEDING || isAtLimit(torrent, view.surelyNow())) {
                        Optional.of(Download.of(view.protection, new Listed(client, torrent)))
                                .filter(subject -> isSubject(lookup, subject, job))
                                .ifPresent(subjects::add);
                    }
                }
            }
        });
        subjects.sort(Comparator.comparing(subject -> subject.id));
        return subjects;
    }

    private static boolean isSubject(DetailLookup lookup, Download subject, JobPolicy own) {
        JobPolicy job = lookup.settings(own, subject).value().orElse(own);
        List<String> tags = lookup.view.policy.targetTags(job);
        return isTarget(subject.torrent.orElseThrow(), tags, job)
                && lookup.draft.liveHandoffs(subject).stream().allMatch(other -> isCleanerOf(other.handoff(), tags));
    }

    static Verdict judge(Facts facts) {
        Torrent torrent = facts.torrent().orElseThrow();
        if (!isTarget(torrent, facts.view().policy.targetTags(facts.settings()), facts.settings())) {
            return Verdict.CLEAR;
        }
        if (!isAtLimit(torrent, facts.view().surelyNow())) {
            return Verdict.kept(Reason.LIMIT_NOT_REACHED);
        }
        if (torrent.state() != TorrentState.STOPPED_SEEDING) {
            return Verdict.kept(Reason.STILL_SEEDING);
        }
        Verdict verdict = Verdict.match("done seeding");
        for (Service arr : facts.view().services.arrs()) {
            verdict = verdict.clears() ? verdict : awaitedBy(facts, arr).orElse(verdict);
        }
        return verdict;
    }

    /** An empty queue does not show that an import is over, since a restart empties it too. History does. */
    private static Optional<Verdict> awaitedBy(Facts facts, Service arr) {
        Download download = facts.download();
        LedgerDraft draft = facts.draft();
        if (draft.liveHandoffs(download).stream()
                .anyMatch(other -> other.service().equals(arr))) {
            return Optional.empty();
        }
        Optional<Verdict> awaits = Optional.of(Verdict.kept(Reason.AWAITS_IMPORT));
        if (facts.view().queuing(download).stream()
                .anyMatch(queued -> queued.id.service().equals(arr))) {
            return awaits;
        }
        // Once it is flagged, its history is read again only before a write.
        boolean reads =
                facts.fresh() || (facts.handoff().isEmpty() && !facts.isStruckOut() && download.isWorthReading());
        Optional<Hold> outage = facts.view().services.outage(arr);
        if (outage.isPresent() || !reads) {
            return outage.map(Hold::verdict);
        }
        Reading<History> reading = History.read(facts.lookup(), arr, download);
        if (reading.value().isEmpty()) {
            return Optional.of(Verdict.unread("history", reading));
        }
        History history = reading.value().get();
        boolean expected = history.newestGrab().isPresent()
                || draft.lastQueuedBy(download).stream()
                        .anyMatch(watch -> watch.download().service().equals(arr));
        return expected && !history.isSettled() ? awaits : Optional.empty();
    }

    /** Another job's handoff whose tag is among this job's targets has this job as its cleaner. */
    private static boolean isCleanerOf(Handoff handoff, List<String> targetTags) {
        return handoff.job() != Job.REMOVE_DONE_SEEDING
                && handoff.tagged()
                && !handoff.phase().isWithdrawnOrWithdrawing()
                && !Collections.disjoint(handoff.tags(), targetTags);
    }

    private static boolean isTarget(Torrent torrent, List<String> tags, JobPolicy job) {
        return job.targetCategories().contains(torrent.category()) || !Collections.disjoint(torrent.tags(), tags);
    }

    private static boolean isAtLimit(Torrent torrent, Instant now) {
        // With this action the limit ends no seeding, so whoever stopped the torrent had another reason.
        if (!torrent.complete() || torrent.shareLimits().action() == ShareLimits.AtLimit.SUPER_SEED) {
            return false;
        }
        long inactive = now.getEpochSecond() - torrent.lastActiveSecond();
        List<Boolean> reached = new ArrayList<>();
        if (torrent.ratioLimit() >= 0) {
            reached.add(torrent.ratio() >= torrent.ratioLimit());
        }
        if (torrent.seedingLimitSeconds() >= 0) {
            reached.add(torrent.seedingSeconds() >= torrent.seedingLimitSeconds());
        }
        if (torrent.inactiveLimitSeconds() >= 0) {
            reached.add(torrent.lastActiveSecond() > 0 && inactive >= torrent.inactiveLimitSeconds());
        }
        return reached.contains(true) && !(torrent.needsAllLimits() && reached.contains(false));
    }
}
