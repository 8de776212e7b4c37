package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.TorrentId;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A fake is caught by a look, without waiting for the next cycle. */
class ArrivalsTest extends Scenario {
    @BeforeEach
    void beginBetweenCycles() {
        enableAllRemoveJobs();
        bystanders(30);
        cycle();
        world.look();
    }

    private Download fake() {
        return world.grab("Show").files("Show.mkv.lnk");
    }

    @Test
    void aPublicFakeIsRemovedAtTheFirstLookAfterItIsQueued() {
        Download show = fake();
        world.look();
        assertUntouched(show);
        world.refresh();
        world.look();
        assertThat(show.exists()).isFalse();
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void aPrivateOneIsHandedOff() {
        Download show = fake().makePrivate();
        world.refresh();
        world.look();
        assertThat(show.tags()).containsExactly("Obsolete");
    }

    @Test
    void aMagnetIsJudgedOnceItsFilesAreKnown() {
        Download show = fake().magnet();
        world.refresh();
        looks(20);
        assertUntouched(show);
        show.resume();
        world.look();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void oneThatACycleSawBeforeItsArrDidIsNotMissed() {
        Download show = fake();
        cycleOnStaleQueues(Duration.ofSeconds(1));
        world.refresh();
        world.look();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void aBlockedFileCountsToo() {
        enable(Job.REMOVE_BAD_FILES, job -> job.addBlockedFiles("*.lnk"));
        cycle();
        Download show = world.grab("Show").files("a.mkv", "b.lnk");
        world.refresh();
        world.look();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void aGoodDownloadCostsOneFileListAndNoPass() {
        world.grab("Show");
        world.refresh();
        assertThat(callsDuring(() -> looks(2)))
                .containsExactly(Op.HISTORY_SINCE, Op.TORRENTS, Op.FILES, Op.HISTORY_SINCE);
    }

    @Test
    void whatNoArrGrabbedCostsTheClientNothingAndIsLeftAlone() {
        Download program = qbit.add("Program").files("setup.exe");
        assertThat(callsDuring(() -> looks(50))).containsOnly(Op.HISTORY_SINCE);
        assertUntouched(program);
    }

    @Test
    void aFakeThatIsNeverQueuedCostsNoPassAndIsGivenUp() {
        fake();
        assertThat(callsDuring(() -> looks(20))).doesNotContain(Op.LISTING);
        assertThat(callsDuring(() -> looks(20))).containsOnly(Op.HISTORY_SINCE);
    }

    @Test
    void aGrabThatNoClientListsIsGivenUpWithinAMinute() {
        fake().delete();
        looks(6);
        assertThat(callsDuring(() -> looks(20))).containsOnly(Op.HISTORY_SINCE);
    }

    @Test
    void aReplyThatFailsIsAskedForAgainButNotForEver() {
        Download show = fake();
        world.refresh();
        wire.failNext(Op.HISTORY_SINCE, Fault.LOST_REPLY, Fault.LOST_REPLY);
        looks(3);
        assertThat(show.exists()).isFalse();

        wire.failAlways(Op.HISTORY_SINCE, Fault.LOST_REPLY);
        looks(100);
        List<Call> asked = wire.calls(Op.HISTORY_SINCE);
        assertThat((Instant) asked.get(asked.size() - 1).target())
                .isAfter(world.clock().instant().minusSeconds(180));
    }

    @Test
    void aFakeIsFoundAmongAnyNumberOfGrabs() {
        Download show = fake();
        IntStream.range(0, 300).forEach(i -> world.grab("Good." + i));
        world.refresh();
        world.look();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void aHybridThatIsListedUnderAnotherHashIsFoundWithinThirtySeconds() {
        Download show = fake().hybrid().magnet();
        show.resume();
        assertThat(show.hash()).isNotEqualTo(show.id().v1());
        world.refresh();
        looks(3);
        assertThat(show.exists()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {-100_000, -2, 2, 100_000})
    void aClockThatIsWrongByHoursHidesNoGrab(int hours) {
        world.grab("Old").importAll();
        world.clock().jump(Duration.ofHours(hours));
        world.restart();
        cycle();
        looks(3);
        Download show = fake();
        world.refresh();
        world.look();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void theGuardsApply() {
        fake().tag("Keep");
        world.grab("Shared").files("a.lnk").crossSeed();
        addedByHand("Mine").files("a.lnk");
        world.refresh();
        looks(3);
        assertThat(writes()).isEmpty();
    }

    @Test
    void noOtherJobStrikesBetweenCycles() {
        removeAtOnce(Job.REMOVE_STALLED);
        cycle();
        Download stalled = stalled("Stalled");
        Download show = fake();
        world.refresh();
        world.look();
        assertThat(show.exists()).isFalse();
        assertThat(stalled.exists()).isTrue();
        assertThat(strikes(stalled, Job.REMOVE_STALLED)).isZero();
    }

    @Test
    void anOverrideThatAllowsStrikesLeavesItToTheCycles() {
        override(when -> when.addInstances("sonarr"), job -> job.maxStrikes(1));
        cycle();
        Download show = fake();
        world.refresh();
        looks(3);
        assertUntouched(show);
        assertThat(strikes(show, Job.REMOVE_BAD_FILES)).isZero();
    }

    @Test
    void aLookAsksNothingUnlessTheJobActsAtItsFirstStrike() {
        enable(Job.REMOVE_BAD_FILES, job -> job.maxStrikes(1));
        cycle();
        fake();
        assertThat(callsDuring(() -> looks(3))).isEmpty();
    }

    @Test
    void aClientThatWasDownInTheFirstCycleIsWatchedOnceItIsUp() {
        world.restart();
        qbit.up(false);
        cycle();
        qbit.up(true);
        Download show = fake();
        world.refresh();
        world.look();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void aTorrentThatIsDatedInTheFutureHidesNoNewOne() {
        Instant future = world.clock().instant().plus(Duration.ofHours(2));
        qbit.add("Future")
                .complete()
                .listedAs(torrent -> torrent.withId(TorrentId.of(torrent.id().hash(), future)));
        cycles(2);
        Download show = fake();
        world.refresh();
        world.look();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void oneThatCameWhileItsArrWasDownGoesThoughThatComesBackWithAnEmptyQueue() {
        Download show = fake();
        sonarr.up(false);
        looks(20);
        sonarr.up(true);
        looks(6);
        assertUntouched(show);

        world.refresh();
        world.look();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void anArrThatStaysDownCostsNoPass() {
        fake();
        sonarr.up(false);

        assertThat(callsDuring(() -> looks(200))).containsOnly(Op.HISTORY_SINCE);
    }
}
