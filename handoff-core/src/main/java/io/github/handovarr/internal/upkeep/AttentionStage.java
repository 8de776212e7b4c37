package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.job.ImportMessage;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.job.MissingFilesRule;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.RecentProgress;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.GrabCheck;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The stage that keeps the attention list: what is stuck, and is no job's to remove. Doing nothing is safe only if someone hears of it. */
public final class AttentionStage {
    /** A fault of the system is listed after this many cycles in a row, and anything else after a day. */
    private static final int SYSTEM_CYCLES = 3;

    private static final Duration LISTED_AFTER = Duration.ofDays(1);

    /** Faults of the user's machine, line or tracker, which are worth telling soon. */
    private static final Set<Reason> SYSTEM = EnumSet.of(
            Reason.SYSTEM_FAULT,
            Reason.MOUNT_LOST,
            Reason.AWAITS_UNPACKER,
            Reason.CLIENT_ERROR,
            Reason.DISCONNECTED,
            Reason.NOTHING_MOVES,
            Reason.LINE_UNPROVEN,
            Reason.TRACKER_REFUSES_USER,
            Reason.DHT_EMPTY,
            Reason.MASS_MISSING_FILES,
            Reason.MASS_VANISHING);

    /** A job is on its way to acting. The time counts, in case a hold stops it in the end. */
    private static final Set<Reason> UNDER_WAY = EnumSet.of(
            Reason.STRUCK,
            Reason.PATIENT,
            Reason.LOOKING_FOR_FILES,
            Reason.ASKING_FOR_ALTERNATIVE,
            Reason.ACTION_LIMIT);

    /** These are known only after a long wait, and do not pass by themselves. */
    private static final Set<Reason> LISTED_AT_ONCE =
            EnumSet.of(Reason.NOT_MOVING, Reason.UNFINISHED_PRIVATE, Reason.FINISHED_AFTER_ALL);

    private static final Duration LONGEST_STANDSTILL = Duration.ofDays(14);

    private static final Need.Budget LATE_FINISHES = new Need.Budget("late finishes", 1, Need.Budget.Kind.READS);

    private AttentionStage() {}

    public static StageResult run(LedgerDraft draft, Jobs jobs) {
        View view = draft.view;
        DetailLookup lookup = new DetailLookup(draft);
        StageResult.Builder changes = new StageResult.Builder();
        Set<DownloadId> seen = new HashSet<>();
        for (Download download : view.downloads()) {
            seen.add(download.id);
            Watch watch = draft.watch(download);
            // While a service is down nothing new is known of it, so its entry stands.
            boolean blind = download.locationHold.isPresent()
                    || view.services.outage(download.id.service()).isPresent();
            if (!blind || watch.attention().filter(Attention::listed).isEmpty()) {
                String title = draft.handoff(download).map(Handoff::title).orElseGet(download::title);
                Optional<Attention> next =
                        trouble(lookup, jobs, download).map(trouble -> entry(view, watch, title, trouble));
                if (!next.equals(watch.attention())) {
                    changes.addWatches(watch.withAttention(next));
                }
            }
        }
        draft.watches.values().stream()
                .filter(watch -> !seen.contains(watch.download()))
                .forEach(watch -> changes.addWatches(unseen(view, watch)));
        return changes.addAllNeeds(lookup.needs()).build();
    }

    /** Leaving the queue is nearly always an import. The time is kept, since a restart of the *arr looks the same. */
    private static Watch unseen(View view, Watch watch) {
        if (watch.absentSince().isPresent()) {
            return watch.withAttention(watch.attention().map(old -> old.with(old.download(), old.since(), false)));
        }
        if (view.services.outage(watch.download().service()).isPresent()
                && watch.attention().filter(Attention::listed).isPresent()) {
            return watch;
        }
        return watch.withAttention(watch.decision()
                .filter(decision -> decision.reason().isHold())
                .map(decision -> entry(view, watch, decision.title(), new Hold(decision.reason(), decision.detail()))));
    }

    private static Attention entry(View view, Watch watch, String title, Hold trouble) {
        Optional<Attention> old = watch.attention();
        if (trouble.reason() == Reason.STILL_IMPORTING) {
            // The *arr tries a blocked import again every minute, and shows it as importing for that moment.
            Optional<Attention> blocked = old.filter(entry -> entry.reason().sparesRelease());
            if (blocked.isPresent()) {
                Attention before = blocked.get();
                return entry(view, watch, title, new Hold(before.reason(), before.cause()));
            }
            old = old.filter(entry -> entry.reason() == Reason.STILL_IMPORTING);
        }
        Instant since = old.map(Attention::since).orElse(view.now);
        int cycles = old.filter(entry -> entry.reason() == trouble.reason())
                .map(entry -> Math.min(SYSTEM_CYCLES, entry.cycles() + 1))
                .orElse(1);
        boolean listed = !UNDER_WAY.contains(trouble.reason())
                && (view.hasPassed(LISTED_AFTER, since)
                        || LISTED_AT_ONCE.contains(trouble.reason())
                        || (SYSTEM.contains(trouble.reason()) && cycles == SYSTEM_CYCLES));
        return new Attention(watch.download(), title, trouble.reason(), trouble.detail(), since, cycles, listed);
    }

    private static Optional<Hold> trouble(DetailLookup lookup, Jobs jobs, Download download) {
        Watch watch = lookup.draft.watch(download);
        if (download.handsOff.equals(Optional.of(Reason.IGNORED_CLIENT))) {
            return Optional.empty();
        }
        Optional<Hold> symptom = !download.isQueued() ? Optional.empty() : symptom(lookup.draft, download);
        Optional<Handoff> handoff = lookup.draft
                .handoff(download)
                .filter(it -> it.state().isOpen() || it.phase().lingering());
        if (handoff.isPresent()) {
            return ofHandoff(lookup, jobs, download, handoff.get(), symptom);
        }
        if (symptom.filter(hold -> SYSTEM.contains(hold.reason())).isPresent()
                && watch.decision()
                        .filter(decision -> UNDER_WAY.contains(decision.reason()))
                        .isEmpty()) {
            return symptom;
        }
        return watch.decision()
                .filter(decision -> decision.reason() != Reason.NO_EVIDENCE && decision.reason() != Reason.CLEARED)
                .map(decision -> new Hold(decision.reason(), decision.detail()))
                .or(() -> symptom.map(hold ->
                        hold.reason() == Reason.NO_JOB ? new Hold(whyNoJob(download, watch), hold.detail()) : hold));
    }

    private static Optional<Hold> ofHandoff(
            DetailLookup lookup, Jobs jobs, Download download, Handoff handoff, Optional<Hold> symptom) {
        if (handoff.state().isOpen()) {
            if (handoff.reason().isHold()) {
                return Hold.of(handoff.reason(), handoff.detail());
            }
            boolean retrying = handoff.reason().kind() == Reason.Kind.WRITE
                    && handoff.attempts().values().stream().anyMatch(made -> made.count() > 1);
            return retrying || handoff.reason() == Reason.WRITE_FAILED
                    ? Hold.of(Reason.WRITE_FAILED, "")
                    : Optional.empty();
        }
        if (handoff.reason() == Reason.FINISHED_AFTER_ALL) {
            boolean missing = lookup.view.ledger.missingItems().stream()
                    .anyMatch(item -> item.item().arr().equals(download.id.service())
                            && handoff.origin().itemIds().contains(item.item().id()));
            return missing || awaitsImport(lookup, download, handoff)
                    ? Hold.of(Reason.FINISHED_AFTER_ALL, "")
                    : Optional.empty();
        } else if (handoff.phase().replacedEarly()
                && handoff.privacy() == Privacy.PRIVATE
                && download.torrent
                        .filter(torrent -> !torrent.complete() && !torrent.checking())
                        .isPresent()) {
            return handoff.cleaner().seededAt().isPresent() ? Optional.empty() : Hold.of(Reason.UNFINISHED_PRIVATE, "");
        } else if (handoff.reason() == Reason.CROSS_SEED_APPEARED) {
            return Hold.of(Reason.CROSS_SEED, "");
        }
        boolean stillBad = handoff.reason() == Reason.TAG_TAKEN_OFF
                && download.isQueued()
                && (symptom.isPresent()
                        || Jobs.on(lookup.view.policy, download).stream()
                                .anyMatch(job -> job.job() == handoff.job()
                                        && jobs.unguarded(Facts.of(lookup, download, job))
                                                .matches()));
        return stillBad ? Hold.of(Reason.TAG_TAKEN_OFF, "") : Optional.empty();
    }

    /** An upgrade's item is never missing, so only its history shows the import. Once that is seen, it is not read for long. */
    private static boolean awaitsImport(DetailLookup lookup, Download download, Handoff handoff) {
        boolean listed = lookup.draft
                .watch(download)
                .attention()
                .filter(entry -> entry.reason() == Reason.FINISHED_AFTER_ALL)
                .isPresent();
        if (handoff.origin().itemIds().isEmpty()
                || (!listed
                        && lookup.view.hasPassed(
                                Duration.ofDays(1), handoff.phase().endedAt()))) {
            return false;
        }
        return lookup.ask(new Need.ItemHistory(
                                download.id.service(),
                                handoff.origin().itemIds().get(0))
                        .inTurn(LATE_FINISHES, Duration.ofHours(1)))
                .value()
                .map(rows -> rows.stream()
                        .noneMatch(row -> row.type() == HistoryRow.Type.IMPORTED
                                && row.id() > handoff.origin().historyMark()))
                .orElse(listed);
    }

    private static Reason whyNoJob(Download download, Watch watch) {
        boolean byHand = watch.grabCheck().filter(check -> !check.grabbed()).isPresent();
        boolean byAnother = watch.grabCheck().filter(GrabCheck::byAnother).isPresent();
        return download.handsOff.orElse(
                byHand ? Reason.ADDED_BY_HAND : byAnother ? Reason.GRABBED_BY_ANOTHER : Reason.NO_JOB);
    }

    /** Returns what is wrong with a queued download, whichever jobs are on. It needs no request. */
    private static Optional<Hold> symptom(LedgerDraft draft, Download download) {
        if (download.isIn(TorrentState.ERROR)) {
            return Hold.of(Reason.CLIENT_ERROR, "");
        }
        List<ImportMessage> messages = ImportMessage.of(download, draft.watch(download));
        QueueRow row = download.rows.get(0);
        if (!messages.isEmpty()) {
            return Optional.of(messages.get(0).hold());
        } else if (MissingFilesRule.lacksFiles(download)) {
            return Hold.of(Reason.NO_JOB, "files are missing");
        } else if (download.isStalled()) {
            return RecentProgress.of(draft, download).hasProgressed()
                    ? Optional.empty()
                    : Hold.of(Reason.NO_JOB, "stalled");
        } else if (download.isIn(TorrentState.FETCHING_METADATA)) {
            return Hold.of(Reason.NO_JOB, "no metadata");
        } else if (row.status() == QueueRow.Status.FAILED) {
            return Hold.of(Reason.NO_JOB, "the download failed");
        } else if (row.status() == QueueRow.Status.WARNING && (download.listed.isEmpty() || download.isComplete())) {
            return Hold.of(Reason.CLIENT_ERROR, row.errorMessage());
        }
        if (download.listed.isEmpty()
                && download.locationHold.isEmpty()
                && row.status() != QueueRow.Status.PAUSED
                && draft.view.hasSurelyPassed(
                        LONGEST_STANDSTILL, RecentProgress.of(draft, download).stuckSince())) {
            return Hold.of(Reason.NOT_MOVING, download.clientName());
        }
        return download.isComplete() && !download.isImported() ? Hold.of(Reason.STILL_IMPORTING, "") : Optional.empty();
    }
}
