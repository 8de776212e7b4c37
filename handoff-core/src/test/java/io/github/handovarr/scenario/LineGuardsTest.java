package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.DISCONNECTED;
import static io.github.handovarr.ledger.Reason.NOTHING_MOVES;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_METADATA_MISSING;
import static io.github.handovarr.policy.Job.REMOVE_MISSING_FILES;
import static io.github.handovarr.policy.Job.REMOVE_SLOW;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The guards against blaming a download for a line that is down or a disk that is offline. */
class LineGuardsTest extends Scenario {
    @ParameterizedTest
    @EnumSource(names = {"REMOVE_STALLED", "REMOVE_METADATA_MISSING"})
    void disconnectedHoldsTheStrikesUntilItConnects(Job job) {
        enable(job);
        Download show = Trouble.cause(job, world);
        cycle();
        qbit.connected(false);
        cycles(5);
        assertDecided(show, DISCONNECTED, "qbit");
        assertThat(strikes(show, job)).isEqualTo(1);

        qbit.connected(true);
        cycle();
        assertThat(strikes(show, job)).isEqualTo(2);
    }

    @Test
    void disconnectedHoldsSlowStrikesWhileTheStateLagsBehind() {
        enable(REMOVE_SLOW);
        Download show = world.grab("Show").listedAs(torrent -> torrent.withState(TorrentState.DOWNLOADING));
        cycle();
        qbit.connected(false);
        cycle();

        assertDecided(show, DISCONNECTED);
    }

    @Test
    @DisplayName("Decluttarr 124, Cleanuparr 254: a VPN that drops for ten cycles causes no strikes, during or after")
    void aDroppedVpnCausesNoStrikes() {
        removeAtOnce(REMOVE_STALLED);
        removeAtOnce(REMOVE_SLOW);
        Download show = world.grab("Show");
        cycles(2);
        qbit.connected(false);
        cycles(10);
        world.advance(ofSeconds(590));
        qbit.connected(true);
        cycleAfter(ofSeconds(10));
        cycles(2);

        assertUntouched(show);
        assertThat(world.reasons(show)).containsExactly(DISCONNECTED);
    }

    @Test
    void disconnectedDoesNotHoldTheOtherJobs() {
        tagAtOnce(REMOVE_FAILED_IMPORTS);
        qbit.connected(false);

        assertWaiting(handOff(Trouble.cause(REMOVE_FAILED_IMPORTS, world)), AWAITING_CLEANER);
    }

    /** Returns a download that progressed and then stalled, in a client that claims to be connected. */
    private Download stallInASilentClient() {
        // A refusal is evidence at once, so that only the stillness holds it.
        qbit.tracker("public.test", FakeClient.Tracker.REFUSES);
        enable(REMOVE_STALLED);
        qbit.uploadSpeed(0);
        Download show = world.grab("Show");
        cycles(2);
        show.stall();
        cycle();
        assertDecided(show, NOTHING_MOVES, "qbit");
        return show;
    }

    @Test
    void stillnessHoldsForSixHours() {
        Download show = stallInASilentClient();
        world.restart();
        cycleJustShortOf(ofHours(6));
        assertDecided(show, NOTHING_MOVES);
        assertThat(strikes(show, REMOVE_STALLED)).isZero();

        cycleAfter(ofSeconds(1));
        cycle();
        assertThat(strikes(show, REMOVE_STALLED)).isEqualTo(2);
    }

    enum Movement {
        TOTAL_UPLOAD,
        ONE_UPLOAD,
        ONE_DOWNLOAD,
        BYTES_GAINED
    }

    @ParameterizedTest
    @EnumSource
    void anyMovementEndsStillness(Movement movement) {
        Download show = stallInASilentClient();
        switch (movement) {
            case TOTAL_UPLOAD -> qbit.uploadSpeed(1);
            case ONE_UPLOAD -> qbit.add("Other").complete().listedAs(torrent -> torrent.withUploadSpeed(1));
            case ONE_DOWNLOAD -> qbit.add("Other").downloadAt(0).listedAs(torrent -> torrent.withDownloadSpeed(1));
            case BYTES_GAINED -> show.gain(1);
        }
        cycle();

        assertDecided(show, STRUCK);
    }

    @Test
    void aClientThatDoesNotAnswerDoesNotEndStillness() {
        Download show = stallInASilentClient();
        qbit.up(false);
        cycle();
        qbit.up(true);
        cycle();

        assertDecided(show, NOTHING_MOVES);
    }

    @ParameterizedTest(name = "first seen at {0} bytes a second: {1}")
    @CsvSource({"0, STRUCK", "4999, STRUCK", "5000, NOTHING_MOVES"})
    void onlyADownloadThatWasProgressingBeginsStillness(long speed, Reason reason) {
        enable(REMOVE_STALLED);
        qbit.uploadSpeed(0);
        qbit.tracker("public.test", FakeClient.Tracker.REFUSES);
        Download show = world.grab("Show").downloadAt(speed);
        cycle();
        show.stall();
        cycle();

        assertDecided(show, reason);
    }

    @Test
    void stillnessHoldsMagnetsToo() {
        enable(REMOVE_METADATA_MISSING);
        qbit.uploadSpeed(0);
        Download show = world.grab("Show").downloadAt(0);
        Download magnet = world.grab("Magnet").magnet();
        cycle();
        show.gain(MIB).stall();
        cycle();

        assertDecided(magnet, NOTHING_MOVES);
    }

    @Test
    void aPauseBeginsNoStillness() {
        enable(REMOVE_STALLED);
        qbit.uploadSpeed(0);
        qbit.tracker("public.test", FakeClient.Tracker.REFUSES);
        Download paused = world.grab("Paused");
        Download dead = stalled("Dead");
        cycle();
        paused.state(TorrentState.OTHER);
        cycle();

        assertThat(strikes(dead, REMOVE_STALLED)).isEqualTo(2);
    }

    @ParameterizedTest(name = "{0} broken and {1} sound: {2}")
    @CsvSource({
        "2, 0, STRUCK",
        "3, 0, MASS_MISSING_FILES",
        "3, 2, MASS_MISSING_FILES",
        "3, 3, STRUCK",
        "4, 3, MASS_MISSING_FILES"
    })
    void moreThanHalfAndAtLeastThreeBrokenTorrentsHoldMissingFiles(int broken, int sound, Reason reason) {
        enable(REMOVE_MISSING_FILES);
        Download show = Trouble.cause(REMOVE_MISSING_FILES, world);
        List<Download> others = bystanders(broken - 1);
        others.forEach(other -> other.state(TorrentState.ERROR));
        bystanders(sound);
        cycle();
        assertDecided(show, reason);

        others.forEach(Download::complete);
        cycle();
        assertDecided(show, STRUCK, "files are missing");
    }

    @Test
    void aClientsTroubleIsNotedThoughNothingIsQueuedAndForgottenOnceItEnds() {
        List<Download> seeds = bystanders(3);
        qbit.connected(false);
        seeds.forEach(seed -> seed.state(TorrentState.MISSING_FILES));
        cycle();
        assertThat(world.ledger().troubles())
                .extracting(Ledger.Trouble::reason)
                .containsExactly(DISCONNECTED, Reason.MASS_MISSING_FILES);
        qbit.connected(true);
        seeds.forEach(Download::complete);
        cycle();
        assertThat(world.ledger().troubles()).isEmpty();
    }
}
