package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Action;
import io.github.handovarr.model.Details;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentRef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes a snapshot as the services would change if they carried out a write. It sends nothing. */
final class PreviewWrites implements Action.Receiver<RuntimeException> {

    /** Above the id of any real row, so that an assumed one is the newest. */
    private static final long FIRST_HISTORY_ID = Long.MAX_VALUE / 2;

    private final DownloadId download;
    private Snapshot snapshot;

    private PreviewWrites(Snapshot snapshot, DownloadId download) {
        this.snapshot = snapshot;
        this.download = download;
    }

    /** Returns what the next pass would see if every step worked. */
    static Snapshot after(Snapshot before, List<Step> steps) {
        Snapshot snapshot = before;
        List<StepResult> results = new ArrayList<>();
        for (Step step : steps) {
            PreviewWrites writes = new PreviewWrites(snapshot, step.download());
            // Of two *arr that share a torrent, the second is not asked to remove it, since it is gone by then.
            if (step.action()
                    .recheck()
                    .filter(torrent -> !writes.isListed(torrent))
                    .isPresent()) {
                results.add(new StepResult(step, Outcome.REFUSED, "not sent: the torrent is gone"));
            } else {
                step.action().sendTo(writes);
                results.add(new StepResult(step, Outcome.ACCEPTED, ""));
            }
            snapshot = writes.snapshot;
        }
        return snapshot.withResults(results);
    }

    @Override
    public void addTags(Action.AddTags action) {
        change(
                action.torrent(),
                it -> Stream.of(it.withTags(Stream.concat(it.tags().stream(), action.tags().stream())
                        .distinct()
                        .toList())));
    }

    @Override
    public void removeTags(Action.RemoveTags action) {
        change(
                action.torrent(),
                it -> Stream.of(it.withTags(it.tags().stream()
                        .filter(tag -> !action.tags().contains(tag))
                        .toList())));
    }

    @Override
    public void setShareLimits(Action.SetShareLimits action) {
        change(action.torrent(), it -> Stream.of(it.withShareLimits(action.limits())));
    }

    @Override
    public void deleteTorrent(Action.DeleteTorrent action) {
        change(action.torrent(), it -> Stream.empty());
    }

    @Override
    public void removeRow(Action.RemoveRow action) {
        action.recheck().ifPresent(torrent -> change(torrent, it -> Stream.empty()));
        dropRows(action.service(), this::isOwn);
        if (action.blocklist()) {
            addToHistory(HistoryRow.Type.FAILED);
        }
    }

    @Override
    public void ignoreRow(Action.IgnoreRow action) {
        dropRows(action.service(), this::isOwn);
        addToHistory(HistoryRow.Type.IGNORED);
    }

    @Override
    public void refreshQueue(Action.RefreshQueue action) {
        Set<String> listed = snapshot.listings().values().stream()
                .flatMap(listing -> listing.value().stream())
                .flatMap(listing -> listing.torrents().stream())
                .flatMap(torrent -> torrent.id().hashes().stream())
                .collect(Collectors.toSet());
        dropRows(
                action.service(),
                row -> isOwn(row)
                        || (!row.usenet()
                                && !listed.contains(row.downloadId().orElse("").toLowerCase(Locale.ROOT))));
    }

    @Override
    public void markFailed(Action.MarkFailed action) {
        addToHistory(HistoryRow.Type.FAILED);
    }

    // No further write follows from the next four before the next cycle.

    @Override
    public void deselectFiles(Action.DeselectFiles action) {}

    @Override
    public void lookForFiles(Action.LookForFiles action) {}

    @Override
    public void sendToBack(Action.SendToBack action) {}

    @Override
    public void search(Action.Search action) {}

    private boolean isListed(TorrentRef ref) {
        return Stream.ofNullable(snapshot.listings().get(ref.client()))
                .flatMap(listing -> listing.value().stream())
                .flatMap(listing -> listing.torrents().stream())
                .anyMatch(torrent -> torrent.id().sameAs(ref.id()));
    }

    private boolean isOwn(QueueRow row) {
        return row.downloadId().filter(download.id()::equals).isPresent();
    }

    private void change(TorrentRef ref, Function<Torrent, Stream<Torrent>> change) {
        Map<Service, Reading<Listing>> listings = new LinkedHashMap<>(snapshot.listings());
        listings.computeIfPresent(
                ref.client(),
                (client, reading) -> reading.map(listing -> new Listing(
                        listing.torrents().stream()
                                .flatMap(it -> it.id().sameAs(ref.id()) ? change.apply(it) : Stream.of(it))
                                .toList(),
                        listing.transfer(),
                        listing.uptime())));
        snapshot = snapshot.withListings(listings);
    }

    private void dropRows(Service arr, Predicate<QueueRow> gone) {
        Map<Service, Reading<List<QueueRow>>> queues = new LinkedHashMap<>(snapshot.queues());
        queues.computeIfPresent(
                arr,
                (key, reading) ->
                        reading.map(rows -> rows.stream().filter(gone.negate()).toList()));
        snapshot = snapshot.withQueues(queues);
    }

    private void addToHistory(HistoryRow.Type type) {
        Need.History need = new Need.History(download.service(), download.id());
        Details details = snapshot.details();
        details.get(need).flatMap(Reading::value).ifPresent(rows -> {
            HistoryRow row = new HistoryRow(
                    FIRST_HISTORY_ID + rows.size(),
                    type,
                    download.id(),
                    "",
                    snapshot.now(),
                    OptionalLong.empty(),
                    false);
            List<HistoryRow> more = Stream.concat(rows.stream(), Stream.of(row)).toList();
            snapshot = snapshot.withDetails(details.plus(List.of(Details.of(need, Reading.of(more)))));
        });
    }
}
