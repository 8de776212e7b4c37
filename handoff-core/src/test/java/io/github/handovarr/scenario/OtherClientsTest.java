package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.ARR_UNAVAILABLE;
import static io.github.handovarr.ledger.Reason.CLEARED;
import static io.github.handovarr.ledger.Reason.CLIENT_UNAVAILABLE;
import static io.github.handovarr.ledger.Reason.CONFIG_CHANGED;
import static io.github.handovarr.ledger.Reason.CONFIRMING_REMOVAL;
import static io.github.handovarr.ledger.Reason.NOTHING_TO_FOLLOW_UP;
import static io.github.handovarr.ledger.Reason.NO_EVIDENCE;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.ledger.Reason.USENET_HAS_NO_TAGS;
import static io.github.handovarr.ledger.Reason.WRITE_FAILED;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_DOWNLOADS;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_METADATA_MISSING;
import static io.github.handovarr.policy.Job.REMOVE_SLOW;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Usenet, and torrents in clients that are not configured: only the queue shows them, and they cannot be tagged. */
class OtherClientsTest extends Scenario {
    private final FakeClient deluge = world.addClient("deluge");
    private final FakeClient sabnzbd = world.addUsenetClient("sabnzbd");

    @BeforeEach
    void leaveDelugeOut() {
        deluge.configured(false);
    }

    private Download grab(FakeClient client) {
        return sonarr.grab(client, "Show", sonarr.newItems(1));
    }

    @ParameterizedTest(name = "{0}, private {1}, public {2}: {3}")
    @CsvSource({
        "REMOVE,   REMOVE,       REMOVE,       CONFIRMING_REMOVAL",
        "REMOVE,   OBSOLETE_TAG, REMOVE,       CLIENT_NOT_CONFIGURED",
        "REMOVE,   REMOVE,       OBSOLETE_TAG, CLIENT_NOT_CONFIGURED",
        "REMOVE,   OBSOLETE_TAG, OBSOLETE_TAG, CLIENT_NOT_CONFIGURED",
        "REMOVE,   SKIP,         REMOVE,       CLIENT_NOT_CONFIGURED",
        "REMOVE,   SKIP,         SKIP,         SKIPPED_BY_HANDLING",
        "TAG_ONLY, REMOVE,       REMOVE,       CLIENT_NOT_CONFIGURED",
        "SKIP,     REMOVE,       REMOVE,       SKIPPED_BY_MODE"
    })
    void aTorrentIsRemovedOnlyWhenEverythingSaysRemove(
            ActionMode mode, TrackerHandling forPrivate, TrackerHandling forPublic, Reason reason) {
        enable(REMOVE_STALLED, job -> job.maxStrikes(0).actionMode(mode));
        handlings(forPrivate, forPublic);
        Download show = grab(deluge).stall();
        cycle();

        assertDecided(show, reason);
        assertThat(show.exists()).isEqualTo(reason != CONFIRMING_REMOVAL);
    }

    @Test
    void theHoldGivesTheLineToAdd() {
        removeAtOnce(REMOVE_STALLED);
        Download show = grab(deluge).stall();
        cycle();

        assertThat(decision(show).detail())
                .contains("name: 'deluge'", ".qbittorrent", ".transmission", ".deluge", "ignored_download_clients");
    }

    @Test
    void aSilentQbittorrentMayOwnIt() {
        removeAtOnce(REMOVE_STALLED);
        handlings(TrackerHandling.REMOVE, TrackerHandling.REMOVE);
        Download show = grab(deluge).stall();
        qbit.up(false);
        cycle();

        assertUntouched(show);
        assertDecided(show, CLIENT_UNAVAILABLE, "qbit");
        assertThat(strikes(show, REMOVE_STALLED)).isZero();
    }

    @ParameterizedTest(name = "{0}: struck, then cleared")
    @EnumSource(names = {"REMOVE_STALLED", "REMOVE_METADATA_MISSING", "REMOVE_MISSING_FILES", "REMOVE_SLOW"})
    void theQueuesTextsStandInForTheClient(Job job) {
        enable(job);
        Download show = grab(deluge);
        cycle();
        switch (job) {
            case REMOVE_STALLED -> show.stall();
            case REMOVE_METADATA_MISSING -> show.magnet();
            case REMOVE_MISSING_FILES -> show.state(TorrentState.MISSING_FILES);
            default -> show.downloadAt(1_000);
        }
        cycle();
        assertDecided(show, STRUCK);

        show.state(TorrentState.OTHER);
        cycle();
        assertDecided(show, NO_EVIDENCE);

        show.resume();
        cycles(2);
        assertThat(strikes(show, job)).isZero();
    }

    @Test
    void aCompletedRowClearsAStall() {
        enable(REMOVE_STALLED);
        Download show = grab(deluge).stall();
        cycle();
        show.queuedAs(row -> row.withStatus(QueueRow.Status.COMPLETED));
        cycle();

        assertDecided(show, CLEARED);
    }

    @Test
    void aRowWithNothingLeftIsNotSlow() {
        removeAtOnce(REMOVE_SLOW);
        Download show = grab(deluge).downloadAt(0).queuedAs(row -> row.withSizeLeft(0));
        cycles(3);

        assertThat(decisions(show)).isEmpty();
    }

    @ParameterizedTest(name = "detect_via_missing_size {0}, usenet {1}")
    @CsvSource({"true, false, 1", "false, false, 0", "true, true, 0"})
    void aQueuedRowOfSizeZeroLacksMetadataOnlyOnRequest(boolean detect, boolean usenet, int strikes) {
        enable(REMOVE_METADATA_MISSING, job -> job.detectViaMissingSize(detect));
        Download show = grab(usenet ? sabnzbd : deluge).magnet().queuedAs(row -> row.withErrorMessage(""));
        cycle();
        assertThat(strikes(show, REMOVE_METADATA_MISSING)).isEqualTo(strikes);

        show.state(TorrentState.OTHER);
        cycle();

        assertThat(strikes(show, REMOVE_METADATA_MISSING)).isEqualTo(strikes);
    }

    @Test
    void usenetIsRemovedWhateverTheHandlingsAndTheClientsSay() {
        enable(REMOVE_FAILED_IMPORTS, job -> job.maxStrikes(1));
        handlings(TrackerHandling.SKIP, TrackerHandling.SKIP);
        qbit.up(false);
        Download show = grab(sabnzbd).failImport(NOT_AN_UPGRADE);
        cycle();
        assertThat(decision(show).action().orElseThrow().text()).isEqualTo("remove, then blocklist");
        cycles(2);

        assertThat(show.exists()).isFalse();
        assertReplacedOnce(show);
    }

    @Test
    void usenetIsSkippedUnderTagOnly() {
        tagAtOnce(REMOVE_FAILED_DOWNLOADS);
        Download show = grab(sabnzbd).state(TorrentState.ERROR);
        cycle();

        assertUntouched(show);
        assertDecided(show, USENET_HAS_NO_TAGS);
    }

    @Test
    @DisplayName("Decluttarr PR 97, 379: of 200 usenet rows with one progressing, none is struck")
    void usenetIsNeverSlow() {
        removeAtOnce(REMOVE_SLOW);
        removeAtOnce(REMOVE_STALLED);
        IntStream.range(0, 199).forEach(index -> grab(sabnzbd).downloadAt(0));
        grab(sabnzbd);
        cycles(3);

        assertThat(world.news()).isEmpty();
        assertThat(writes()).isEmpty();
    }

    @Test
    void withoutAReplyARowMustStayAwayForTwoHours() {
        enable(REMOVE_FAILED_DOWNLOADS);
        Download show = grab(sabnzbd).state(TorrentState.ERROR);
        wire.failNext(Op.REMOVE_ROW, Fault.LOST_REPLY);
        cycle();
        cycleJustShortOf(ofHours(2));
        assertWaiting(show, CONFIRMING_REMOVAL);

        sonarr.up(false);
        cycleAfter(ofSeconds(1));
        assertWaiting(show, ARR_UNAVAILABLE);

        sonarr.up(true);
        cycleAfter(Duration.ZERO);
        assertDone(show, NOTHING_TO_FOLLOW_UP);
    }

    @ParameterizedTest(name = "blocklist {0}, {1}")
    @CsvSource({"false, NONE, NOTHING_TO_FOLLOW_UP", "true, LOST_REPLY, BLOCKLISTED"})
    void aReplyOrAFailureRowShowsTheRemovalSooner(boolean blocklist, Fault fault, Reason ending) {
        enable(REMOVE_FAILED_DOWNLOADS, job -> job.blocklist(blocklist));
        Download show = grab(sabnzbd).state(TorrentState.ERROR);
        wire.failNext(Op.REMOVE_ROW, fault);
        cycles(2);

        assertDone(show, ending);
    }

    @Test
    void aRemovalIsTriedAgainOnlyWhileTheClientIsStillUnknown() {
        removeAtOnce(REMOVE_STALLED);
        handlings(TrackerHandling.REMOVE, TrackerHandling.REMOVE);
        Download show = grab(deluge).stall().tag("Movies");
        wire.failNext(Op.REMOVE_ROW, Fault.REJECTED, Fault.REJECTED);
        cycles(2);
        assertWaiting(show, WRITE_FAILED);

        deluge.configured(true);
        cycle();
        assertWithdrawn(show, CONFIG_CHANGED);
    }

    @Test
    void pendingReleasesAndRowsWithoutAnIdAreNoDownloads() {
        enable(REMOVE_UNMONITORED);
        List.of(
                        grab(sabnzbd).queuedAs(row -> row.withStatus(QueueRow.Status.PENDING)),
                        grab(sabnzbd).queuedAs(row -> row.withDownloadId(Optional.empty())),
                        grab(sabnzbd).queuedAs(row -> row.withDownloadId("")))
                .forEach(download -> unmonitor(download.claim()));
        cycles(2);

        assertThat(world.news()).isEmpty();
        assertThat(writes()).isEmpty();
    }
}
