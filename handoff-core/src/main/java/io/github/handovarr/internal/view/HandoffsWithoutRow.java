package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The open handoffs whose torrent is there, but which have no queue row. Each may have imported. Since an *arr that has
 * restarted or lost its client shows no row for any, its newest imports say whose own history is worth a request.
 */
public final class HandoffsWithoutRow {
    /** How many import rows to read. The larger page is read only if the smaller one does not reach back far enough. */
    private static final List<Integer> PAGES = List.of(200, 2_000);

    /** The *arr's clock may differ from ours, and its queue may show a download for a while after the import. */
    private static final Duration LEEWAY = Duration.ofMinutes(30);

    private static final Need.Budget ONE_IN_TURN =
            new Need.Budget("histories of unqueued handoffs", 1, Need.Budget.Kind.READS);

    private final View view;
    private final Map<Service, List<TrackedHandoff>> byArr;
    private final Map<Need.NewestImports, Page> pages = new HashMap<>();

    /**
     * What a page of imports says.
     *
     * @param newestRows the id of the newest row under each download id
     * @param oldest the date of its oldest row, unless there are no imports before it
     */
    private record Page(Map<String, Long> newestRows, Optional<Instant> oldest) {
        static Page of(List<HistoryRow> rows, int asked) {
            return new Page(
                    rows.stream()
                            .filter(row -> row.type() == HistoryRow.Type.IMPORTED
                                    || row.type() == HistoryRow.Type.PARTLY_IMPORTED)
                            .collect(Collectors.toMap(HistoryRow::downloadId, HistoryRow::id, Math::max)),
                    rows.stream()
                            .map(HistoryRow::date)
                            .min(Comparator.naturalOrder())
                            .filter(date -> rows.size() >= asked));
        }
    }

    HandoffsWithoutRow(View view) {
        this.view = view;
        byArr = view.tracked().stream()
                .filter(it -> it.handoff().state().isOpen()
                        && it.download().hasArr()
                        && !it.download().isQueued()
                        && it.download().listed.isPresent())
                .collect(Collectors.groupingBy(TrackedHandoff::service));
    }

    /**
     * Returns whether this pass is to read such a handoff's own history. Where the newest imports cannot rule out that it
     * has imported since the last cycle, the answer is yes. One handoff in each cycle is read anyway, in turn, which
     * finds what the page does not show: an older import, or that someone had the *arr ignore it.
     */
    public boolean isWorthReading(DetailSource source, Handoff handoff, Download download) {
        Service arr = download.id.service();
        List<TrackedHandoff> all = byArr.getOrDefault(arr, List.of());
        if (all.size() <= 1) {
            return true;
        } else if (!view.snapshot.full()) {
            return false;
        } else if (source.ask(new Need.History(arr, download.id.id()).inTurn(ONE_IN_TURN, Duration.ZERO))
                .value()
                .isPresent()) {
            return true;
        }
        Instant from = lastChecked(handoff).minus(LEEWAY);
        for (int count : PAGES) {
            Need.NewestImports need = new Need.NewestImports(arr, count);
            Optional<List<HistoryRow>> rows = source.ask(need).value().flatMap(answer -> answer);
            if (rows.isEmpty()) {
                // Either it is yet to be fetched, or it could not be, and then only the own history can tell.
                return view.snapshot.details().get(need).isPresent();
            }
            Page page = pages.computeIfAbsent(need, key -> Page.of(rows.get(), count));
            if (History.ids(download).stream()
                    .anyMatch(id -> page.newestRows().getOrDefault(id, 0L)
                            > handoff.origin().historyMark())) {
                return true;
            } else if (page.oldest().map(date -> date.isBefore(from)).orElse(true)) {
                return false;
            }
        }
        return true;
    }

    /** Returns the handoff with a note of how far back the imports must reach, if this cycle could not check it. */
    public Handoff noted(TrackedHandoff it) {
        Handoff handoff = it.handoff();
        if (!view.snapshot.full()) {
            return handoff;
        }
        Download download = it.download();
        boolean unchecked = handoff.state().isOpen()
                && download.hasArr()
                && !download.isQueued()
                && (download.listed.isEmpty()
                        || view.services.outage(it.service()).isPresent()
                        || hasUnreadHistory(download));
        return handoff.updateFollowUp(followUp ->
                followUp.withImportCheckedAt(unchecked ? Optional.of(lastChecked(handoff)) : Optional.empty()));
    }

    private boolean hasUnreadHistory(Download download) {
        return History.ids(download).stream()
                .flatMap(id -> view.snapshot.details().get(new Need.History(download.id.service(), id)).stream())
                .anyMatch(reading -> reading.value().isEmpty());
    }

    private Instant lastChecked(Handoff handoff) {
        Instant lastCycle = view.ledger.cycleAt().orElse(Instant.EPOCH);
        return handoff.followUp().importCheckedAt().filter(lastCycle::isAfter).orElse(lastCycle);
    }
}
