package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.FileFact;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The other half of {@code remove_bad_files}: stops the unwanted files of a torrent that has acceptable ones. */
final class Deselection {
    private Deselection() {}

    /** Returns what to say of it, if anything. Once the files are seen to be off, the user may select them again. */
    static Optional<Hold> run(Pass pass, Download download, JobPolicy job) {
        boolean running = download.isIn(TorrentState.DOWNLOADING) || download.isIn(TorrentState.STALLED);
        if (!isNeeded(download, job) && download.watch().deselecting().isPresent()) {
            download.remember(download.watch().withDeselecting(Optional.empty()));
        }
        if (!running || job.actionMode() != ActionMode.REMOVE || !isNeeded(download, job)) {
            return Optional.empty();
        }
        Listed listed = download.listed().orElseThrow();
        Reading<Privacy> privacy = Privacies.of(pass, listed);
        if (privacy.value().isEmpty()) {
            return Optional.of(Hold.unread("privacy", privacy));
        }
        // A private tracker counts a partial download as a hit-and-run, and a handoff's files are the cleaner's.
        if (pass.policy.resolve(job, privacy.value().get()).kind() != ResolvedAction.Kind.REMOVE
                || !pass.downloads().draftsOf(download).isEmpty()) {
            return Optional.empty();
        }
        Verdict origin = Origins.check(pass, download, job, Verdict.match(""), false);
        if (!origin.matches()) {
            return origin.isHeld() ? Optional.of(origin.hold()) : Optional.empty();
        }
        Optional<Hold> hold =
                pass.clients.crossSeeds().holdBeforeWrite(pass, listed).or(() -> FileLists.learn(pass, download, true));
        if (hold.isPresent()) {
            return hold;
        }

        Optional<Attempts> earlier = download.watch().deselecting();
        if (!Retries.isDue(pass, earlier)) {
            return Hold.of(Reason.WRITE_FAILED, Retries.describe(Write.DESELECT, earlier.orElseThrow()));
        }
        List<Integer> indexes = FileLists.toDeselect(pass, download, job);
        download.remember(download.watch().withDeselecting(Retries.next(earlier, pass.now)));
        pass.send(new Step(download.id(), OptionalLong.empty(), new Action.DeselectFiles(listed.ref(), indexes)));
        return Hold.of(Reason.DESELECTING, indexes.size() == 1 ? "1 file" : indexes.size() + " files");
    }

    private static boolean isNeeded(Download download, JobPolicy job) {
        Set<FileFact> facts = download.watch().files();
        return BadFilesRule.hasAcceptable(facts, job)
                && (facts.contains(FileFact.UNWANTED_SELECTED)
                        || (facts.contains(FileFact.ARCHIVE_SELECTED) && !job.keepArchives()));
    }
}
