package io.github.handovarr.internal.job;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.bookkeeping.FileFact;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.util.Set;

/** {@code remove_missing_files}. */
public final class MissingFilesRule {
    private static final Set<String> TEXTS = Set.of(
            "qBittorrent is reporting missing files",
            "The download is missing files",
            "DownloadClientQbittorrentTorrentStateMissingFiles");

    private MissingFilesRule() {}

    static Verdict judge(Facts facts) {
        Download download = facts.download();
        if (download.isImported() || download.isDownloading() || hasFoundFiles(facts)) {
            return Verdict.CLEAR;
        }
        if (lacksFiles(download)) {
            return Verdict.match("files are missing");
        }
        if (download.importProblems().stream().noneMatch(ImportMessage::isNothingEligible)) {
            return Verdict.NO_EVIDENCE;
        }
        return download.listed
                .flatMap(listed -> facts.unreadFiles())
                .map(Hold::verdict)
                .orElseGet(() -> {
                    ImportMessage gentlest =
                            ImportMessage.of(download, facts.watch()).get(0);
                    return gentlest.fault() == ImportMessage.Fault.RELEASE
                            ? Verdict.match(gentlest.text())
                            : gentlest.hold().verdict();
                });
    }

    /** A release that was flagged for having no media seeds too, so seeding alone does not clear it. */
    private static boolean hasFoundFiles(Facts facts) {
        Download download = facts.download();
        Set<FileFact> files = facts.watch().files();
        return (download.isIn(TorrentState.SEEDING) || download.isIn(TorrentState.STALLED))
                && download.importProblems().isEmpty()
                && facts.handoff()
                        .filter(known -> known.followUp().lacksMedia())
                        .isEmpty()
                && (files.isEmpty() || files.contains(FileFact.ACCEPTABLE) || files.contains(FileFact.ARCHIVE));
    }

    /** Returns whether a match of this job is for a release without media, rather than for files that have gone. */
    public static boolean lacksMedia(JobPolicy job, Download download) {
        return job.job() == Job.REMOVE_MISSING_FILES && !lacksFiles(download);
    }

    public static boolean lacksFiles(Download download) {
        return download.listed.isPresent()
                ? download.isIn(TorrentState.MISSING_FILES)
                : download.anyRow(row -> TEXTS.contains(row.errorMessage()));
    }
}
