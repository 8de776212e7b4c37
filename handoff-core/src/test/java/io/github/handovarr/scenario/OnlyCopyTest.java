package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data is given up only for another release that exists, or after a long wait. */
class OnlyCopyTest extends Scenario {
    private final Download show = stalled("Show.S01E01.1080p-GRP").gain(500 * MIB);
    private final long episode = show.claim().itemIds().get(0);

    @BeforeEach
    void actAtOnceOnTheOnlyRelease() {
        removeAtOnce(Job.REMOVE_STALLED);
        sonarr.offer(episode);
    }

    @Test
    void withAnotherReleaseItGoesInTheSameRun() {
        sonarr.offer(episode, "Show.S01E01.720p-OTHER");
        cycle();

        assertThat(show.exists()).isFalse();
        assertThat(wire.calls(Op.RELEASES)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Show.S01E01.1080p-GRP",
                "Show S01E01 1080p GRP",
                "show.s01e01.1080p-grp[eztv]",
                "Show.S01E01.1080p-GRP.mkv",
                "Show.S01E01.1080p-GRP[eztv].mkv"
            })
    void itsListingsOnOtherIndexersAreNoAlternative(String title) {
        sonarr.offer(episode, title);
        cycles(2);

        assertDecided(show, Reason.NO_ALTERNATIVE);
        assertUntouched(show);
    }

    @Test
    void aPackNeedsAnotherReleaseOfEachEpisode() {
        Download pack = world.grab("Other.S01", 3).stall().gain(MIB);
        sonarr.offer(pack.claim().itemIds().get(2));
        cycles(2);

        assertUntouched(pack);
    }

    @Test
    void theArrIsAskedOnceADayThroughRestartsUntilTheWaitEnds() {
        for (int cycle = 0; cycle < 14 * 24; cycle++) {
            cycleAfter(Duration.ofHours(1));
            world.restart();
        }
        assertUntouched(show);
        assertThat(wire.calls(Op.RELEASES)).hasSize(14);
        assertThat(attention()).containsExactly(Reason.NO_ALTERNATIVE);
        assertThat(world.reasons(show)).containsOnlyOnce(Reason.NO_ALTERNATIVE);

        cycleAfter(Duration.ofHours(1));
        assertThat(show.exists()).isFalse();
    }

    @Test
    void anotherReleaseThatAppearsIsFoundTheNextDay() {
        cycles(2);
        sonarr.offer(episode, "Show.S01E01.PROPER");
        cycles(142);
        assertUntouched(show);

        cycles(2);
        assertThat(show.exists()).isFalse();
    }

    @Test
    void aSearchThatFailsHoldsAndIsNotRepeatedThatDay() {
        sonarr.offer(episode, "Show.S01E01.PROPER");
        wire.failAlways(Op.RELEASES, Fault.REJECTED);
        cycles(20);

        assertDecided(show, Reason.NO_ALTERNATIVE, "HTTP 400");
        assertThat(wire.calls(Op.RELEASES)).hasSize(1);
    }

    @Test
    void anArrMakesThreeSearchesInACycle() {
        IntStream.range(0, 4).forEach(i -> stalled("Other" + i).gain(MIB));
        cycle();
        assertThat(wire.calls(Op.RELEASES)).hasSize(3);

        cycle();
        assertThat(qbit.downloads()).containsExactly(show);
    }

    @Test
    void aPlanMakesNoSearchAndSaysThatOneWillBeMade() {
        world.refresh();
        report = world.engine().plan();

        assertThat(decisions(show))
                .map(it -> List.of(it.reason(), it.detail()))
                .containsExactly(
                        List.of(Reason.ASKING_FOR_ALTERNATIVE, "a real run will read it"),
                        List.of(Reason.REMOVING, "if another release is found"));
        assertThat(wire.calls(Op.RELEASES)).isEmpty();
    }

    enum Skip {
        TURNED_OFF,
        REPLACE,
        OWN_TAG,
        NO_DATA
    }

    @ParameterizedTest
    @EnumSource
    void whatSkipsTheCheck(Skip skip) {
        switch (skip) {
            case TURNED_OFF ->
                enable(Job.REMOVE_STALLED, job -> job.maxStrikes(0).waitForAlternative(Duration.ZERO));
            case REPLACE -> world.ask(Request.Kind.REPLACE, show);
            case OWN_TAG -> show.tag(TAG);
            case NO_DATA -> show.gain(-500 * MIB);
        }
        cycle();

        assertThat(world.handoff(show)).isPresent();
        assertThat(wire.calls(Op.RELEASES)).isEmpty();
    }

    @Test
    void anEarlyFollowUpAtTheTimeoutAsksAgain() {
        tagAtOnce(Job.REMOVE_STALLED, job -> job.onTimeout(OnTimeout.FOLLOW_UP));
        sonarr.offer(episode, "Show.S01E01.PROPER");
        handOff(show);
        sonarr.offer(episode);
        cyclesFor(Duration.ofDays(3));

        assertWaiting(show, Reason.NO_ALTERNATIVE);
        assertThat(sonarr.queues(show)).isTrue();
    }

    @Test
    void aHeldTorrentMakesWayForOneThatWaitsForItsSlot() {
        qbit.slots(1);
        Download healthy = world.grab("Healthy");
        cycles(20);

        assertThat(healthy.shownState()).isEqualTo(TorrentState.DOWNLOADING);
        assertThat(writes()).containsExactly(Op.SEND_TO_BACK);
    }

    @Test
    void twoInTroubleTakeLongTurns() {
        enable(Job.REMOVE_STALLED);
        qbit.slots(1);
        stalled("Other").gain(MIB);
        cycles(72);

        assertThat(writes()).containsOnly(Op.SEND_TO_BACK).hasSizeBetween(3, 5);
    }

    @Test
    void twoStalledReleasesAreNotEachOthersAlternative() {
        Download other = sonarr.grab(qbit, "Show.S01E01.720p-GRP", List.of(episode))
                .stall()
                .gain(MIB);
        sonarr.offer(episode, "Show.S01E01.720p-GRP", "Show.S01E01.1080p-GRP");
        cycles(3);

        assertUntouched(show);
        assertUntouched(other);
    }

    @Test
    void theWaitDoesNotRunOutDuringAnotherHold() {
        Download crossSeed = show.crossSeed();
        cyclesFor(Duration.ofDays(16));
        crossSeed.delete();
        cycles(3);

        assertDecided(show, Reason.NO_ALTERNATIVE);
        assertUntouched(show);
    }

    @Test
    void theWaitDoesNotRunOutDuringAPause() {
        cycles(2);
        show.state(TorrentState.OTHER);
        cyclesFor(Duration.ofDays(15));
        show.stall();
        cycles(3);

        assertDecided(show, Reason.NO_ALTERNATIVE);
        assertUntouched(show);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReleaseThatNothingWouldSearchForIsNoAlternative(boolean ensured) {
        enable(Job.REMOVE_STALLED, job -> job.maxStrikes(0).ensureSearch(ensured));
        sonarr.offer(episode, "Show.S01E01.PROPER");
        sonarr.redownload(false, false);
        cycles(3);

        assertThat(world.handoff(show).isPresent()).isEqualTo(ensured);
    }

    @Test
    void aReplacedTorrentMakesWayForItsReplacement() {
        tagAtOnce(Job.REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        sonarr.offer(episode, "Show.S01E01.PROPER");
        qbit.slots(1);
        cycles(2);
        Download next = sonarr.grab(qbit, "Show.S01E01.PROPER", List.of(episode));
        cycles(5);

        assertThat(next.shownState()).isEqualTo(TorrentState.DOWNLOADING);
        assertThat(writes()).containsOnlyOnce(Op.SEND_TO_BACK);
    }
}
