package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.Torrent;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hybrid torrent is grabbed under its v1 hash, and listed under its v2 hash once it has metadata. */
class HybridIT extends Packaged {
    private final Release hybrid = Release.of("Hybrid").hybrid();

    @ParameterizedTest
    @ValueSource(strings = {"tag_only", "remove"})
    void fromAFileItIsBlocklistedThroughItsGrab(String mode) {
        Download download = arr.grab(hybrid);
        assertThat(download.downloadId()).isNotEqualTo(download.grabId());
        configure("action_mode: " + mode);

        runOnce();
        if (mode.equals("tag_only")) {
            assertThat(arr.writes()).isEmpty();
            assertThat(new Cleaner(qbit).run()).hasSize(1);
            runOnce();
        }
        cycle();

        assertThat(download.exists()).isFalse();
        assertFollowedUpOnce(download);
    }

    @Test
    void aMagnetWhoseIdChangesIsNotGone() {
        Download download = arr.grab(hybrid.magnet());
        configure("action_mode: tag_only");
        cycle();
        assertThat(download.tags()).containsExactly(TAG, PUBLIC_TAG);

        String newId = qbit.receiveMetadata(hybrid).hash();
        assertThat(newId).isNotEqualTo(download.hash());
        Await.until("it to stall", () -> qbit.find(newId).orElseThrow().state().equals("stalledDL"));
        runOnce();

        assertThat(arr.writes()).isEmpty();
        assertThat(home.ledger().handoffs().get(1L).reason()).isEqualTo(Reason.RECOVERED);
        assertThat(qbit.tags(newId)).isEmpty();

        // It has its metadata, but no peers.
        arr.refresh();
        cycle();
        assertThat(new Cleaner(qbit).run()).extracting(Torrent::hash).containsExactly(newId);
        runOnce();
        cycle();

        assertFollowedUpOnce(download);
    }

    @Test
    void aMagnetThatIsDeletedUnderANewIdIsFollowedUp() {
        Download download = arr.grab(hybrid.magnet());
        configure("action_mode: tag_only");
        cycle();

        // Handovarr never sees the new id in qBittorrent, only in the stale queue.
        qbit.receiveMetadata(hybrid);
        arr.refresh();
        assertThat(new Cleaner(qbit).run()).hasSize(1);
        runOnce();
        arr.refresh();
        cycleAfter(Duration.ofMinutes(10));

        assertFollowedUpOnce(download);
    }
}
