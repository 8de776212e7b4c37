package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.FileFact;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.JobPolicy;
import java.util.Optional;
import java.util.Set;

/** {@code remove_bad_files}. It goes by the files' names alone, never by how many peers have them. */
final class BadFilesRule implements Rule {
    /** A finished torrent is the *arr's to judge, and an unpacker's to open. */
    static boolean looksAt(Download download) {
        return (download.isIn(TorrentState.DOWNLOADING) || download.isIn(TorrentState.STALLED))
                && download.torrent().filter(Torrent::hasMetadata).isPresent();
    }

    static boolean hasAcceptable(Set<FileFact> facts, JobPolicy job) {
        return facts.contains(FileFact.ACCEPTABLE) || (job.keepArchives() && facts.contains(FileFact.ARCHIVE));
    }

    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        // A small fake can finish between the flag and the write, and is no better for it.
        boolean flagged = download.draft().isPresent() || download.strikes(job.job()) > 0;
        if (!looksAt(download) && !(flagged && download.isComplete())) {
            return Verdict.NO_EVIDENCE;
        }
        if (!download.watch().files().contains(FileFact.LISTED) && download.isWorthReading()) {
            Optional<Hold> unread = FileLists.refresh(pass, download);
            if (unread.isPresent()) {
                return Verdict.held(unread.get());
            }
        }
        Set<FileFact> facts = download.watch().files();
        return facts.contains(FileFact.LISTED) && !hasAcceptable(facts, job)
                ? Verdict.match("no acceptable file")
                : Verdict.NO_EVIDENCE;
    }
}
