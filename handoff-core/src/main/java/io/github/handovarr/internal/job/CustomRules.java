package io.github.handovarr.internal.job;

import io.github.handovarr.job.DownloadFacts;
import io.github.handovarr.job.Rule;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Reason;
import java.util.List;
import java.util.Objects;

/** The job {@code custom}: the rules that an embedding program has added. */
final class CustomRules {
    private CustomRules() {}

    /** The first match counts. Without one, the download is clear only if every rule says so. */
    static Verdict judge(List<Rule> rules, DownloadFacts download) {
        Verdict verdict = rules.isEmpty() ? Verdict.NO_EVIDENCE : Verdict.CLEAR;
        for (Rule rule : rules) {
            Verdict answer = ask(rule, download);
            if (answer.matches()) {
                return answer;
            }
            verdict = answer.clears() || verdict.isHeld() ? verdict : answer;
        }
        return verdict;
    }

    /** A bug in one rule must not stop every other handoff. Its message could hold a secret, so only its type is shown. */
    private static Verdict ask(Rule rule, DownloadFacts download) {
        try {
            return Objects.requireNonNull(rule.judge(download));
        } catch (RuntimeException e) {
            return Verdict.held(
                    Reason.UNREAD, "a custom rule threw " + e.getClass().getName());
        }
    }
}
