package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The line, a tracker or a disk fails, for a day or for good. Every remove job is on, with its defaults. */
class BadDaysTest extends Scenario {
    private static final int A_DAY = 144;

    @BeforeEach
    void judgeEverything() {
        enableAllRemoveJobs();
    }

    private static Download on(String savePath, Download download) {
        return download.listedAs(torrent -> torrent.withSavePath(savePath));
    }

    @Test
    void whileTheLineIsCutNothingGoesAndThenOnlyWhatIsBad() {
        Download good = world.grab("Good");
        Download dead = stalled("Dead");
        Download magnet = world.grab("Magnet").magnet();
        qbit.lineCut(true);
        cycles(A_DAY);

        Stream.of(good, dead, magnet).forEach(this::assertUntouched);
        assertThat(attention()).hasSize(3).containsOnly(Reason.LINE_UNPROVEN);
        assertThat(callsDuring(this::cycle)).containsExactly(Op.LISTING, Op.QUEUE, Op.TRACKERS, Op.SAVE);

        qbit.lineCut(false);
        cycles(5);
        assertThat(qbit.downloads()).containsExactly(good);
        assertThat(sonarr.blocklisted()).containsExactlyInAnyOrder("Dead", "Magnet");
        assertThat(attention()).isEmpty();
    }

    @ParameterizedTest(name = "private {0}, tracker {1}, data moves {2}: handed off {3}")
    @CsvSource({
        "true,  DOWN,    true,  false",
        "false, DOWN,    true,  true",
        "false, DOWN,    false, false",
        "true,  REFUSES, false, true",
        "true,  WORKS,   true,  true",
        "true,  WORKS,   false, false",
        "true,  REFUSES_CLIENT, true, false"
    })
    void aStrikeNeedsEvidenceThatTheLineWorks(
            boolean isPrivate, FakeClient.Tracker tracker, boolean moves, boolean goes) {
        enable(Job.REMOVE_STALLED, job -> job.actionMode(ActionMode.TAG_ONLY));
        Download show = isPrivate ? stalled("Show").makePrivate() : stalled("Show");
        qbit.tracker(show.trackerHost(), tracker);
        qbit.uploadSpeed(moves ? 1 : 0);
        cycles(4);

        assertThat(show.tags().contains(TAG)).isEqualTo(goes);
    }

    @Test
    void aTrackerThatComesBackOnlyToRefuseIsNoticedInTurn() {
        List<Download> all = List.of(stalled("A").makePrivate(), stalled("B").makePrivate());
        qbit.tracker("private.test", FakeClient.Tracker.DOWN);
        cycles(3);
        qbit.tracker("private.test", FakeClient.Tracker.REFUSES);
        cycles(5);

        assertThat(all).allMatch(download -> download.tags().contains("Obsolete"));
    }

    @Test
    void aTorrentWithNoTrackerNeedsNoSuchEvidence() {
        Download show = stalled("Show").trackerless();
        qbit.uploadSpeed(0);
        cycles(5);

        assertReplacedOnce(show);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/disk2", "/disk2/tv /disk2/films"})
    void oneOfTwoDisksIsLost(String folders) {
        List<String> paths = List.of(folders.split(" "));
        IntStream.range(0, 5).forEach(i -> on("/disk1", qbit.add("Seed" + i).complete()));
        Download deleted = on("/disk1", world.grab("Deleted").state(TorrentState.MISSING_FILES));
        List<Download> lost = IntStream.range(0, 4)
                .mapToObj(i ->
                        on(paths.get(i % paths.size()), world.grab("Lost" + i).state(TorrentState.MISSING_FILES)))
                .toList();
        cycles(A_DAY + 2);

        assertThat(lost).allMatch(Download::exists);
        assertThat(deleted.exists()).isFalse();
        assertThat(attention()).hasSize(4).containsOnly(Reason.MASS_MISSING_FILES);
    }

    @Test
    void aGapInTheClockDoesNotMakeAFastDownloadSlow() {
        removeAtOnce(Job.REMOVE_SLOW);
        Download show = world.grab("Show");
        cycle();
        world.clock().jump(Duration.ofDays(4));
        cycle();

        assertUntouched(show);
    }

    @Test
    void whenOneTrackerIsBackAllAreAskedAtOnce() {
        qbit.version(4);
        List<Download> all =
                IntStream.range(0, 15).mapToObj(i -> stalled("Dead" + i)).toList();
        qbit.lineCut(true);
        cycles(24);
        assertThat(callsDuring(this::cycle)).containsExactly(Op.LISTING, Op.QUEUE, Op.TRACKERS, Op.SAVE);
        qbit.lineCut(false);
        qbit.uploadSpeed(0);
        qbit.tracker("public.test", FakeClient.Tracker.REFUSES);
        cycles(4);

        assertThat(all).noneMatch(Download::exists);
    }

    @Test
    void twoDownloadsAloneOnALostDiskAreHeld() {
        on("/disk1", qbit.add("Seed").complete());
        List<Download> lost = Stream.of("One", "Two")
                .map(title -> on("/disk2", world.grab(title).state(TorrentState.MISSING_FILES)))
                .toList();
        cycles(6);
        lost.forEach(this::assertUntouched);
    }

    @Test
    void aSteadyCycleAsksAboutOneTrackerAndAWriteAboutItsOwn() {
        qbit.version(4);
        enable(Job.REMOVE_STALLED, job -> job.maxStrikes(5));
        List<Download> dead = IntStream.range(0, 5)
                .mapToObj(i -> stalled("Dead" + i).makePrivate())
                .toList();
        cycles(2);
        assertThat(callsDuring(this::cycle)).filteredOn(op -> op == Op.TRACKERS).hasSize(1);
        cycles(2);
        qbit.tracker("private.test", FakeClient.Tracker.DOWN);
        cycles(9);
        dead.forEach(this::assertUntouched);
    }

    @Test
    void aHandoffIsWithdrawnOnceItsDiskIsSeenToBeLost() {
        tagAtOnce(Job.REMOVE_MISSING_FILES);
        List<Download> seeds = bystanders(4);
        Download show = world.grab("Show").state(TorrentState.MISSING_FILES);
        cycle();
        handOff(show);
        seeds.forEach(seed -> seed.state(TorrentState.MISSING_FILES));
        cycle();
        assertWithdrawn(show, Reason.NOT_AT_FAULT);
    }

    @Test
    void oneClientsTrackerIsNoEvidenceForAnothersLine() {
        enable(Job.REMOVE_STALLED, job -> job.maxStrikes(50));
        FakeClient far = world.addClient("far").version(4);
        qbit.version(4);
        IntStream.range(0, 5).forEach(i -> stalled("Near" + i).makePrivate());
        Download show =
                sonarr.grab(far, "Far", sonarr.newItems(1)).makePrivate().stall();
        cycle();
        far.lineCut(true);
        cycles(3);
        assertThat(strikes(show, Job.REMOVE_STALLED)).isEqualTo(1);
    }
}
