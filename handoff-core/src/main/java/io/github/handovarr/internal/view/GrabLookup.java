package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.GrabCheck;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Asks the *arr's histories how a download came to be: by a grab, or by hand. */
final class GrabLookup {
    /** A grab can come later, and deleting the parent deletes it, so such an answer is read again in time. */
    private static final Duration REMEMBERED = Duration.ofHours(24);

    private GrabLookup() {}

    /** Returns what the watch remembers, unless that is too old to trust. */
    static Optional<GrabCheck> remembered(View view, Download download, Watch watch) {
        return watch.grabCheck()
                .filter(check -> (check.grabbed() && download.hasParent()) || !view.hasPassed(REMEMBERED, check.at()));
    }

    /** Reads its own *arr's history, and the others' only if that has no grab. */
    static Reading<GrabCheck> read(View view, DetailSource source, Download download) {
        Service own = download.id.service();
        Reading<History> inOwn = History.read(source, own, download);
        List<Reading<History>> histories = List.of(inOwn);
        if (inOwn.value().filter(history -> history.newestGrab().isEmpty()).isPresent()) {
            histories = view.services.arrs().stream()
                    .filter(arr -> !arr.equals(own))
                    .map(arr -> History.read(source, arr, download))
                    .toList();
        }
        Optional<HistoryRow> grab = histories.stream()
                .flatMap(history -> history.value().flatMap(History::newestGrab).stream())
                .findFirst();
        return histories.stream()
                .filter(history -> grab.isEmpty() && history.value().isEmpty())
                .findFirst()
                .map(unread -> unread.<GrabCheck>unavailableAs(unread.problem()))
                .orElseGet(() -> Reading.of(new GrabCheck(
                        grab.isPresent(),
                        grab.isPresent()
                                && inOwn.value().flatMap(History::newestGrab).isEmpty(),
                        grab.filter(HistoryRow::interactive).isPresent(),
                        view.now)));
    }
}
