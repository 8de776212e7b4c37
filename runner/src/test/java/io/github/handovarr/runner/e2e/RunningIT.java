package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Fault;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A {@code run} that lasts: what may happen beside it, and how it ends. */
class RunningIT extends Packaged {
    private Download stalled;

    @BeforeEach
    void grab() {
        stalled = arr.grab("Show.S01E01");
    }

    @Test
    void statusWorksBesideItASecondRunIsRefusedAndSigtermEndsIt() {
        // With the default timer, the signal finds it asleep.
        configure("", "action_mode: tag_only");
        JarProcess run = launch("run");
        run.await("the handoff", () -> run.log().contains("handed off"));

        JarProcess second = launch("run");
        JarProcess status = launch("status", "--json");
        assertThat(second.exitsWith(2).log()).contains("another Handovarr is running");
        assertThat(status.exitsWith(0).json().path("handoffs")).singleElement().satisfies(handoff -> {
            assertThat(handoff.path("hash").asText()).isEqualTo(stalled.hash());
            assertThat(handoff.path("title").asText()).isEqualTo("Show.S01E01");
            assertThat(handoff.path("job").asText()).isEqualTo("remove_stalled");
            assertThat(handoff.path("state").asText()).isEqualTo("waiting");
            assertThat(Instant.parse(handoff.path("since").asText())).isInThePast();
            assertThat(handoff.path("overdue").toString()).isEqualTo("false");
        });

        run.terminate().exitsWith(0);
        assertThat(run.log()).doesNotContain("ERROR", "Exception");
        assertThat(run.out()).isEmpty();
        assertThat(proxy.writes()).hasSize(1);
        assertThat(arr.requests())
                .as("detect_deletions is off")
                .noneMatch(request -> request.path().contains("rootfolder"));
    }

    @Test
    void sigtermEndsItWhileAServiceHangs() {
        // The request would outlast the test.
        configure(QUICK + ", request_timeout: 3600", "action_mode: tag_only");
        Fault hang = proxy.on("POST", "torrents/addTags").hang();
        JarProcess run = launch("run");
        run.await("the write that hangs", () -> hang.hits() > 0);

        assertThat(run.terminate().exitsWith(0).log()).doesNotContain("ERROR", "Exception");

        hang.clear();
        cycle();
        assertThat(stalled.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(home.handoff(stalled).state()).isEqualTo(HandoffState.WAITING);
    }
}
