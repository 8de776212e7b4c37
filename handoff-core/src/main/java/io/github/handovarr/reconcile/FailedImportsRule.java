package io.github.handovarr.reconcile;

import io.github.handovarr.policy.JobPolicy;

/** {@code remove_failed_imports}. */
final class FailedImportsRule implements Rule {
    @Override
    public Verdict judge(Pass pass, Download download, JobPolicy job) {
        if (download.isImported()) {
            return Verdict.CLEAR;
        }
        Verdict verdict = Verdict.NO_EVIDENCE;
        for (String message : download.importProblems()) {
            if (job.messagePatterns().stream().anyMatch(pattern -> Glob.matches(pattern, message))) {
                if (!MissingFilesRule.isNothingEligible(message)) {
                    return Verdict.match(message);
                }
                verdict = MissingFilesRule.nothingEligible(pass, download, message);
            }
        }
        return verdict;
    }
}
