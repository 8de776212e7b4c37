package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A suspicion costs a download its data only after the trouble has lasted. */
class PatienceTest extends Scenario {
    private static final int A_DAY = 144;

    private Download atThreeQuarters() {
        return stalled("Show").gain(3_000 * MIB);
    }

    @Test
    @DisplayName("Decluttarr 247: a torrent whose seeder is off for the night is kept")
    void aNightWithoutItsSeederCostsNothing() {
        enable(Job.REMOVE_STALLED);
        Download show = atThreeQuarters();
        cycles(A_DAY / 2);
        assertDecided(show, Reason.PATIENT);
        assertThat(attention()).isEmpty();

        show.resume();
        cycle();
        show.stall();
        cycles(A_DAY);
        assertUntouched(show);
    }

    @Test
    void afterADayItGoesAtTheTimeThatTheReportGave() {
        enable(Job.REMOVE_STALLED);
        Download show = atThreeQuarters();
        cycle();
        Instant announced = decision(show).patientUntil().orElseThrow();
        cycles(A_DAY - 1);
        assertUntouched(show);

        cycle();
        assertThat(show.exists()).isFalse();
        assertThat(world.clock().instant()).isEqualTo(announced);
    }

    @Test
    void oneWithNoDataGoesWhenItsStrikesAreOut() {
        enable(Job.REMOVE_STALLED);
        Download show = stalled("Show");
        cycles(4);

        assertThat(show.exists()).isFalse();
    }

    @Test
    void whoeverSetsTheStrikesGetsNoPatienceUnlessTheyAsk() {
        enable(Job.REMOVE_STALLED);
        override(when -> when.addTags("hurry"), job -> job.maxStrikes(3));
        override(when -> when.addTags("hour"), job -> job.patience(Duration.ofHours(1)));
        Download usual = atThreeQuarters();
        Download hurried = stalled("Hurried").gain(MIB).tag("hurry");
        Download both = stalled("Both").gain(MIB).tag("hurry").tag("hour");
        cycles(4);
        assertThat(qbit.downloads()).containsExactly(usual, both);
        assertThat(hurried.exists()).isFalse();

        cycles(3);
        assertThat(qbit.downloads()).containsExactly(usual);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void timeForWhichItCouldNotDownloadDoesNotCount(boolean paused) {
        enable(Job.REMOVE_STALLED);
        Download show = atThreeQuarters();
        cycles(A_DAY / 2);
        show.state(paused ? TorrentState.OTHER : TorrentState.STALLED);
        qbit.lineCut(!paused);
        cycles(2 * A_DAY);

        show.stall();
        qbit.lineCut(false);
        cycles(A_DAY / 2);
        assertUntouched(show);
        cycle();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void oneRunADayGetsThereToo() {
        enable(Job.REMOVE_STALLED);
        Download show = atThreeQuarters();
        for (int day = 0; day < 7; day++) {
            cycleAfter(Duration.ofDays(1));
        }

        assertThat(show.exists()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"FOLLOW_UP", "REMOVE"})
    void aClockThatIsAheadForOneCycleEndsNoWait(OnTimeout onTimeout) {
        enable(Job.REMOVE_STALLED, job -> job.actionMode(ActionMode.TAG_ONLY).onTimeout(onTimeout));
        Download patient = atThreeQuarters();
        Download waiting = stalled("Waiting");
        cycles(A_DAY - 6);

        world.clock().jump(Duration.ofDays(5));
        looks(2);
        cycle();
        looks(2);
        world.restart();
        cycleAfter(Duration.ofSeconds(5));
        world.clock().jump(Duration.ofDays(-5));
        cycles(3);

        assertThat(qbit.downloads()).containsExactly(patient, waiting);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
        assertThat(events(waiting)).doesNotContain(Reason.OVERDUE);
    }

    @Test
    void aClientThatCountsSeedingTimeTooFastCutsNoTermShort() {
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, job -> job.removeAfterSeeding(Duration.ofDays(14)));
        Download show = world.grab("Show").makePrivate();
        world.advance(Duration.ofDays(3));
        show.failImport(NOT_AN_UPGRADE)
                .listedAs(torrent -> torrent.withSeedingSeconds(torrent.seedingSeconds() * 118 / 100));
        cycleJustShortOf(Duration.ofDays(14));
        assertThat(show.exists()).isTrue();

        cycleAfter(Duration.ofSeconds(1));
        assertThat(show.exists()).isFalse();
    }

    @ParameterizedTest(name = "again after {0} days: {1} cycles")
    @CsvSource({"30, 1", "32, 4"})
    @DisplayName("Sonarr 6108: a hash that was blocklisted lately, and is grabbed again unasked, needs one strike")
    void aBlocklistedHashThatComesBackGoesAtOnce(int days, int cycles) {
        enable(Job.REMOVE_STALLED);
        Download first = stalled("Show");
        cycles(6);
        cycleAfter(Duration.ofDays(days));

        Download again = sonarr.grab(
                        qbit.add("Another.Name", first.hash()), first.claim().itemIds())
                .stall();
        cycles(cycles - 1);
        assertThat(again.exists()).isTrue();
        cycle();
        assertThat(again.exists()).isFalse();
    }
}
