package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.FileFact;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Details;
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

    /**
     * Brings the facts in the download's watch up to date. Returns the hold that is due if the list could not be read.
     *
     * @param fresh whether a write depends on them, so that they must come from the names that the files have now
     */
    static Optional<Hold> learn(Pass pass, Download download, boolean fresh) {
        Watch watch = download.watch();
        boolean known = watch.files().contains(FileFact.LISTED)
                && watch.filesPath().equals(download.torrent().orElseThrow().contentPath());
        return fresh || !known ? unread(read(pass, download)) : Optional.empty();
    }

    /** The same for a torrent that waits for the cleaner, from a list that the engine reads again now and then. */
    static Optional<Hold> recheck(Pass pass, Download download) {
        Listed listed = download.listed().orElseThrow();
        boolean moved = !download.watch().filesPath().equals(listed.torrent().contentPath());
        return moved
                ? learn(pass, download, true)
                : unread(pass.ask(new Need.KnownFiles(listed.client().service, listed.hash())));
    }

    private static Optional<Hold> unread(Reading<List<TorrentFile>> reading) {
        return reading.value().isEmpty() ? Optional.of(Hold.unread("file list", reading)) : Optional.empty();
    }

    /** Notes what a file list in the snapshot shows, whoever asked for it. */
    static void note(Pass pass, Download download) {
        download.listed()
                .flatMap(listed -> {
                    Details details = pass.snapshot.details();
                    boolean moved = !download.watch()
                            .filesPath()
                            .equals(listed.torrent().contentPath());
                    return details.get(new Need.FileList(listed.client().service, listed.hash()))
                            .flatMap(Reading::value)
                            .or(() -> moved
                                    ? Optional.empty()
                                    : details.get(new Need.KnownFiles(listed.client().service, listed.hash()))
                                            .flatMap(Reading::value));
                })
                .ifPresent(files -> note(download, files));
    }

    private static void note(Download download, List<TorrentFile> files) {
        FileKinds kinds = kinds(download, files);
        Set<FileFact> before = download.watch().files();
        Set<FileFact> facts = EnumSet.noneOf(FileFact.class);
        for (TorrentFile file : files) {
            FileKinds.Kind kind = kinds.of(file);
            facts.add(FileFact.LISTED);
            note(facts, FileFact.ACCEPTABLE, kind == FileKinds.Kind.MEDIA);
            note(facts, FileFact.ARCHIVE, kind == FileKinds.Kind.ARCHIVE);
            note(facts, FileFact.ARCHIVE_SELECTED, isPartOfArchive(kind) && file.selected());
            note(facts, FileFact.UNWANTED_SELECTED, kind == FileKinds.Kind.UNWANTED && file.selected());
        }
        // Files are deselected once. Whatever is selected again after that, the user wants.
        if (before.contains(FileFact.LISTED)) {
            facts.removeIf(fact -> (fact == FileFact.ARCHIVE_SELECTED || fact == FileFact.UNWANTED_SELECTED)
                    && !before.contains(fact));
        }
        download.remember(download.watch()
                .withFiles(facts)
                .withFilesPath(download.torrent().orElseThrow().contentPath()));
    }

    private static void note(Set<FileFact> facts, FileFact fact, boolean holds) {
        if (holds) {
            facts.add(fact);
        }
    }

    /** Returns the indexes of the unwanted files that are still selected. */
    static List<Integer> toDeselect(Pass pass, Download download, JobPolicy job) {
        List<TorrentFile> files = read(pass, download).value().orElse(List.of());
        FileKinds kinds = kinds(download, files);
        return files.stream()
                .filter(TorrentFile::selected)
                .filter(file -> kinds.of(file) == FileKinds.Kind.UNWANTED
                        || (isPartOfArchive(kinds.of(file)) && !job.keepArchives()))
                .map(TorrentFile::index)
                .sorted()
                .toList();
    }

    private static boolean isPartOfArchive(FileKinds.Kind kind) {
        return kind == FileKinds.Kind.ARCHIVE || kind == FileKinds.Kind.CHECKSUM;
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
}
