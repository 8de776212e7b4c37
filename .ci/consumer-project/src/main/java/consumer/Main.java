package consumer;

import io.github.handovarr.Handovarr;
import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.nio.file.Path;
import java.time.Duration;

/** Runs one whole handoff against the sandbox, with a new engine for each cycle, and fails on a wrong end state. */
public final class Main {
    private static final Policy POLICY = Policy.builder()
            .enable(Job.REMOVE_STALLED, job -> job.actionMode(ActionMode.TAG_ONLY).maxStrikes(0))
            .confirmRemovalAfter(Duration.ZERO)
            .build();

    private Main() {}

    public static void main(String[] args) {
        try (var qbit = SandboxQbit.start();
                var sonarr = SandboxArr.start(App.SONARR, qbit)) {
            var download = sonarr.grab("Show.S01E01");

            cycle(qbit, sonarr);
            expect(download.tags().contains("cleanup-ready"), "the stalled torrent is tagged");
            expect(sonarr.writes().isEmpty(), "Sonarr is told nothing while the torrent exists");

            new Cleaner(qbit).run();
            for (int i = 0; i < 3; i++) {
                cycle(qbit, sonarr);
            }
            expect(download.blocklist().size() == 1, "once it is gone, the release is blocklisted once");
            expect(download.searches().size() == 1, "and searched for once");
        }
    }

    private static void cycle(SandboxQbit qbit, SandboxArr sonarr) {
        try (var store = SqliteLedgerStore.open(Path.of("data"))) {
            Handovarr.builder(POLICY, store)
                    .client(QbitClient.builder(qbit.url()).login(Qbit.USERNAME, Qbit.PASSWORD).build())
                    .arr(ArrClient.builder(ServiceType.SONARR, sonarr.url(), sonarr.apiKey()).build())
                    .build()
                    .runCycle();
        }
    }

    private static void expect(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError("Not so: " + what);
        }
        System.out.println("consumer: " + what);
    }
}
