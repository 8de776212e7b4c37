package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.Request;
import io.github.handovarr.sandbox.SandboxTracker;
import io.github.handovarr.sandbox.Search;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The main job, with a new process for every step. */
class HandoffIT extends Packaged {
    @Test
    @DisplayName(
            "Decluttarr 335, PR 336: tagged, deleted by the cleaner, and only then blocklisted and searched for, once")
    void theWholeHandoff() {
        Download stalled =
                arr.grab("Show.S01E01").offer(Release.of("Show.S01E01.PROPER").complete());
        Download magnet = arr.grab(Release.of("Show.S01E02").magnet());
        // A private torrent is struck at once only if its tracker refuses it, since nothing moves in this client.
        var tracker = closedAfterwards(SandboxTracker.start()).refuses("Unregistered torrent");
        Download ofPrivate = arr.grab(Release.of("Show.S01E03").privately().tracker(tracker.announceUrl()));
        Await.until("the announce", () -> !tracker.requests().isEmpty());
        List<Download> ofPublic = List.of(stalled, magnet);
        String config = """
                general: {timer: 0.002, confirm_removal_after: %s, private_tracker_handling: remove}
                job_defaults: {action_mode: tag_only, max_strikes: 1}
                jobs: {remove_stalled: true, remove_metadata_missing: true}
                """;
        home.configure(config.formatted("1h"));
        arr.settings().holdCommands(true);

        // The first strike is not enough, and the second process remembers it.
        runOnce();
        assertThat(proxy.writes()).isEmpty();
        runOnce();
        assertThat(ofPublic).allSatisfy(download -> assertThat(download.tags()).containsExactly(TAG, PUBLIC_TAG));
        assertThat(ofPrivate.tags()).containsExactly(TAG, PRIVATE_TAG);

        runOnce();
        assertThat(qbit.torrents()).hasSize(3);
        assertThat(arr.queue()).hasSize(3);

        // One listing without them proves nothing.
        assertThat(new Cleaner(qbit).run()).hasSize(2);
        runOnce();
        assertThat(arr.writes()).isEmpty();

        // They are gone, but their rows would waste the searches.
        home.configure(config.formatted("0s"));
        runOnce();
        assertThat(arr.commands())
                .extracting(command -> command.path("name").asText())
                .containsExactly("RefreshMonitoredDownloads");
        assertThat(arr.blocklist()).isEmpty();

        arr.runCommands();
        assertThat(runOnce().log()).contains("blocklisted");
        arr.runCommands();
        assertThat(stalled.searches())
                .flatExtracting(Search::grabbed)
                .extracting(Download::title)
                .containsExactly("Show.S01E01.PROPER");

        arr.clearRequests();
        runOnce();
        assertThat(arr.writes()).isEmpty();
        assertThat(proxy.writes()).extracting(Request::path).hasSize(3).containsOnly("/api/v2/torrents/addTags");
        assertThat(ofPublic).allSatisfy(EndToEnd::assertFollowedUpOnce);
        assertThat(ofPrivate.tags()).contains(TAG, PRIVATE_TAG);
        assertNotFollowedUp(ofPrivate);
        assertThat(home.ledger().openHandoffs()).extracting(Handoff::hash).containsExactly(ofPrivate.hash());
    }
}
