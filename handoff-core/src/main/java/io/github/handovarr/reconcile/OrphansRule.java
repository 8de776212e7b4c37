package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.GrabCheck;
import io.github.handovarr.model.Reading;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** {@code remove_orphans}. A valid download can lack a parent for a while, but some *arr then has its grab. */
final class OrphansRule implements Rule {
    /** Deleting the parent deletes the grab, so even a grab that was found is looked for again. */
    private static final Duration REMEMBERED = Duration.ofHours(24);

    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        boolean remembered = download.watch()
                .grabCheck()
                .filter(check -> !pass.hasPassed(REMEMBERED, check.at()))
                .isPresent();
        return judge(pass, download, !remembered);
    }

    private static Verdict judge(Pass pass, Download download, boolean read) {
        if (download.parentId().isPresent()) {
            if (download.watch().grabCheck().isPresent()) {
                download.remember(download.watch().withGrabCheck(Optional.empty()));
            }
            return Verdict.CLEAR;
        }
        if (download.rows().isEmpty() || !download.isWorthReading()) {
            return Verdict.NO_EVIDENCE;
        }
        if (read) {
            List<Reading<History>> histories = pass.arrs().stream()
                    .map(arr -> History.read(pass, arr, download))
                    .toList();
            boolean grabbed = histories.stream()
                    .anyMatch(history ->
                            history.value().flatMap(History::newestGrab).isPresent());
            for (Reading<History> history : histories) {
                if (!grabbed && history.value().isEmpty()) {
                    return Verdict.held(Hold.unread("history", history));
                }
            }
            download.remember(download.watch().withGrabCheck(new GrabCheck(grabbed, false, pass.now)));
        }
        return download.watch().grabCheck().orElseThrow().grabbed()
                ? Verdict.CLEAR
                : Verdict.match("no *arr knows what it is for");
    }

    @Override
    public Verdict confirm(Pass pass, Download download, JobPolicy job) {
        return judge(pass, download, true);
    }
}
