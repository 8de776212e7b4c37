package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.GrabCheck;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Asks the *arr's histories how a download came to be. What a person added or picked is theirs to remove. */
final class Origins {
    /** A grab can come later, and deleting the parent deletes it, so such an answer is read again in time. */
    private static final Duration REMEMBERED = Duration.ofHours(24);

    private Origins() {}

    /** Returns a job's match, unless a person chose the download. */
    static Verdict check(Pass pass, Download download, JobPolicy job, Verdict match, boolean fresh) {
        boolean exempt = job.job() == Job.REMOVE_ORPHANS
                || job.job() == Job.REMOVE_DONE_SEEDING
                || job.job() == Job.MANUAL
                || (job.job() == Job.REMOVE_FAILED_DOWNLOADS && download.usenet());
        if (exempt || download.draft().isPresent() || !download.isWorthReading()) {
            return match;
        }
        Reading<GrabCheck> reading = read(pass, download, fresh);
        if (reading.value().isEmpty()) {
            return Verdict.held(Hold.unread("history", reading));
        }
        GrabCheck origin = reading.value().get();
        if (!origin.grabbed()) {
            return Verdict.kept(Reason.ADDED_BY_HAND);
        }
        return origin.interactive() && job.job() == Job.REMOVE_UNMONITORED
                ? Verdict.kept(Reason.PICKED_BY_HAND)
                : match;
    }

    /** Returns whether any configured *arr grabbed it. */
    static Reading<GrabCheck> read(Pass pass, Download download, boolean fresh) {
        return known(pass, download)
                .filter(check -> !fresh)
                .map(Reading::of)
                .orElseGet(() -> read(pass, download, pass::ask));
    }

    /** Notes what the histories in the snapshot show, whoever asked for them. */
    static void note(Pass pass, Download download) {
        read(pass, download, need -> pass.snapshot.details().get(need).orElse(Reading.unavailable("")))
                .value()
                .filter(check -> known(pass, download)
                        .filter(old -> old.grabbed() == check.grabbed() && old.interactive() == check.interactive())
                        .isEmpty())
                .ifPresent(check -> download.remember(download.watch().withGrabCheck(check)));
    }

    private static Optional<GrabCheck> known(Pass pass, Download download) {
        return download.watch()
                .grabCheck()
                .filter(check -> (check.grabbed() && download.parentId().isPresent())
                        || !pass.hasPassed(REMEMBERED, check.at()));
    }

    private static Reading<GrabCheck> read(
            Pass pass, Download download, Function<Need.History, Reading<List<HistoryRow>>> source) {
        Service own = download.id().service();
        Reading<History> ownHistory = History.read(source, own, download);
        if (ownHistory.value().isEmpty()) {
            return Reading.unavailable(ownHistory.problem());
        }
        Optional<HistoryRow> grab = ownHistory.value().get().newestGrab();
        if (grab.isEmpty()) {
            List<Reading<History>> others = pass.arrs().stream()
                    .filter(arr -> !arr.equals(own))
                    .map(arr -> History.read(source, arr, download))
                    .toList();
            grab = others.stream()
                    .flatMap(other -> other.value().flatMap(History::newestGrab).stream())
                    .findFirst();
            Optional<Reading<History>> unread =
                    others.stream().filter(other -> other.value().isEmpty()).findFirst();
            if (grab.isEmpty() && unread.isPresent()) {
                return Reading.unavailable(unread.get().problem());
            }
        }
        return Reading.of(new GrabCheck(
                grab.isPresent(), grab.filter(HistoryRow::interactive).isPresent(), pass.now));
    }
}
