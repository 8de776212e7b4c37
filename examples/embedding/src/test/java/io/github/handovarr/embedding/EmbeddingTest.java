package io.github.handovarr.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.Handovarr;
import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.MemoryLedgerStore;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class EmbeddingTest {
    @Test
    void theSnippetStrikesAStalledTorrentAndRemembersIt() throws IOException {
        var data = Path.of("data");
        if (Files.exists(data)) {
            try (var files = Files.list(data)) {
                for (var file : files.toList()) {
                    Files.delete(file);
                }
            }
        }
        try (var qbit = SandboxQbit.start();
                var sonarr = SandboxArr.start(App.SONARR, qbit)) {
            var download = sonarr.grab("Show.S01E01");

            OneCycle.run(qbit.url(), Qbit.USERNAME, Qbit.PASSWORD, sonarr.url(), sonarr.apiKey());

            assertThat(SqliteLedgerStore.read(data).flagged()).singleElement().satisfies(decision -> {
                assertThat(decision.hash()).isEqualTo(download.hash());
                assertThat(decision.strikes()).isEqualTo(1);
                assertThat(decision.action().orElseThrow().tags())
                        .containsExactly("cleanup-ready", "cleanup-ready-public");
            });
            assertThat(download.tags()).isEmpty();
        }
    }

    @Test
    void theLoopFinishesAHandoffByLookingLongBeforeTheNextCycle() {
        var policy = Policy.builder()
                .enable(
                        Job.REMOVE_STALLED,
                        job -> job.actionMode(ActionMode.TAG_ONLY).maxStrikes(0))
                .confirmRemovalAfter(Duration.ZERO)
                .build();
        var thread = Executors.newSingleThreadExecutor();
        try (var qbit = SandboxQbit.start();
                var sonarr = SandboxArr.start(App.SONARR, qbit)) {
            var download = sonarr.grab("Show.S01E01");
            var handovarr = Handovarr.builder(policy, new MemoryLedgerStore())
                    .client(QbitClient.builder(qbit.url())
                            .login(Qbit.USERNAME, Qbit.PASSWORD)
                            .build())
                    .arr(ArrClient.builder(ServiceType.SONARR, sonarr.url(), sonarr.apiKey())
                            .build())
                    .build();
            var loop = thread.submit(() -> {
                Loop.run(handovarr, policy.timer(), Duration.ofMillis(20), report -> {});
                return null;
            });

            Await.until("the tag", () -> download.tags().contains("cleanup-ready"));
            assertThat(sonarr.blocklist()).isEmpty();
            new Cleaner(qbit).run();
            Await.until("the follow-up", () -> handovarr.ledger().openHandoffs().isEmpty());

            assertThat(loop).isNotDone();
            assertThat(download.blocklist()).hasSize(1);
            assertThat(download.searches()).hasSize(1);
        } finally {
            thread.shutdownNow();
        }
    }

    @Test
    void theReconcilerAloneStrikesThreeTimesAndThenPlansTheTags() {
        var ledger = Ledger.empty();
        var now = Instant.parse("2026-01-02T00:00:00Z");
        for (int strike = 1; strike <= 3; strike++) {
            var plan = ReconcilerAlone.pass(ledger, now);
            assertThat(plan.steps()).isEmpty();
            assertThat(plan.decisions()).singleElement().returns(Reason.STRUCK, decision -> decision.reason());
            ledger = plan.ledger();
            now = now.plus(Duration.ofMinutes(10));
        }

        var plan = ReconcilerAlone.pass(ledger, now);

        assertThat(plan.needs()).isEmpty();
        assertThat(plan.ledger().openHandoffs()).hasSize(1);
        assertThat(plan.steps())
                .singleElement()
                .extracting(step -> ((Action.AddTags) step.action()).tags())
                .isEqualTo(List.of("cleanup-ready", "cleanup-ready-private"));
    }

    @Test
    void aRuleOfYourOwnReplacesWhatItMatchesAndSparesWhatIsKept() throws InterruptedException {
        var log = new CopyOnWriteArrayList<String>();
        try (var qbit = SandboxQbit.start();
                var radarr = SandboxArr.start(App.RADARR, qbit)) {
            var cam = radarr.grab("Film.CAM.x264");
            var kept = radarr.grab("Rarity.CAM.x264");
            var good = radarr.grab("Other.WEB.x264");
            var handovarr = Extended.build(
                    new MemoryLedgerStore(),
                    QbitClient.builder(qbit.url())
                            .login(Qbit.USERNAME, Qbit.PASSWORD)
                            .build(),
                    ArrClient.builder(ServiceType.RADARR, radarr.url(), radarr.apiKey())
                            .build(),
                    log::add);
            assertThat(Extended.keep(handovarr, "Rarity.CAM.x264"))
                    .singleElement()
                    .matches(request -> request.granted());

            var loop = new Thread(() -> Extended.run(handovarr));
            loop.start();
            Await.until("the news", () -> log.stream().anyMatch(line -> line.startsWith("Film.CAM.x264")));
            handovarr.stop();
            loop.join();

            assertThat(log).anyMatch(line -> line.contains("filmed in a cinema"));
            assertThat(cam.blocklist()).hasSize(1);
            assertThat(kept.tags()).containsExactly("Keep");
            assertThat(kept.blocklist()).isEmpty();
            assertThat(good.blocklist()).isEmpty();
        }
    }
}
