package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.CLEARED;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.policy.Job.REMOVE_SLOW;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code remove_slow}. */
class SlowTest extends Scenario {
    @BeforeEach
    void strikeWhatIsSlow() {
        enable(REMOVE_SLOW, job -> job.maxStrikes(9));
    }

    @ParameterizedTest(name = "{0} bytes a second: {1} strikes")
    @CsvSource({"0, 1", "99999, 1", "100000, 0"})
    void theSpeedIsMeasuredOverRealElapsedTime(long speed, int strikes) {
        Download show = world.grab("Show").downloadAt(speed);
        cycle();
        cycleAfter(ofHours(3));

        assertThat(strikes(show, REMOVE_SLOW)).isEqualTo(strikes);
    }

    @Test
    void aCycleSoonAfterAnotherKeepsTheLastMeasure() {
        Download show = world.grab("Show").downloadAt(42_000);
        cycles(2);
        show.resume();
        cycleAfter(ofSeconds(10));
        assertDecided(show, STRUCK, "slow, at 42 kB/s");

        show.downloadAt(0);
        cycleAfter(ofSeconds(490));
        assertDecided(show, STRUCK, "slow, at 20 kB/s");
    }

    @ParameterizedTest(name = "{0} of {1} bytes a second: {2} strikes")
    @CsvSource({"900000, 1000000, 1", "800001, 1000000, 1", "800000, 1000000, 3", "1000, 99999, 1", "1000, 100000, 3"})
    @DisplayName("Decluttarr 242, Cleanuparr 455: while the line is near its limit, slow strikes stay as they are")
    void aFullLineIsNoEvidence(long total, long limit, int strikes) {
        showAFastLine();
        Download show = world.grab("Show").downloadAt(1_000);
        cycles(2);
        qbit.add("Other").downloadAt(total - 1_000);
        qbit.downloadLimit(limit);
        cycles(2);

        assertThat(strikes(show, REMOVE_SLOW)).isEqualTo(strikes);
    }

    @ParameterizedTest(name = "{0} B/s under its own limit of {1}: {2} strikes")
    @CsvSource({"1000, 10240, 0", "90000, 102400, 0", "1000, 102400, 1", "1000, -1, 1"})
    void aTorrentThatItsOwnLimitSlowsIsNotSlow(long speed, long limit, int strikes) {
        Download show = world.grab("Show").downloadAt(speed).listedAs(torrent -> torrent.withDownloadLimit(limit));
        cycles(2);

        assertThat(strikes(show, REMOVE_SLOW)).isEqualTo(strikes);
    }

    enum Obstacle {
        PAUSE,
        LIMIT,
        OUTAGE
    }

    @ParameterizedTest
    @EnumSource
    void aSpanThatBeganWithAnObstacleGivesNoSpeed(Obstacle obstacle) {
        Download show = world.grab("Show").downloadAt(1_000);
        cycle();
        switch (obstacle) {
            case PAUSE -> show.state(TorrentState.OTHER);
            case LIMIT -> qbit.downloadLimit(1_000);
            case OUTAGE -> sonarr.up(false);
        }
        cycle();
        show.downloadAt(1_000);
        qbit.downloadLimit(0);
        sonarr.up(true);
        cycle();
        assertThat(strikes(show, REMOVE_SLOW)).isZero();

        cycle();
        assertThat(strikes(show, REMOVE_SLOW)).isEqualTo(1);
    }

    @Test
    void aSpanThatBeganStalledCounts() {
        Download show = stalled("Show");
        cycle();
        show.downloadAt(1_000);
        cycle();

        assertDecided(show, STRUCK);
    }

    @Test
    void aRecheckThatLosesBytesGivesNoSpeed() {
        Download show = world.grab("Show").downloadAt(1_000).gain(50 * MIB);
        cycle();
        show.gain(-40 * MIB);
        cycle();

        assertThat(decisions(show)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOVE_SLOW", "REMOVE_STALLED"})
    void completionClearsHoweverLittleWasLeft(Job job) {
        enable(job);
        Download show = Trouble.cause(job, world).listedAs(torrent -> torrent.withCompletedBytes(0));
        cycles(2);
        show.complete();
        cycle();

        assertDecided(show, CLEARED);
    }

    @ParameterizedTest(name = "{0} bytes left at 1 kB/s: removed {1}")
    @CsvSource({"3600000, false", "3600001, true"})
    void whatWillFinishWithinAnHourIsNotSlow(long left, boolean removed) {
        enable(Job.REMOVE_SLOW, job -> job.patience(Duration.ZERO));
        Download show = world.grab("Show").downloadAt(1_000).listedAs(torrent -> torrent.withBytesLeft(left));
        cycles(6);

        assertThat(show.exists()).isEqualTo(!removed);
    }

    @ParameterizedTest(name = "1 GiB at 1 MB/s, max_eta {0}: {1} strikes")
    @CsvSource({"PT17M, 1", "PT18M, 0"})
    void aDownloadThatWouldTakeLongerThanMaxEtaIsSlow(Duration maxEta, int strikes) {
        enable(REMOVE_SLOW, job -> job.maxEta(maxEta));
        Download show = world.grab("Show");
        cycles(2);
        assertThat(strikes(show, REMOVE_SLOW)).isEqualTo(strikes);
    }
}
