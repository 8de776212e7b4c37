package io.github.handovarr.internal.job;

import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.FileFact;
import io.github.handovarr.model.Torrent;
import java.util.Optional;
import java.util.Set;

/** {@code remove_bad_files}. It goes by the files' names alone, never by how many peers have them. */
public final class BadFilesRule {

    private BadFilesRule() {}

    static Verdict judge(Facts facts) {
        if (facts.torrent().filter(Torrent::hasMetadata).isEmpty()) {
            return Verdict.NO_EVIDENCE;
        }
        if (facts.download().isWorthReading()) {
            // A file may be renamed while its torrent waits for the cleaner, and only a new list shows that.
            boolean waiting = facts.handoff().isPresent() && !facts.hasMoved();
            Optional<Hold> unread = waiting ? Hold.ifUnread("file list", facts.files()) : facts.unreadFiles();
            if (unread.isPresent()) {
                return unread.get().verdict();
            }
        }
        if (!facts.watch().files().contains(FileFact.LISTED)) {
            return Verdict.NO_EVIDENCE;
        }
        Optional<String> blocked = facts.settings().blockedFiles().stream()
                .filter(facts.watch().blockedBy()::contains)
                .findFirst();
        if (blocked.isPresent()) {
            return Verdict.match("a file fits " + blocked.get() + " in blocked_files");
        }
        Set<FileFact> files = facts.watch().files();
        if (hasAcceptable(facts)) {
            return Verdict.CLEAR;
        } else if (files.contains(FileFact.UNKNOWN)) {
            return new Verdict(
                    Verdict.Kind.NO_EVIDENCE,
                    "its files are of a kind that Handovarr does not know",
                    Optional.of(Reason.UNKNOWN_FILES));
        }
        return Verdict.match(
                files.contains(FileFact.UNUSABLE)
                        ? "only a disc image, or an archive that lacks a part"
                        : "no acceptable file");
    }

    public static boolean hasAcceptable(Facts facts) {
        Set<FileFact> files = facts.watch().files();
        return files.contains(FileFact.ACCEPTABLE)
                || (facts.settings().keepArchives() && files.contains(FileFact.ARCHIVE));
    }
}
