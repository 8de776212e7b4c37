package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code remove_after_seeding}, with which Handovarr is the cleaner of the private torrents that it handed off. */
class BuiltInCleanerTest extends Scenario {
    private static final Duration FORTNIGHT = Duration.ofDays(14);

    private final Download show = world.grab("Show").makePrivate().failImport(NOT_AN_UPGRADE);

    @BeforeEach
    void cleanAfterAFortnight() {
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, job -> job.removeAfterSeeding(FORTNIGHT));
    }

    @ParameterizedTest
    @EnumSource(names = {"TAG_ONLY", "REMOVE"})
    void underEitherTagItIsRemovedOnceItHasSeededAndThenFollowedUp(ActionMode mode) {
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, job -> job.actionMode(mode).removeAfterSeeding(FORTNIGHT));
        cycle();
        assertWaiting(show, Reason.AWAITING_SEEDING);
        assertThat(handoff(show).cleaner().seededAt())
                .contains(world.clock().instant().plus(FORTNIGHT.minus(show.seeded())));
        cycleJustShortOf(FORTNIGHT.minus(show.seeded()));
        assertThat(show.exists()).isTrue();
        cycleAfter(Duration.ofSeconds(1));
        assertThat(show.exists()).isFalse();
        assertNothingBlocklisted();
        cycles(2);
        assertReplacedOnce(show);
        assertThat(events(show)).contains(Reason.REMOVED_BY_HANDOVARR);
    }

    @Test
    void timeForWhichItWasStoppedDoesNotCount() {
        cycle();
        show.finishSeeding();
        cyclesFor(Duration.ofDays(20));
        assertThat(show.exists()).isTrue();
        assertThat(handoff(show).cleaner().seededAt()).isEmpty();
    }

    @Test
    void timeThatItSeededBeforeTheHandoffDoes() {
        cyclesFor(FORTNIGHT);
        cycles(3);
        assertReplacedOnce(show);
    }

    @Test
    void anUnfinishedTorrentIsNeverRemovedThisWay() {
        tagAtOnce(Job.REMOVE_STALLED, job -> job.removeAfterSeeding(Duration.ZERO));
        world.advance(Duration.ofDays(1));
        show.stall().claim().unblockImport();
        cycles(3);
        cyclesFor(Duration.ofDays(60));
        assertThat(show.tags()).contains(TAG);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void aPublicTorrentIsLeftToItsCleaner() {
        Download open = world.grab("Open").failImport(NOT_AN_UPGRADE);
        cycle();
        cyclesFor(Duration.ofDays(20));
        assertThat(open.tags()).contains(TAG);
        assertThat(open.exists()).isTrue();
    }

    @Test
    void eachTrackerMayHaveItsOwnTime() {
        override(when -> when.addTrackers("private.test"), job -> job.removeAfterSeeding(Duration.ofDays(40)));
        cycle();
        cyclesFor(Duration.ofDays(39));
        assertWaiting(show, Reason.AWAITING_SEEDING);
        assertThat(handoff(show).phase().overdue()).isFalse();
        cyclesFor(Duration.ofDays(1));
        assertThat(show.exists()).isFalse();
    }

    @Test
    void anEarlyFollowUpDoesNotCutTheSeedingShort() {
        tagAtOnce(
                Job.REMOVE_FAILED_IMPORTS,
                job -> job.followupTrigger(FollowupTrigger.ON_TAGGED).removeAfterSeeding(FORTNIGHT));
        cycles(3);
        assertReplacedOnce(show);
        assertThat(show.exists()).isTrue();
        cyclesFor(FORTNIGHT);
        cycles(2);
        assertThat(show.exists()).isFalse();
        assertReplacedOnce(show);
    }

    enum Obstacle {
        PROTECTED,
        CROSS_SEED,
        UNTAGGED,
        ARR_DOWN,
        IMPORTED,
        JOB_OFF,
        KEPT
    }

    @ParameterizedTest
    @EnumSource
    void everyGuardApplies(Obstacle obstacle) {
        cycle();
        switch (obstacle) {
            case PROTECTED -> show.tag("Keep");
            case CROSS_SEED -> show.crossSeed();
            case UNTAGGED -> show.untag(TAG);
            case ARR_DOWN -> sonarr.up(false);
            case IMPORTED -> show.importAll();
            case JOB_OFF -> disableAllJobs();
            case KEPT -> world.ask(Request.Kind.KEEP, show);
        }
        cyclesFor(Duration.ofDays(20));
        cycles(3);
        assertThat(show.exists()).isTrue();
        assertNothingBlocklisted();
    }

    @Test
    void aTagPutOnJustBeforeTheRemovalStopsIt() {
        cycle();
        justBefore(Op.TORRENTS, () -> show.tag("Keep"));
        cyclesFor(FORTNIGHT);
        assertThat(show.exists()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"CRASH_BEFORE", "CRASH_AFTER", "LOST_REPLY", "UNREACHABLE"})
    void aRemovalThatIsInterruptedEndsInOneFollowUp(Fault fault) {
        cycle();
        wire.failNext(Op.DELETE, fault);
        cyclesFor(FORTNIGHT);
        cycles(5);
        assertThat(show.exists()).isFalse();
        assertReplacedOnce(show);
    }

    private void assertStaysForItsFortyDays() {
        cyclesFor(Duration.ofDays(20));
        cycles(2);
        assertThat(show.exists()).isTrue();
        cyclesFor(Duration.ofDays(20));
        assertThat(show.exists()).isFalse();
    }

    private void seedFortyDays(UnaryOperator<Condition.Builder> when) {
        override(when, job -> job.removeAfterSeeding(Duration.ofDays(40)));
    }

    static Stream<UnaryOperator<Condition.Builder>> conditions() {
        return Stream.of(
                when -> when.addTrackers("private.test"),
                when -> when.addTags("hnr"),
                when -> when.addClients("qbit"),
                when -> when.addInstances("sonarr"));
    }

    @ParameterizedTest
    @MethodSource("conditions")
    void anOverrideStillReachesOneThatHasLeftTheQueue(UnaryOperator<Condition.Builder> when) {
        qbit.configureAs("", qbit.service().url());
        tagAtOnce(
                Job.REMOVE_FAILED_IMPORTS,
                job -> job.followupTrigger(FollowupTrigger.ON_TAGGED).removeAfterSeeding(FORTNIGHT));
        cycles(3);
        show.tag("hnr");
        seedFortyDays(when);
        assertStaysForItsFortyDays();
    }

    @Test
    void aRequestToReplaceItDoesNotShortenItsJobsTime() {
        manual(job -> job.removeAfterSeeding(FORTNIGHT));
        seedFortyDays(when -> when.addJobs(Job.REMOVE_FAILED_IMPORTS));
        cycle();
        world.ask(Request.Kind.REPLACE, show);
        assertStaysForItsFortyDays();
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void ofTwoArrsTheLongerTimeCounts() {
        FakeArr radarr = shareWithRadarr(show);
        show.claims().get(1).failImport(NOT_AN_UPGRADE);
        seedFortyDays(when -> when.addInstances(radarr.toString()));
        cycle();
        assertStaysForItsFortyDays();
    }

    @Test
    void oneThatNoLongerListsItsTrackerIsHeld() {
        seedFortyDays(when -> when.addTrackers("private.test"));
        cycle();
        show.listedAs(torrent -> torrent.withTrackerHosts(List.of()));
        cyclesFor(Duration.ofDays(50));
        assertWaiting(show, Reason.OVERRIDE_UNKNOWN);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void oneThatWasStoppedAfterItHadSeededItsTimeGoes() {
        cycle();
        world.advance(FORTNIGHT);
        show.finishSeeding();
        cycles(2);

        assertThat(show.exists()).isFalse();
    }

    @Test
    void theExpectedTimeMovesOnlyOnceItIsAnHourOff() {
        cycle();
        Instant expected = handoff(show).cleaner().seededAt().orElseThrow();

        stopFor(Duration.ofMinutes(59));
        assertThat(handoff(show).cleaner().seededAt()).contains(expected);

        stopFor(Duration.ofMinutes(1));
        assertThat(handoff(show).cleaner().seededAt()).contains(expected.plus(Duration.ofHours(1)));
    }

    @Test
    void nearTheEndItMovesByATwentiethOfWhatIsLeft() {
        cycle();
        cyclesFor(FORTNIGHT.minus(show.seeded()).minusMinutes(100));
        Instant expected = handoff(show).cleaner().seededAt().orElseThrow();

        stopFor(Duration.ofMinutes(5));
        assertThat(handoff(show).cleaner().seededAt()).contains(expected.plus(Duration.ofMinutes(5)));
    }

    @Test
    void aTimeThatHasComeStaysWhileTheRemovalIsHeld() {
        cycle();
        Instant expected = handoff(show).cleaner().seededAt().orElseThrow();
        sonarr.up(false);
        cyclesFor(Duration.ofDays(20));

        assertThat(handoff(show).cleaner().seededAt()).contains(expected);
    }

    @Test
    void aRowThatIsMissingHoldsTheRemoval() {
        cycle();
        sonarr.restart();
        cycleOnStaleQueues(FORTNIGHT);
        cycleOnStaleQueues(world.policy().timer());

        assertWaiting(show, Reason.NOT_QUEUED);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void anUnfinishedOneIsToldWhyNoTimeCountsAndIsOverdueAsUsual() {
        tagAtOnce(Job.REMOVE_STALLED, job -> job.removeAfterSeeding(FORTNIGHT));
        Download unfinished = handOff(stalled("Unfinished").makePrivate().gain(MIB));
        assertThat(handoff(unfinished).detail()).contains("counts time only while");

        cyclesFor(Duration.ofDays(3));
        assertThat(handoff(unfinished).phase().overdue()).isTrue();
    }

    private void stopFor(Duration pause) {
        show.state(TorrentState.STOPPED_SEEDING);
        world.advance(pause);
        show.complete();
        cycleAfter(Duration.ZERO);
    }
}
