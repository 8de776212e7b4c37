package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.FileFact;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.policy.JobPolicy;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a torrent's file list, and keeps only a few facts of it, so that a steady cycle reads none. */
final class FileLists {
    private FileLists() {}

    /** Reads the list afresh into the download's watch. Returns the hold that is due if it could not be read. */
    static Optional<Hold> refresh(Pass pass, Download download) {
        Reading<List<TorrentFile>> reading = read(pass, download);
        if (reading.value().isEmpty()) {
            return Optional.of(Hold.unread("file list", reading));
        }
        List<TorrentFile> files = reading.value().get();
        FileKinds kinds = kinds(download, files);
        Set<FileFact> facts = EnumSet.noneOf(FileFact.class);
        for (TorrentFile file : files) {
            FileKinds.Kind kind = kinds.of(file);
            facts.add(FileFact.LISTED);
            note(facts, FileFact.ACCEPTABLE, kind == FileKinds.Kind.MEDIA || kind == FileKinds.Kind.COMPANION);
            note(facts, FileFact.ARCHIVE, kind == FileKinds.Kind.ARCHIVE);
            note(facts, FileFact.ARCHIVE_SELECTED, kind == FileKinds.Kind.ARCHIVE && file.selected());
            note(facts, FileFact.UNWANTED_SELECTED, kind == FileKinds.Kind.UNWANTED && file.selected());
            note(facts, FileFact.FINISHED_MEDIA, kind == FileKinds.Kind.MEDIA && file.finished());
        }
        note(
                facts,
                FileFact.FINISHED,
                !files.isEmpty() && files.stream().allMatch(file -> file.finished() || isJunk(kinds, file)));
        download.remember(download.watch().withFiles(facts));
        return Optional.empty();
    }

    /** Returns the indexes of the unwanted files that are still selected. */
    static List<Integer> toDeselect(Pass pass, Download download, JobPolicy job) {
        List<TorrentFile> files = read(pass, download).value().orElse(List.of());
        FileKinds kinds = kinds(download, files);
        return files.stream()
                .filter(TorrentFile::selected)
                .filter(file -> kinds.of(file) == FileKinds.Kind.UNWANTED
                        || (kinds.of(file) == FileKinds.Kind.ARCHIVE && !job.keepArchives()))
                .map(TorrentFile::index)
                .sorted()
                .toList();
    }

    private static boolean isJunk(FileKinds kinds, TorrentFile file) {
        return kinds.of(file) != FileKinds.Kind.MEDIA;
    }

    private static Reading<List<TorrentFile>> read(Pass pass, Download download) {
        Listed listed = download.listed().orElseThrow();
        Need.FileList need = new Need.FileList(listed.client().service, listed.hash());
        return download.isWorthReading() ? pass.ask(need) : Reading.unavailable("not needed");
    }

    private static FileKinds kinds(Download download, List<TorrentFile> files) {
        return new FileKinds(
                files,
                List.of(download.title(), download.torrent().orElseThrow().name()));
    }

    private static void note(Set<FileFact> facts, FileFact fact, boolean holds) {
        if (holds) {
            facts.add(fact);
        }
    }
}
