package io.github.handovarr.internal.job;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Glob;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.policy.JobPolicy;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** {@code remove_failed_imports}. */
final class FailedImportsRule {
    private static final Pattern CHARACTER_CLASS = Pattern.compile("\\[[^\\]]*]");
    private static final Pattern WORD = Pattern.compile("\\p{L}{3}");

    private FailedImportsRule() {}

    static Verdict judge(Facts facts) {
        Download download = facts.download();
        JobPolicy job = facts.settings();
        if (download.isImported()) {
            return Verdict.CLEAR;
        }
        if (download.listed.isPresent() && download.importProblems().stream().anyMatch(ImportMessage::dependsOnFiles)) {
            Optional<Hold> unread = facts.unreadFiles();
            if (unread.isPresent()) {
                return unread.get().verdict();
            }
        }
        List<ImportMessage> messages = ImportMessage.of(download, facts.watch());
        boolean ownPatterns = !job.messagePatterns().equals(JobPolicy.DEFAULT_MESSAGE_PATTERNS);
        Predicate<ImportMessage> taken = message ->
                ownPatterns ? fits(job, download, message) : message.fault().compareTo(ImportMessage.Fault.PERSON) > 0;
        // One file that may be good spares the whole download, unless a pattern of the user's takes that file too.
        for (ImportMessage message : messages) {
            boolean spares = message.fault().compareTo(ImportMessage.Fault.PERSON) <= 0;
            if (spares && !taken.test(message)) {
                return message.hold().verdict();
            }
        }
        boolean leftover = messages.stream().anyMatch(message -> message.fault() == ImportMessage.Fault.LEFTOVER);
        return messages.stream()
                .filter(taken)
                .findFirst()
                .map(message -> leftover ? Verdict.leftover(message.text()) : Verdict.match(message.text()))
                .orElse(Verdict.NO_EVIDENCE);
    }

    private static boolean fits(JobPolicy job, Download download, ImportMessage message) {
        // The client lists the very files that the *arr cannot find, which no pattern can outweigh.
        if (message.fault() == ImportMessage.Fault.MOUNT && download.listed.isPresent()) {
            return false;
        }
        return job.messagePatterns().stream()
                .filter(pattern -> !message.fault().isSystem() || spellsOutAWord(pattern))
                .anyMatch(pattern -> Glob.matches(pattern, message.text()));
    }

    /** A catch-all such as {@code *} was not written with a full disk in mind. */
    private static boolean spellsOutAWord(String pattern) {
        return WORD.matcher(CHARACTER_CLASS.matcher(pattern).replaceAll("?")).find();
    }
}
