package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Replacement;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The stage that notes what replaced a download, and whether that imported. It goes by the queues, which a cycle reads
 * anyway. It reads history only when a replacement leaves its queue, and ever more rarely for one that no cycle has seen.
 *
 * @param changes its needs
 * @param handoffs the handoffs of which there is news
 * @param reads whether it reads any history in this pass
 */
public record ReplacementTracker(StageResult changes, List<Handoff> handoffs, boolean reads) {
    /** How old the ledger's answer may get: it is read again so long after the last news. The ledger counts these reads. */
    private static final List<Duration> READ_AGAIN_AFTER = List.of(
            Duration.ofMinutes(10), Duration.ofHours(1), Duration.ofDays(1), Duration.ofDays(7), Duration.ofDays(30));

    private static final Need.Budget UNSEEN = new Need.Budget("replacements not seen", 1, Need.Budget.Kind.READS);

    private static final Need.Budget LEFT = new Need.Budget("replacements that left", 1, Need.Budget.Kind.READS);

    public static ReplacementTracker run(LedgerDraft draft) {
        View view = draft.view;
        DetailLookup lookup = new DetailLookup(draft);
        Map<Long, Handoff> all = new TreeMap<>(view.ledger.handoffs());
        draft.tracked.forEach(it -> all.put(it.handoff().id(), it.handoff()));
        List<Handoff> awaiting = all.values().stream()
                .filter(handoff -> handoff.expectsReplacement()
                        && !handoff.origin().itemIds().isEmpty()
                        && view.services.outage(handoff.download().service()).isEmpty())
                .filter(handoff -> handoff.followUp()
                        .replacement()
                        .map(next -> next.state() == Replacement.State.GRABBED)
                        .orElse(true))
                .toList();
        Map<ItemId, List<Download>> queued = new HashMap<>();
        for (Download download : awaiting.isEmpty() ? List.<Download>of() : view.downloads()) {
            download.rows.forEach(row -> row.itemId()
                    .ifPresent(item -> queued.computeIfAbsent(
                                    new ItemId(download.id.service(), item), key -> new ArrayList<>(1))
                            .add(download)));
        }
        List<Handoff> news = new ArrayList<>();
        List<Handoff> checked = new ArrayList<>();
        for (Handoff handoff : awaiting) {
            List<Download> others = handoff.origin().itemIds().stream()
                    .flatMap(item ->
                            queued.getOrDefault(new ItemId(handoff.download().service(), item), List.of()).stream())
                    .filter(other -> !isOwn(handoff, other.id.id()))
                    .toList();
            Optional<Replacement> known = handoff.followUp().replacement();
            if (known.isEmpty() && !others.isEmpty()) {
                news.add(handoff.updateFollowUp(followUp -> followUp.withReplacement(new Replacement(
                                others.get(0).title(), others.get(0).id.id(), Replacement.State.GRABBED, view.now))
                        .withReplacementChecks(0)));
            } else if (view.snapshot.full()
                    && others.stream()
                            .noneMatch(other -> known.filter(
                                            next -> next.downloadId().equals(other.id.id()))
                                    .isPresent())) {
                check(lookup, handoff).ifPresent(checked::add);
            }
        }
        news.addAll(checked);
        return new ReplacementTracker(
                new StageResult.Builder().needs(lookup.needs()).build(),
                news,
                !checked.isEmpty() || !lookup.needs().isEmpty());
    }

    private static boolean showsNothing(View view, Service arr) {
        return Optional.ofNullable(view.snapshot.queues().get(arr)).flatMap(Reading::value).orElse(List.of()).stream()
                .allMatch(row -> row.downloadId().isEmpty());
    }

    private static Optional<Handoff> check(DetailLookup lookup, Handoff handoff) {
        View view = lookup.view;
        Service arr = handoff.download().service();
        Optional<Replacement> grabbed = handoff.followUp().replacement();
        Instant since =
                grabbed.map(Replacement::at).or(() -> handoff.phase().endedAt()).orElseThrow();
        int reads = handoff.followUp().replacementChecks();
        // One that has left its queue is read at once, too.
        int due = (int) READ_AGAIN_AFTER.stream()
                        .filter(after -> view.hasPassed(after, since))
                        .count()
                + (grabbed.isPresent() ? 1 : 0);
        if (reads >= due) {
            return Optional.empty();
        }
        Need<List<HistoryRow>> need = grabbed.<Need<List<HistoryRow>>>map(it -> new Need.History(arr, it.downloadId()))
                .orElseGet(() ->
                        new Need.ItemHistory(arr, handoff.origin().itemIds().get(0)));
        // An *arr that has restarted shows no replacement at all, which must not cost a request for each.
        boolean justLeft = grabbed.isPresent() && reads == 0 && !showsNothing(view, arr);
        Reading<List<HistoryRow>> history =
                lookup.ask(justLeft ? need : need.inTurn(grabbed.isPresent() ? LEFT : UNSEEN, Duration.ZERO));
        return history.value().map(rows -> {
            List<HistoryRow> later = rows.stream()
                    .filter(row -> row.id() > handoff.origin().historyMark() && !isOwn(handoff, row.downloadId()))
                    .sorted(Comparator.comparingLong(HistoryRow::id))
                    .toList();
            Optional<Replacement> next = handoff.followUp()
                    .replacement()
                    .or(() -> first(later, HistoryRow.Type.GRABBED)
                            .map(grab -> new Replacement(
                                    grab.sourceTitle(), grab.downloadId(), Replacement.State.GRABBED, view.now)))
                    .map(known -> withEnd(known, later));
            return handoff.updateFollowUp(followUp -> followUp.withReplacement(next)
                    .withReplacementChecks(grabbed.isEmpty() && next.isPresent() ? 1 : due));
        });
    }

    private static Replacement withEnd(Replacement known, List<HistoryRow> rows) {
        List<HistoryRow> own = rows.stream()
                .filter(row -> row.downloadId().equals(known.downloadId()))
                .toList();
        Optional<HistoryRow> imported = first(own, HistoryRow.Type.IMPORTED, HistoryRow.Type.PARTLY_IMPORTED);
        return imported.or(() -> first(own, HistoryRow.Type.FAILED, HistoryRow.Type.IGNORED))
                .map(end -> new Replacement(
                        known.title(),
                        known.downloadId(),
                        imported.isPresent() ? Replacement.State.IMPORTED : Replacement.State.FAILED,
                        end.date()))
                .orElse(known);
    }

    private static Optional<HistoryRow> first(List<HistoryRow> rows, HistoryRow.Type... types) {
        return rows.stream().filter(row -> List.of(types).contains(row.type())).findFirst();
    }

    private static boolean isOwn(Handoff handoff, String downloadId) {
        return downloadId.equalsIgnoreCase(handoff.download().id())
                || handoff.torrent()
                        .filter(ref -> ref.id().hashes().contains(downloadId.toLowerCase(Locale.ROOT)))
                        .isPresent();
    }
}
