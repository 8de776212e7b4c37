package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Strikes;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One download as this pass sees it: its queue rows, its torrent and its watch. A torrent is judged by its client's
 * state, so that the *arr's language does not matter; the queue's English texts serve only where there is no torrent.
 */
final class Download {
    private static final String STALLED_TEXT = "The download is stalled with no connections";

    private final Pass pass;
    private final DownloadId id;
    private final List<QueueRow> rows;
    private final Clients.Location location;
    private Watch watch;
    private @Nullable Draft draft;

    Download(Pass pass, DownloadId id, List<QueueRow> rows, Clients.Location location) {
        this.pass = pass;
        this.id = id;
        this.rows = rows;
        this.location = location;
        Optional<TorrentRef> ref = location.listed().map(Listed::ref);
        Watch old = pass.watches.get(id);
        // The same hash added anew is a new download, with no strikes.
        boolean anew = old == null
                || (ref.isPresent()
                        && old.torrent()
                                .filter(seen -> !seen.id().sameAs(ref.get().id()))
                                .isPresent());
        this.watch = old == null || anew ? Watch.builder().download(id).build() : old;
        if (ref.isPresent() && !ref.equals(watch.torrent())) {
            watch = watch.withTorrent(ref);
        }
        if (!rows.isEmpty()) {
            List<Long> items = itemIds(rows);
            watch = items.equals(watch.itemIds()) ? watch : watch.withItemIds(items);
            // Deleting a parent deletes its history, so what that said no longer holds.
            watch = watch.hasParent() == parentId().isPresent() ? watch : watch.withGrabCheck(Optional.empty());
            watch = watch.withHasParent(parentId().isPresent()).withAbsentSince(Optional.empty());
            pass.watches.put(id, watch);
        }
    }

    DownloadId id() {
        return id;
    }

    /** Returns its rows by id; none if it has left the queue, or the *arr did not answer. */
    List<QueueRow> rows() {
        return rows;
    }

    Optional<Listed> listed() {
        return location.listed();
    }

    Optional<Torrent> torrent() {
        return listed().map(Listed::torrent);
    }

    /** Returns why it is not known where its torrent is. */
    Optional<Hold> doubt() {
        return location.doubt();
    }

    Watch watch() {
        return watch;
    }

    void remember(Watch next) {
        watch = next;
        pass.watches.put(id, next);
    }

    /** Returns the handoff that keeps the jobs away from it. */
    Optional<Draft> draft() {
        return Optional.ofNullable(draft);
    }

    void claim(Draft by) {
        draft = by;
    }

    String title() {
        return rows.isEmpty()
                ? torrent().map(Torrent::name).orElse(id.id())
                : rows.get(0).title();
    }

    String clientName() {
        return rows.isEmpty() ? "" : rows.get(0).downloadClient();
    }

    boolean usenet() {
        return !rows.isEmpty() && rows.get(0).usenet();
    }

    OptionalLong parentId() {
        for (QueueRow row : rows) {
            if (row.parentId().isPresent()) {
                return row.parentId();
            }
        }
        return OptionalLong.empty();
    }

    /** Returns the ids, in lower case, under which a queue may list it. */
    List<String> hashes() {
        return torrent()
                .map(torrent -> torrent.id().hashes())
                .orElseGet(() -> List.of(id.id().toLowerCase(Locale.ROOT)));
    }

    /** Returns why no job may touch it, if that is so. */
    Optional<Reason> handsOff() {
        boolean queued = id.service().type().isArr();
        Policy policy = pass.policy;
        if (torrent()
                .filter(torrent ->
                        policy.protects(torrent.tags()) || (!queued && policy.protects(List.of(torrent.category()))))
                .isPresent()) {
            return Optional.of(Reason.PROTECTED);
        }
        boolean ignored = queued
                ? policy.ignores(clientName())
                : listed().filter(listed -> listed.client().isIgnored(policy)).isPresent();
        return ignored ? Optional.of(Reason.IGNORED_CLIENT) : Optional.empty();
    }

    /** Returns whether a verdict could lead anywhere, and so is worth a request. */
    boolean isWorthReading() {
        return doubt().isEmpty() && handsOff().isEmpty();
    }

    boolean anyRow(Predicate<QueueRow> test) {
        for (QueueRow row : rows) {
            if (test.test(row)) {
                return true;
            }
        }
        return false;
    }

    boolean isIn(TorrentState state) {
        return torrent().filter(torrent -> torrent.state() == state).isPresent();
    }

    boolean isDownloading() {
        return listed().isPresent()
                ? isIn(TorrentState.DOWNLOADING)
                : anyRow(row -> row.status() == QueueRow.Status.DOWNLOADING && row.sizeLeft() > 0);
    }

    boolean isStalled() {
        return listed().isPresent()
                ? isIn(TorrentState.STALLED)
                : anyRow(row -> row.errorMessage().equals(STALLED_TEXT));
    }

    boolean isComplete() {
        return torrent()
                .map(Torrent::complete)
                .orElseGet(() -> anyRow(row -> row.status() == QueueRow.Status.COMPLETED));
    }

    boolean isImporting() {
        return anyRow(row -> row.importState() == QueueRow.Import.RUNNING);
    }

    boolean isImported() {
        return anyRow(row -> row.importState() == QueueRow.Import.DONE);
    }

    long completedBytes() {
        return torrent()
                .map(Torrent::completedBytes)
                .orElseGet(() ->
                        rows.isEmpty() ? 0 : rows.get(0).size() - rows.get(0).sizeLeft());
    }

    long bytesLeft() {
        return torrent()
                .map(Torrent::bytesLeft)
                .filter(left -> left > 0)
                .orElseGet(() -> rows.isEmpty() ? 0 : rows.get(0).sizeLeft());
    }

    /** Returns the messages of an import that is stuck, unless the client is checking or moving the files. */
    List<String> importProblems() {
        if (isIn(TorrentState.OTHER) || isImporting()) {
            return List.of();
        }
        for (QueueRow row : rows) {
            if (row.status() == QueueRow.Status.COMPLETED && row.importState() == QueueRow.Import.STUCK) {
                return row.messages();
            }
        }
        return List.of();
    }

    int strikes(Job job) {
        Strikes strikes = watch.strikes().get(job);
        return strikes == null ? 0 : strikes.count();
    }

    private static List<Long> itemIds(List<QueueRow> rows) {
        Set<Long> items = new TreeSet<>();
        rows.forEach(row -> row.itemId().ifPresent(items::add));
        return List.copyOf(items);
    }
}
