package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.QueueRow;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxQbit;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queue rows that no configured qBittorrent stands behind. */
class OtherClientsTest extends InProcess {
    @BeforeEach
    void followOtherClients() {
        startServices();
        arr.followUsenet("SABnzbd");
        arr.followTransmission("Transmission");
    }

    @Test
    void usenetIsRemovedWhateverTheTrackerHandlingsSay() {
        Download stuck = stuckUsenet();
        Download failed = arr.grab(Release.of("Failed").client("SABnzbd").state("failed"));
        start("""
                general: {private_tracker_handling: skip, public_tracker_handling: obsolete_tag}
                jobs: {remove_failed_imports: true, remove_failed_downloads: true}
                """);

        cycles(UNTIL_FLAGGED + 1);

        assertThat(List.of(stuck, failed)).noneMatch(Download::exists);
        assertFollowedUpOnce(stuck);
        assertNotFollowedUp(failed);
        assertThat(home.ledger().openHandoffs()).isEmpty();
    }

    @Test
    void usenetIsSkippedWithAReasonUnderTagOnly() {
        Download stuck = stuckUsenet();
        start("jobs: {remove_failed_imports: {action_mode: tag_only}}");

        assertThat(reasons(cycles(UNTIL_FLAGGED), stuck)).containsExactly(Reason.USENET_HAS_NO_TAGS);
        assertUntouched(stuck);
        assertThat(arr.writes()).isEmpty();
    }

    @Test
    @DisplayName("Decluttarr PR 97, 379: of 200 usenet rows with one progressing, none is struck")
    void usenetIsNeverSlow() {
        List<Download> waiting = arr.grabAll(Release.many("Usenet", 200).stream()
                .map(release -> release.client("SABnzbd"))
                .toList());
        start("jobs: {remove_slow: true, remove_stalled: true}");

        for (int cycle = 0; cycle < UNTIL_FLAGGED; cycle++) {
            waiting.get(0).torrent().gain(10_000_000);
            arr.refresh();
            assertThat(cycles(1).decisions()).isEmpty();
        }
        assertThat(arr.queue()).hasSize(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"delay", "downloadClientUnavailable"})
    void noJobLooksAtARowWithoutADownloadId(String status) {
        QueueRow pending = arr.addPending("Pending", status);
        start(Bait.removalJobs()
                .map(job -> job.key() + ": {max_strikes: 0}")
                .collect(Collectors.joining(", ", "jobs: {", "}")));

        assertThat(cycles(2).decisions()).isEmpty();
        assertThat(arr.queue()).containsExactly(pending);
        assertThat(arr.writes()).isEmpty();
    }

    @ParameterizedTest(name = "{0}, private {1}, public {2}")
    @CsvSource({"remove, obsolete_tag, remove", "remove, remove, obsolete_tag", "tag_only, remove, remove"})
    void aTorrentInAClientThatIsNotConfiguredIsHeld(String mode, String forPrivate, String forPublic) {
        List<Download> stalled = stuckInUnconfiguredClients();
        start("""
                general: {private_tracker_handling: %s, public_tracker_handling: %s}
                jobs: {remove_stalled: &job {action_mode: %s}, remove_failed_imports: *job}
                """.formatted(forPrivate, forPublic, mode));

        CycleReport last = cycles(UNTIL_FLAGGED);

        assertThat(stalled).allSatisfy(EndToEnd::assertUntouched);
        assertThat(last.decisions()).hasSize(2).allSatisfy(decision -> {
            assertThat(decision.reason()).isEqualTo(Reason.CLIENT_NOT_CONFIGURED);
            assertThat(decision.text()).contains("ignored_download_clients");
        });
        assertThat(arr.writes()).isEmpty();
    }

    @Test
    void itIsRemovedOnlyWhenTheModeAndBothHandlingsSayRemove() {
        List<Download> stalled = stuckInUnconfiguredClients();
        start("""
                general: {private_tracker_handling: remove}
                jobs: {remove_stalled: true, remove_failed_imports: true}
                """);

        cycles(UNTIL_FLAGGED + 1);

        assertThat(stalled).noneMatch(Download::exists).allSatisfy(EndToEnd::assertFollowedUpOnce);
        assertThat(home.ledger().openHandoffs()).isEmpty();
    }

    @Test
    void anIgnoredClientIsLeftAlone() {
        Download stuck = stuckUsenet();
        start("""
                general: {ignored_download_clients: SABnzbd}
                jobs: {remove_failed_imports: true}
                """);

        cycles(UNTIL_FLAGGED);

        assertUntouched(stuck);
        assertThat(arr.writes()).isEmpty();
    }

    private Download stuckUsenet() {
        return arr.grab(Release.of("Stuck").client("SABnzbd")).failImport("Not an upgrade");
    }

    private List<Download> stuckInUnconfiguredClients() {
        arr.follow("Seedbox", closedAfterwards(SandboxQbit.start()));
        // The *arr never says that a torrent in Transmission has stalled, so that one fails its import.
        return List.of(
                arr.grab(Release.of("In.Seedbox").client("Seedbox")),
                arr.grab(Release.of("In.Transmission").client("Transmission"))
                        .failImport("Not an upgrade for existing episode file(s)"));
    }
}
