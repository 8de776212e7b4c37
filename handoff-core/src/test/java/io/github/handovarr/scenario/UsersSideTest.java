package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A download is not blamed for the user's own limits, line or disks. */
class UsersSideTest extends Scenario {
    @BeforeEach
    void actWithoutPatience() {
        Stream.of(Job.REMOVE_STALLED, Job.REMOVE_SLOW, Job.REMOVE_METADATA_MISSING)
                .forEach(job -> enable(job, it -> it.maxStrikes(3)));
    }

    @ParameterizedTest(name = "{0} bytes a second for two: held {1}")
    @CsvSource({"1024, true", "3495, true", "3496, false"})
    void aLimitThatLeavesLessThanAMebibyteEachHolds(long limit, boolean held) {
        stalled("Show");
        world.grab("Magnet").magnet();
        qbit.downloadLimit(limit);
        cycles(4);

        assertThat(qbit.downloads()).hasSize(held ? 2 : 0);
    }

    @Test
    void soDoesATorrentsOwnLimit() {
        Download show = stalled("Show").listedAs(torrent -> torrent.withDownloadLimit(1024));
        cycles(6);

        assertDecided(show, Reason.THROTTLED);
        assertUntouched(show);
    }

    @Test
    @DisplayName("Decluttarr 286: six healthy torrents that share a full line are not slow")
    void aFullLineWithoutALimitIsNoEvidence() {
        qbit.lineSpeed(400_000);
        List<Download> six =
                IntStream.range(0, 6).mapToObj(i -> world.grab("Show" + i)).toList();
        cycles(20);

        six.forEach(this::assertUntouched);
        assertThat(world.ledger().flagged()).isEmpty();
    }

    @ParameterizedTest(name = "the line was faster {0} days ago: {1} stay")
    @CsvSource({"6, 0", "8, 6"})
    void theyAreIfTheLineDidFarMoreInTheLastWeek(int daysAgo, int stay) {
        showAFastLine();
        cycleAfter(Duration.ofDays(daysAgo));
        List<Download> six = IntStream.range(0, 6)
                .mapToObj(i -> world.grab("Show" + i).downloadAt(66_000))
                .toList();
        cycles(6);

        assertThat(six).filteredOn(Download::exists).hasSize(stay);
    }

    @Test
    void aLineThatDropsJustAfterTheGrabCostsNothing() {
        Download show = world.grab("Show");
        show.listedAs(torrent -> torrent.withTrackerReply(TrackerReply.of(TrackerReply.Kind.WORKS)));
        qbit.lineCut(true);
        cycles(12);
        assertDecided(show, Reason.TRACKER_WORD_OLD);

        show.listedAs(torrent -> torrent);
        cycles(20);
        assertDecided(show, Reason.LINE_UNPROVEN);
        assertUntouched(show);
    }

    @Test
    void inAnIdleClientAWorkingTrackerCountsAfterTwoHours() {
        qbit.uploadSpeed(0);
        Download dead = stalled("Dead");
        cycles(12);
        assertThat(strikes(dead, Job.REMOVE_STALLED)).isZero();

        cycles(4);
        assertThat(dead.exists()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMagnetWithNoTrackerIsHeldOnlyIfItCouldUseTheDht(boolean dht) {
        if (dht) {
            qbit.useDht();
        }
        Download magnet = world.grab("Magnet").magnet().trackerless();
        qbit.lineCut(true);
        cycles(4);

        assertThat(magnet.exists()).isEqualTo(dht);
        assertThat(attention()).isEqualTo(dht ? List.of(Reason.DHT_EMPTY) : List.of());
    }

    @Test
    void aTrackerThatRefusesTheClientIsQuoted() {
        Download show = stalled("Show").makePrivate();
        qbit.tracker(show.trackerHost(), FakeClient.Tracker.REFUSES_CLIENT);
        cycles(6);

        assertUntouched(show);
        assertThat(world.ledger().attention())
                .singleElement()
                .satisfies(entry -> assertThat(entry.text() + entry.advice())
                        .contains("Your client is not on the whitelist")
                        .doesNotContain("VPN"));
    }

    @Test
    void filesOnADiskThatMountsLateAreFoundAgain() {
        enable(Job.REMOVE_MISSING_FILES);
        bystanders(6);
        List<Download> late = List.of(
                world.grab("One").complete().unmount(),
                world.grab("Two").complete().unmount());
        cycles(30);
        late.forEach(Download::mount);
        cycles(300);

        assertThat(late).allMatch(download -> download.exists() && download.shownState() == TorrentState.SEEDING);
        assertThat(writes()).containsOnly(Op.LOOK_FOR_FILES).hasSizeLessThan(20);
        assertThat(world.ledger().flagged()).isEmpty();
    }

    @Test
    void evenWithNoStrikesTheClientLooksFirst() {
        removeAtOnce(Job.REMOVE_MISSING_FILES);
        bystanders(6);
        Download back = world.grab("Back").complete().unmount();
        Download gone = world.grab("Gone").complete().unmount();
        back.mount();
        cycles(2);

        assertThat(List.of(back, gone)).filteredOn(Download::exists).containsExactly(back);
    }

    @Test
    void aLookThatFailsRemovesNothing() {
        removeAtOnce(Job.REMOVE_MISSING_FILES);
        Download show = world.grab("Show").complete().unmount();
        wire.failAlways(Op.LOOK_FOR_FILES, Fault.REJECTED);
        cycles(150);

        assertThat(show.exists()).isTrue();
        assertThat(attention()).containsExactly(Reason.WRITE_FAILED);
    }

    @Test
    void aClientThatCannotLookLeavesItToAPerson() {
        enable(Job.REMOVE_MISSING_FILES);
        qbit.without(Ability.LOOK_FOR_FILES);
        Download show = world.grab("Show").complete().unmount();
        cycles(150);

        assertUntouched(show);
        assertThat(attention()).containsExactly(Reason.FILES_NOT_LOOKED_FOR);
    }
}
