package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** qBittorrent goes away and comes back under a Handovarr that keeps running. */
class QbitRestartIT extends Packaged {
    private List<Download> handedOff;
    private JarProcess run;

    @Override
    void listServices() {
        // Directly, so that it meets the real refused connections and stale sessions.
        home.client(qbit.url());
        home.arr(arr);
    }

    @BeforeEach
    void handOff() {
        qbit.addMany(3);
        handedOff =
                arr.grabAll(List.of(Release.of("Stalled"), Release.of("Magnet").magnet()));
        configure("action_mode: tag_only");
        run = launch("run");
        run.await(
                "the handoffs",
                () -> home.ledger().openHandoffs().stream()
                                .filter(Handoff::tagged)
                                .count()
                        == 2);
    }

    @Test
    void aRestartIsNoRemoval() {
        qbit.stop();
        arr.refresh();
        assertThat(arr.queue()).isEmpty();
        awaitHandoffs(Reason.CLIENT_UNAVAILABLE);

        qbit.launch();

        assertTheyGoOnAsBefore();
    }

    @Test
    void aLostResumeFolderIsNoRemoval() {
        qbit.restartWithoutResumeStore();
        assertThat(qbit.torrents()).isEmpty();
        arr.refresh();
        awaitHandoffs(Reason.MASS_VANISHING);

        qbit.restart();

        assertTheyGoOnAsBefore();
    }

    private void awaitHandoffs(Reason reason) {
        run.await(
                "both handoffs to be " + reason,
                () -> home.ledger().openHandoffs().stream()
                                .filter(handoff -> handoff.reason() == reason)
                                .count()
                        == 2);
        awaitPasses(run, 3);
        assertThat(arr.writes()).isEmpty();
    }

    private void assertTheyGoOnAsBefore() {
        arr.refresh();
        awaitHandoffs(Reason.AWAITING_CLEANER);
        assertThat(handedOff).allSatisfy(download -> assertThat(download.tags()).containsExactly(TAG, PUBLIC_TAG));

        new Cleaner(qbit).run();
        run.await("the follow-ups", () -> home.ledger().openHandoffs().isEmpty());
        run.terminate().exitsWith(0);
        assertThat(handedOff).allSatisfy(download -> {
            assertFollowedUpOnce(download);
            assertThat(home.handoff(download).reason()).isEqualTo(Reason.BLOCKLISTED);
        });
    }
}
