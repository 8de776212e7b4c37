package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps the attention list: what is stuck, and is no job's to remove. Doing nothing is safe only if someone hears of it. */
final class Stuck {
    private static final int SYSTEM_CYCLES = 3;
    private static final Duration OTHERWISE = Duration.ofDays(1);

    private static final Set<Reason> IMPORT_BLOCKED =
            EnumSet.of(Reason.SYSTEM_FAULT, Reason.MOUNT_LOST, Reason.AWAITS_UNPACKER, Reason.NEEDS_PERSON);

    /** Faults of the user's machine, line or tracker, which are worth telling soon. */
    private static final Set<Reason> SYSTEM = EnumSet.of(
            Reason.SYSTEM_FAULT,
            Reason.MOUNT_LOST,
            Reason.AWAITS_UNPACKER,
            Reason.CLIENT_ERROR,
            Reason.DISCONNECTED,
            Reason.NOTHING_MOVES,
            Reason.LINE_UNPROVEN,
            Reason.MASS_MISSING_FILES,
            Reason.MASS_VANISHING);

    /** A job is on its way to acting. The time counts, in case a hold stops it in the end. */
    private static final Set<Reason> UNDER_WAY = EnumSet.of(Reason.STRUCK, Reason.ACTION_LIMIT);

    private Stuck() {}

    static void noteAll(Pass pass) {
        Set<DownloadId> seen = new HashSet<>();
        for (Download download : pass.downloads().all()) {
            seen.add(download.id());
            Watch watch = download.watch();
            // While a service is down nothing new is known of it, so its entry stands.
            boolean blind = download.doubt().isPresent()
                    || pass.outage(download.id().service()).isPresent();
            if (!blind || watch.attention().filter(Attention::listed).isEmpty()) {
                String title =
                        download.draft().map(draft -> draft.get().title()).orElseGet(download::title);
                Optional<Attention> next = trouble(pass, download).map(trouble -> entry(pass, watch, title, trouble));
                if (!next.equals(watch.attention())) {
                    download.remember(watch.withAttention(next));
                }
            }
        }
        pass.watches.replaceAll((id, watch) -> seen.contains(id) ? watch : unseen(pass, watch));
    }

    /** Leaving the queue is nearly always an import. The time is kept, since a restart of the *arr looks the same. */
    private static Watch unseen(Pass pass, Watch watch) {
        if (watch.absentSince().isPresent()) {
            return watch.withAttention(watch.attention()
                    .map(old -> new Attention(
                            old.download(), old.title(), old.reason(), old.cause(), old.since(), old.cycles(), false)));
        }
        if (pass.outage(watch.download().service()).isPresent()
                && watch.attention().filter(Attention::listed).isPresent()) {
            return watch;
        }
        return watch.withAttention(watch.decision()
                .filter(decision -> decision.reason().isHold())
                .map(decision -> entry(pass, watch, decision.title(), new Hold(decision.reason(), decision.detail()))));
    }

    private static Attention entry(Pass pass, Watch watch, String title, Hold trouble) {
        Optional<Attention> old = watch.attention();
        if (trouble.reason() == Reason.STILL_IMPORTING) {
            // The *arr tries a blocked import again every minute, and shows it as importing for that moment.
            Optional<Attention> blocked = old.filter(entry -> IMPORT_BLOCKED.contains(entry.reason()));
            if (blocked.isPresent()) {
                return entry(
                        pass,
                        watch,
                        title,
                        new Hold(blocked.get().reason(), blocked.get().cause()));
            }
            old = old.filter(entry -> entry.reason() == Reason.STILL_IMPORTING);
        }
        Instant since = old.map(Attention::since).orElse(pass.now);
        int cycles = Math.min(
                SYSTEM_CYCLES,
                1
                        + old.filter(entry -> entry.reason() == trouble.reason())
                                .map(Attention::cycles)
                                .orElse(0));
        boolean listed = !UNDER_WAY.contains(trouble.reason())
                && (pass.hasPassed(OTHERWISE, since) || (SYSTEM.contains(trouble.reason()) && cycles == SYSTEM_CYCLES));
        return new Attention(watch.download(), title, trouble.reason(), trouble.detail(), since, cycles, listed);
    }

    private static Optional<Hold> trouble(Pass pass, Download download) {
        if (download.handsOff().equals(Optional.of(Reason.IGNORED_CLIENT))) {
            return Optional.empty();
        }
        Optional<Hold> symptom = download.rows().isEmpty() ? Optional.empty() : symptom(download);
        Optional<Handoff> handoff =
                download.draft().map(Draft::get).filter(it -> it.state().isOpen() || it.lingering());
        if (handoff.isPresent()) {
            return ofHandoff(pass, download, handoff.get(), symptom);
        }
        if (symptom.filter(hold -> SYSTEM.contains(hold.reason())).isPresent()
                && download.watch()
                        .decision()
                        .filter(decision -> UNDER_WAY.contains(decision.reason()))
                        .isEmpty()) {
            return symptom;
        }
        return download.watch()
                .decision()
                .filter(decision -> decision.reason() != Reason.NO_EVIDENCE && decision.reason() != Reason.CLEARED)
                .map(decision -> new Hold(decision.reason(), decision.detail()))
                .or(() -> symptom.map(
                        hold -> hold.reason() == Reason.NO_JOB ? new Hold(whyNoJob(download), hold.detail()) : hold));
    }

    private static Optional<Hold> ofHandoff(Pass pass, Download download, Handoff handoff, Optional<Hold> symptom) {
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
        boolean stillBad = handoff.reason() == Reason.TAG_TAKEN_OFF
                && !download.rows().isEmpty()
                && (symptom.isPresent()
                        || Rules.jobsFor(pass.policy, download).stream()
                                .anyMatch(job -> job.job() == handoff.job()
                                        && Rules.unguarded(pass, download, job).matches()));
        return stillBad ? Hold.of(Reason.TAG_TAKEN_OFF, "") : Optional.empty();
    }

    private static Reason whyNoJob(Download download) {
        boolean byHand =
                download.watch().grabCheck().filter(check -> !check.grabbed()).isPresent();
        return download.handsOff().orElse(byHand ? Reason.ADDED_BY_HAND : Reason.NO_JOB);
    }

    /** Returns what is wrong with a queued download, whichever jobs are on. It needs no request. */
    private static Optional<Hold> symptom(Download download) {
        if (download.isIn(TorrentState.ERROR)) {
            return Hold.of(Reason.CLIENT_ERROR, "");
        }
        List<ImportMessage> messages = ImportMessage.of(download);
        QueueRow row = download.rows().get(0);
        if (!messages.isEmpty()) {
            return Optional.of(messages.get(0).hold());
        } else if (MissingFilesRule.lacksFiles(download)) {
            return Hold.of(Reason.NO_JOB, "files are missing");
        } else if (download.isStalled()) {
            return Line.hasProgressed(download) ? Optional.empty() : Hold.of(Reason.NO_JOB, "stalled");
        } else if (download.isIn(TorrentState.FETCHING_METADATA)) {
            return Hold.of(Reason.NO_JOB, "no metadata");
        } else if (row.status() == QueueRow.Status.FAILED) {
            return Hold.of(Reason.NO_JOB, "the download failed");
        } else if (row.status() == QueueRow.Status.WARNING && (download.listed().isEmpty() || download.isComplete())) {
            return Hold.of(Reason.CLIENT_ERROR, row.errorMessage());
        }
        return download.isComplete() && !download.isImported() ? Hold.of(Reason.STILL_IMPORTING, "") : Optional.empty();
    }
}
