package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.ARR_UNAVAILABLE;
import static io.github.handovarr.ledger.Reason.BLOCKLISTED;
import static io.github.handovarr.ledger.Reason.CLEARED;
import static io.github.handovarr.ledger.Reason.NOTHING_TO_FOLLOW_UP;
import static io.github.handovarr.ledger.Reason.NO_EVIDENCE;
import static io.github.handovarr.ledger.Reason.SKIPPED_BY_MODE;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.policy.Job.REMOVE_BAD_FILES;
import static io.github.handovarr.policy.Job.REMOVE_DONE_SEEDING;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_DOWNLOADS;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_METADATA_MISSING;
import static io.github.handovarr.policy.Job.REMOVE_MISSING_FILES;
import static io.github.handovarr.policy.Job.REMOVE_ORPHANS;
import static io.github.handovarr.policy.Job.REMOVE_SLOW;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every job's match, clear and no evidence, under each action mode. */
class EveryJobTest extends Scenario {
    /** A job with its defaults, and what changes its answer from a match. */
    private record Row(
            Job job, int maxStrikes, boolean blocklists, Consumer<Download> clear, Consumer<Download> noEvidence) {}

    private static final List<Row> TABLE = List.of(
            new Row(REMOVE_BAD_FILES, 0, true, null, EveryJobTest::stopTheArr),
            new Row(
                    REMOVE_FAILED_IMPORTS,
                    2,
                    true,
                    show -> show.queuedAs(row -> row.withImportState(QueueRow.Import.DONE)),
                    EveryJobTest::pause),
            new Row(REMOVE_FAILED_DOWNLOADS, 0, false, show -> show.queuedAs(row -> row), EveryJobTest::stopTheArr),
            new Row(REMOVE_METADATA_MISSING, 3, true, Download::stall, EveryJobTest::pause),
            new Row(REMOVE_MISSING_FILES, 2, false, Download::resume, EveryJobTest::pause),
            new Row(
                    REMOVE_ORPHANS,
                    2,
                    false,
                    show -> show.queuedAs(row -> row.withParentId(1)),
                    EveryJobTest::stopTheArr),
            new Row(REMOVE_SLOW, 3, true, Download::resume, EveryJobTest::pause),
            new Row(REMOVE_STALLED, 3, true, Download::resume, EveryJobTest::pause),
            new Row(
                    REMOVE_UNMONITORED,
                    2,
                    false,
                    show -> show.claim().arr().monitor(1, true),
                    show -> show.queuedAs(row -> row.withItemId(OptionalLong.empty()))),
            new Row(REMOVE_DONE_SEEDING, 0, false, Download::complete, EveryJobTest::stopTheArr));

    private static void pause(Download show) {
        show.state(TorrentState.OTHER);
    }

    private static void stopTheArr(Download show) {
        show.claim().arr().up(false);
    }

    static Stream<Arguments> jobsAndModes() {
        return TABLE.stream()
                .flatMap(row -> Stream.of(ActionMode.values()).map(mode -> Arguments.of(row.job(), mode, row)));
    }

    static Stream<Arguments> jobsThatClearAndModes() {
        return jobsAndModes().filter(arguments -> arguments.get()[0] != REMOVE_BAD_FILES);
    }

    /** Returns a download that the next cycle gives its first strike. A speed takes one cycle to measure. */
    private Download aboutToBeStruck(Job job) {
        Download show = Trouble.cause(job, world);
        cycles(job == REMOVE_SLOW ? 1 : 0);
        return show;
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "REMOVE_.*")
    void theTableHasARowForEveryJob(Job job) {
        assertThat(TABLE).extracting(Row::job).contains(job);
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("jobsAndModes")
    @DisplayName("Decluttarr 326: a job acts when its strikes exceed its default, and blocklists as the table says")
    void match(Job job, ActionMode mode, Row row) {
        enable(job, settings -> settings.actionMode(mode).patience(Duration.ZERO));
        Download show = aboutToBeStruck(job);
        for (int strike = 1; strike <= row.maxStrikes(); strike++) {
            cycle();
            assertDecided(show, STRUCK);
            assertThat(decision(show).strikes()).isEqualTo(strike);
            assertThat(decision(show).maxStrikes()).isEqualTo(row.maxStrikes());
            assertThat(decision(show).changed()).isTrue();
            assertOnlyLookedAt(show);
        }

        cycle();
        assertThat(decision(show).job()).isEqualTo(job);
        if (mode == ActionMode.SKIP) {
            assertDecided(show, SKIPPED_BY_MODE);
            assertUntouched(show);
            return;
        }
        assertThat(show.exists()).isEqualTo(mode == ActionMode.TAG_ONLY);
        assertThat(show.tags().contains(TAG)).isEqualTo(mode == ActionMode.TAG_ONLY);
        assertThat(decision(show).action().orElseThrow().blocklist()).isEqualTo(row.blocklists());

        assertThat(world.ledger().flagged()).isEmpty();

        world.clean(TAG);
        cycles(2);
        assertDone(show, row.blocklists() ? BLOCKLISTED : NOTHING_TO_FOLLOW_UP);
        assertThat(sonarr.blocklisted()).hasSize(row.blocklists() ? 1 : 0);
        assertThat(sonarr.searches()).hasSize(row.blocklists() ? 1 : 0);
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("jobsThatClearAndModes")
    void clear(Job job, ActionMode mode, Row row) {
        enable(job, settings -> settings.actionMode(mode).maxStrikes(1));
        Download show = aboutToBeStruck(job);
        cycle();
        row.clear().accept(show);
        cycle();

        assertThat(decisions(show)).extracting(Decision::reason).contains(CLEARED);
        assertThat(strikes(show, job)).isZero();
        assertThat(world.ledger().flagged()).isEmpty();
        assertOnlyLookedAt(show);
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("jobsAndModes")
    void noEvidence(Job job, ActionMode mode, Row row) {
        enable(job, settings -> settings.actionMode(mode).maxStrikes(1));
        Download show = aboutToBeStruck(job);
        cycle();
        row.noEvidence().accept(show);
        cycles(3);

        assertDecided(show, sonarr.isUp() ? NO_EVIDENCE : ARR_UNAVAILABLE);
        assertThat(world.reasons(show)).hasSize(2);
        assertThat(strikes(show, job)).isEqualTo(1);
        assertOnlyLookedAt(show);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "REMOVE_.*")
    @DisplayName("Decluttarr 329, 318: a job that is off makes no request and has no effect")
    void off(Job job) {
        qbit.version(4);
        Download show = Trouble.cause(job, world);

        assertThat(callsDuring(() -> cycles(5))).containsOnly(Op.LOAD, Op.LISTING, Op.QUEUE, Op.SAVE);
        assertThat(world.news()).isEmpty();
        assertUntouched(show);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "REMOVE_.*")
    void aProtectedDownloadCostsNoRequestAndGetsNoStrike(Job job) {
        removeAtOnce(job);
        qbit.version(4);
        Download show = Trouble.cause(job, world).tag("Keep");

        assertThat(callsDuring(() -> cycles(3))).containsOnly(Op.LOAD, Op.LISTING, Op.QUEUE, Op.SAVE);
        assertThat(strikes(show, job)).isZero();
        assertUntouched(show);
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("jobsAndModes")
    void aSteadyCycleAsksForNoDetailAndChangesOnlyTheTimes(Job job, ActionMode mode, Row row) {
        enable(job, settings -> settings.actionMode(mode).patience(Duration.ZERO));
        qbit.version(4);
        Download show = Trouble.cause(job, world).listedAs(torrent -> torrent.withCompletedBytes(0));
        cycles(row.maxStrikes() + 5);
        Ledger before = world.ledger();

        // Only a file list shows a rename, so each cycle reads that of one handoff for bad files.
        boolean readsFiles = job == REMOVE_BAD_FILES && mode == ActionMode.TAG_ONLY;
        assertThat(callsDuring(this::cycle))
                .isEqualTo(
                        readsFiles
                                ? List.of(Op.LISTING, Op.QUEUE, Op.FILES, Op.SAVE)
                                : List.of(Op.LISTING, Op.QUEUE, Op.SAVE));
        assertThat(world.ledger().withCycleAt(before.cycleAt()).withSampledAt(before.sampledAt()))
                .isEqualTo(before);
        assertThat(decisions(show)).noneMatch(Decision::changed);
    }

    /** The one write that comes before a job acts is the look for a torrent's missing files. */
    private void assertOnlyLookedAt(Download show) {
        assertThat(show.exists()).isTrue();
        assertThat(world.handoff(show)).isEmpty();
        assertThat(writes())
                .allMatch(op -> op == Op.LOOK_FOR_FILES && world.policy().jobs().containsKey(REMOVE_MISSING_FILES));
    }
}
