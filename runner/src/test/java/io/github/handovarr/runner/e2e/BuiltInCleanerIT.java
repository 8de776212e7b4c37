package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxTracker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** {@code remove_after_seeding}, by the seeding time that the real qBittorrent counts. */
class BuiltInCleanerIT extends Packaged {
    private static final String CONFIG = """
            general: {%s}
            job_defaults: {remove_after_seeding: %s}
            jobs: {remove_stalled: {max_strikes: 0}, remove_failed_imports: {max_strikes: 0}}
            """;

    @Test
    void aPrivateTorrentGoesWhenItHasSeededItsTimeOrHasNeverDownloadedAnything() {
        var tracker = closedAfterwards(SandboxTracker.start()).refuses("Unregistered torrent");
        Download empty = arr.grab(Release.of("Show.S01E01").privately().tracker(tracker.announceUrl()));
        Download seed = arr.grab(
                        Release.of("Show.S01E02").privately().size(2048).complete())
                .failImport("Not an upgrade for existing episode file(s)");
        home.configure(CONFIG.formatted(QUICK, "1h"));
        Await.until("both handoffs", () -> {
            cycle();
            return !seed.tags().isEmpty() && !empty.exists();
        });

        // Time since the handoff does not count.
        cycleAfter(Duration.ofHours(2));
        assertThat(seed.exists()).isTrue();
        assertNotFollowedUp(seed);

        home.configure(CONFIG.formatted(QUICK, "2s"));
        JarProcess run = launch("run");
        AtomicInteger limit = new AtomicInteger(1_000);
        run.await("the follow-up", () -> {
            // qBittorrent brings an idle torrent's seeding time up to date only when its status changes.
            String another = Integer.toString(limit.incrementAndGet() * 1024);
            qbit.driver().change("torrents/setUploadLimit", "hashes", seed.hash(), "limit", another);
            return !seed.searches().isEmpty();
        });
        awaitPasses(run, 3);
        run.terminate().exitsWith(0);

        assertThat(seed.exists()).isFalse();
        assertFollowedUpOnce(seed);
        assertThat(home.handoff(seed).phase().removedBy()).contains(Reason.REMOVED_BY_HANDOVARR);
        assertThat(home.handoff(empty).phase().removedBy()).contains(Reason.REMOVED_BY_HANDOVARR);
        assertFollowedUpOnce(empty);
    }
}
