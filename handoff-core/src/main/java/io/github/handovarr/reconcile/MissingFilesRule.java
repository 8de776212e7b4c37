package io.github.handovarr.reconcile;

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

    static boolean lacksFiles(Download download) {
        return download.listed().isPresent()
                ? download.isIn(TorrentState.MISSING_FILES)
                : download.anyRow(row -> TEXTS.contains(row.errorMessage()));
    }

    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        return judge(pass, download, false);
    }

    @Override
    public Verdict confirm(Pass pass, Download download, JobPolicy job) {
        return judge(pass, download, true);
    }

    private static Verdict judge(Pass pass, Download download, boolean fresh) {
        if (download.isImported() || download.isDownloading()) {
            return Verdict.CLEAR;
        }
        if (lacksFiles(download)) {
            return Verdict.match("files are missing");
        }
        if (download.importProblems().stream().noneMatch(ImportMessage::isNothingEligible)) {
            return Verdict.NO_EVIDENCE;
        }
        Optional<Hold> unread = download.listed().flatMap(listed -> FileLists.learn(pass, download, fresh));
        if (unread.isPresent()) {
            return Verdict.held(unread.get());
        }
        ImportMessage gentlest = ImportMessage.of(download).get(0);
        return gentlest.fault() == ImportMessage.Fault.RELEASE
                ? Verdict.match(gentlest.text())
                : Verdict.held(gentlest.hold());
    }
}
