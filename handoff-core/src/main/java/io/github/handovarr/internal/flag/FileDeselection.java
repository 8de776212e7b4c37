package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.BadFilesRule;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.FileKinds;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Retries;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.FileFact;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The other half of {@code remove_bad_files}: it stops the unwanted files of a torrent that has acceptable ones.
 *
 * @param watch the download's watch, with the attempt
 * @param changes the step, and the news of it
 * @param held what to say if a hold stops it, and there is nothing else to say of the download
 */
record FileDeselection(Watch watch, StageResult changes, Optional<StageResult> held) {
    private static final StageResult NONE = new StageResult.Builder().build();

    static FileDeselection of(Facts facts, Guards guards, Watch watch) {
        Download download = facts.download();
        JobPolicy job = facts.settings();
        Set<FileFact> files = watch.files();
        boolean needed = (BadFilesRule.hasAcceptable(facts) || files.contains(FileFact.UNKNOWN))
                && (files.contains(FileFact.UNWANTED_SELECTED)
                        || (files.contains(FileFact.ARCHIVE_SELECTED) && !job.keepArchives()));
        FileDeselection nothing =
                new FileDeselection(needed ? watch : watch.withDeselecting(Optional.empty()), NONE, Optional.empty());
        if (!needed
                || !(facts.isDownloading() || facts.isStalled())
                || download.listed.isEmpty()
                || job.actionMode() != ActionMode.REMOVE) {
            return nothing;
        }
        Listed listed = download.listed.get();
        Reading<Privacy> privacy = facts.lookup().privacy(listed);
        // A private tracker counts a partial download as a hit-and-run, and a handoff's files are the cleaner's.
        if (privacy.value().isPresent()
                && (facts.view().policy.resolve(job, privacy.value().get()).kind() != ResolvedAction.Kind.REMOVE
                        || !facts.draft().liveHandoffs(download).isEmpty())) {
            return nothing;
        }
        Optional<Verdict> byPerson = privacy.value().flatMap(known -> Jobs.chosenByPerson(facts));
        if (byPerson.filter(Verdict::clears).isPresent()) {
            return nothing;
        }
        Flag flag = Flag.of(facts, Verdict.NO_EVIDENCE);
        Optional<Hold> hold = Hold.ifUnread("privacy", privacy)
                .or(() -> byPerson.map(Hold::insteadOfMatch))
                .or(() -> guards.crossSeed.check(facts.beforeWrite()))
                .or(() -> facts.beforeWrite().unreadFiles())
                .or(() -> Retries.backOff(facts.view(), Write.DESELECT, watch.deselecting()));
        if (hold.isPresent()) {
            return new FileDeselection(watch, NONE, Optional.of(flag.decide(watch, hold.get())));
        }
        List<Integer> indexes = unwanted(facts);
        Hold said = new Hold(Reason.DESELECTING, indexes.size() == 1 ? "1 file" : indexes.size() + " files");
        return new FileDeselection(
                watch.withDeselecting(Retries.next(watch.deselecting(), facts.now())),
                new StageResult.Builder()
                        .addSteps(new Step(
                                download.id, OptionalLong.empty(), new Action.DeselectFiles(listed.ref(), indexes)))
                        // The torrent itself is good, so the job's usual action is not what will happen to it.
                        .addDecisions(flag.decision(watch, said, Optional.empty())
                                .withAction(Optional.empty())
                                .withChanged(true))
                        .build(),
                Optional.empty());
    }

    private static List<Integer> unwanted(Facts facts) {
        List<TorrentFile> files = facts.filesNow().value().orElseThrow();
        FileKinds kinds = FileKinds.of(facts.download(), files);
        return files.stream()
                .filter(file -> file.selected()
                        && (kinds.of(file).isUnwanted()
                                || (kinds.of(file).isPartOfArchive()
                                        && !facts.settings().keepArchives())))
                .map(TorrentFile::index)
                .sorted()
                .toList();
    }
}
