package io.github.handovarr.embedding;

import io.github.handovarr.Handovarr;
import io.github.handovarr.Listener;
import io.github.handovarr.job.Rule;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.LedgerStore;
import java.util.List;
import java.util.function.Consumer;

/** An engine with a rule, an override and a listener of your own. */
final class Extended {
    private Extended() {}

    static Handovarr build(LedgerStore store, ClientPort qbit, ArrPort radarr, Consumer<String> log) {
        // snippet: rule
        Rule noCams =
                download -> download.title().contains(".CAM.") ? Verdict.match("filmed in a cinema") : Verdict.CLEAR;
        var policy = Policy.builder()
                .enable(Job.CUSTOM, job -> job.maxStrikes(0))
                .override(when -> when.progressAbove(70), job -> job.maxStrikes(50))
                .build();
        // end snippet

        // snippet: listener
        Listener logNews = report -> report.decisions().stream()
                .filter(Decision::changed)
                .forEach(decision -> log.accept(decision.title() + ": " + decision.text()));
        var handovarr = Handovarr.builder(policy, store)
                .client(qbit)
                .arr(radarr)
                .rule(noCams)
                .listener(logNews)
                .build();
        // end snippet
        return handovarr;
    }

    static void run(Handovarr handovarr) {
        // snippet: run
        handovarr.run();
        // end snippet
    }

    static List<Request> keep(Handovarr handovarr, String title) {
        // snippet: keep
        List<Request> requests = handovarr.downloads().stream()
                .filter(download -> download.title().equals(title))
                .map(handovarr::keep)
                .toList();
        // end snippet
        return requests;
    }
}
