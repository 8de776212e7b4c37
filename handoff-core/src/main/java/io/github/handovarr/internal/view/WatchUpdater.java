package io.github.handovarr.internal.view;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.FileFact;
import io.github.handovarr.ledger.bookkeeping.GrabCheck;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TrackerReply;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Brings a download's watch up to date with the snapshot. Of a file list or a history it keeps a few facts, so that a
 * steady cycle need not read either again.
 */
final class WatchUpdater {
    private WatchUpdater() {}

    static Watch learn(View view, Download download, Watch stored) {
        Watch watch = download.listed
                .flatMap(listed -> files(view, listed, stored))
                .map(files -> withFiles(view, download, stored, files))
                .orElse(stored);
        Optional<TrackerReply> answered =
                download.listed.flatMap(listed -> view.peek(new Need.Trackers(listed.service(), listed.hash())));
        watch = answered.isEmpty() || answered.equals(watch.trackerReply()) ? watch : watch.withTrackerReply(answered);
        if (!download.isQueued()) {
            return watch;
        }
        List<Long> items = download.rows.stream()
                .flatMapToLong(row -> row.itemId().stream())
                .distinct()
                .sorted()
                .boxed()
                .toList();
        watch = items.equals(watch.itemIds()) ? watch : watch.withItemIds(items);
        // Deleting a parent deletes its history, so what that said no longer holds.
        watch = watch.hasParent() == download.hasParent()
                ? watch
                : watch.withHasParent(download.hasParent()).withGrabCheck(Optional.empty());
        return withOrigin(
                view, download, Alternatives.noted(view, download, watch).withAbsentSince(Optional.empty()));
    }

    private static Optional<List<TorrentFile>> files(View view, Listed listed, Watch watch) {
        boolean moved = !watch.filesPath().equals(view.filesKey(listed.torrent()));
        return view.peek(new Need.FileList(listed.service(), listed.hash()))
                .or(() -> moved ? Optional.empty() : view.peek(new Need.KnownFiles(listed.service(), listed.hash())));
    }

    private static Watch withFiles(View view, Download download, Watch watch, List<TorrentFile> files) {
        FileKinds kinds = FileKinds.of(download, files);
        Set<FileFact> facts = EnumSet.noneOf(FileFact.class);
        // Files are deselected once. Whatever is selected again after that, the user wants.
        Predicate<FileFact> stillOpen = fact ->
                !watch.files().contains(FileFact.LISTED) || watch.files().contains(fact);
        for (TorrentFile file : files) {
            FileKind kind = kinds.of(file);
            facts.add(FileFact.LISTED);
            if (kinds.isNamedSample(file) || kind == FileKind.MEDIA) {
                facts.add(kinds.isNamedSample(file) ? FileFact.SAMPLE : FileFact.FULL_MEDIA);
            }
            switch (kind) {
                case MEDIA -> facts.add(FileFact.ACCEPTABLE);
                case ARCHIVE -> facts.add(FileFact.ARCHIVE);
                case DANGEROUS -> facts.add(FileFact.DANGEROUS);
                case UNUSABLE -> facts.add(FileFact.UNUSABLE);
                default -> {}
            }
            if (file.selected() && (kind.isPartOfArchive() || kind.isUnwanted())) {
                Stream.of(kind.isPartOfArchive() ? FileFact.ARCHIVE_SELECTED : FileFact.UNWANTED_SELECTED)
                        .filter(stillOpen)
                        .forEach(facts::add);
            }
        }

        if (kinds.mayBeOfUnknownKind()) {
            facts.add(FileFact.UNKNOWN);
        }
        return watch.withFiles(facts)
                .withBlockedBy(FileKinds.blockedBy(view.policy, files))
                .withFilesPath(view.filesKey(download.torrent.orElseThrow()));
    }

    private static Watch withOrigin(View view, Download download, Watch watch) {
        if (view.peek(new Need.History(download.id.service(), download.id.id())).isEmpty()) {
            return watch;
        }

        Optional<GrabCheck> known = GrabLookup.remembered(view, download, watch);
        return GrabLookup.read(view, view::fetched, download)
                .value()
                .filter(check -> known.filter(old -> old.grabbed() == check.grabbed()
                                && old.byAnother() == check.byAnother()
                                && old.interactive() == check.interactive())
                        .isEmpty())
                .map(watch::withGrabCheck)
                .orElse(watch);
    }
}
