package io.github.handovarr.embedding;

import static io.github.handovarr.policy.ActionMode.TAG_ONLY;

import io.github.handovarr.Handovarr;
import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import java.nio.file.Path;

/** The least that a tool needs in order to embed Handovarr. */
final class OneCycle {
    private OneCycle() {}

    static void run(String qbitUrl, String user, String password, String sonarrUrl, String apiKey) {
        // snippet: connect
        var qbit = QbitClient.builder(qbitUrl).login(user, password).build();
        var sonarr = ArrClient.builder(ServiceType.SONARR, sonarrUrl, apiKey).build();
        // end snippet

        // snippet: cycle
        var policy = Policy.builder()
                .enable(Job.REMOVE_STALLED, job -> job.actionMode(TAG_ONLY))
                .build();
        try (var store = SqliteLedgerStore.open(Path.of("data"))) {
            var handovarr =
                    Handovarr.builder(policy, store).client(qbit).arr(sonarr).build();
            handovarr.runCycle().decisions().forEach(System.out::println);
        }
        // end snippet
    }
}
