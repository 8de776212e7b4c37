package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.FileFact;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.JobPolicy;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** {@code remove_bad_files}. It goes by the files' names alone, never by how many peers have them. */
final class BadFilesRule implements Rule {
    static boolean hasAcceptable(Set<FileFact> facts, JobPolicy job) {
        return facts.contains(FileFact.ACCEPTABLE) || (job.keepArchives() && facts.contains(FileFact.ARCHIVE));
    }

    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        return judge(
                download,
                job,
                () -> download.draft().isPresent()
                        ? FileLists.recheck(pass, download)
                        : FileLists.learn(pass, download, false));
    }

    @Override
    public Verdict confirm(Pass pass, Download download, JobPolicy job) {
        return judge(download, job, () -> FileLists.learn(pass, download, true));
    }

    private static Verdict judge(Download download, JobPolicy job, Supplier<Optional<Hold>> read) {
        if (download.torrent().filter(Torrent::hasMetadata).isEmpty()) {
            return Verdict.NO_EVIDENCE;
        }
        Optional<Hold> unread = download.isWorthReading() ? read.get() : Optional.empty();
        if (unread.isPresent()) {
            return Verdict.held(unread.get());
        }
        Set<FileFact> facts = download.watch().files();
        if (!facts.contains(FileFact.LISTED)) {
            return Verdict.NO_EVIDENCE;
        }
        return hasAcceptable(facts, job) ? Verdict.CLEAR : Verdict.match("no acceptable file");
    }
}
