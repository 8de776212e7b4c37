package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.FileFact;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.JobPolicy;
import java.util.Optional;
import java.util.Set;

/** {@code remove_missing_files}. */
final class MissingFilesRule implements Rule {
    private static final Set<String> TEXTS = Set.of(
            "qBittorrent is reporting missing files",
            "The download is missing files",
            "DownloadClientQbittorrentTorrentStateMissingFiles");

    static boolean isNothingEligible(String message) {
        return message.startsWith("No files found are eligible for import in");
    }

    /** A finished media file that the *arr cannot see means that the *arr has lost its mount. */
    static Verdict nothingEligible(Pass pass, Download download, String message) {
        if (download.listed().isPresent() && !download.watch().files().contains(FileFact.FINISHED_MEDIA)) {
            // What was noted before the torrent finished is out of date, so read until nothing can change.
            boolean settled = download.watch().files().contains(FileFact.FINISHED);
            Optional<Hold> unread = settled ? Optional.empty() : FileLists.refresh(pass, download);
            if (unread.isPresent()) {
                return Verdict.held(unread.get());
            }
        }
        return download.watch().files().contains(FileFact.FINISHED_MEDIA)
                ? Verdict.held(new Hold(Reason.MOUNT_LOST, ""))
                : Verdict.match(message);
    }

    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        if (download.isImported() || download.isDownloading()) {
            return Verdict.CLEAR;
        }
        boolean missing = download.listed().isPresent()
                ? download.isIn(TorrentState.MISSING_FILES)
                : download.anyRow(row -> TEXTS.contains(row.errorMessage()));
        if (missing) {
            return Verdict.match("files are missing");
        }
        return download.importProblems().stream()
                .filter(MissingFilesRule::isNothingEligible)
                .findFirst()
                .map(message -> nothingEligible(pass, download, message))
                .orElse(Verdict.NO_EVIDENCE);
    }
}
