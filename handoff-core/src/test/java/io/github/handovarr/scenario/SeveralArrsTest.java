package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.NOW_SHARED;
import static io.github.handovarr.ledger.Reason.RECOVERED;
import static io.github.handovarr.ledger.Reason.REMOVED_BY_HANDOVARR;
import static io.github.handovarr.ledger.Reason.REMOVED_BY_OTHER;
import static io.github.handovarr.ledger.Reason.SHARED;
import static io.github.handovarr.ledger.Reason.TAG_TAKEN_OFF;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_DOWNLOADS;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A torrent that several *arr queue is acted on only if every one of them flags it. */
class SeveralArrsTest extends Scenario {
    @BeforeEach
    void handOffWhatStallsOrIsUnmonitored() {
        tagAtOnce(REMOVE_STALLED);
        tagAtOnce(REMOVE_UNMONITORED);
    }

    @Test
    void oneThatStillWantsItHoldsIt() {
        Download show = Trouble.cause(REMOVE_UNMONITORED, world);
        shareWithRadarr(show);
        cycles(2);
        assertDecided(show, SHARED, "radarr");
        assertUntouched(show);

        unmonitor(show.claims().get(1));
        handOff(show);
        assertThat(world.ledger().openHandoffs()).hasSize(2);
    }

    @Test
    void oneThatIsDownKeepsItsVote() {
        Download show = world.grab("Show");
        FakeArr radarr = shareWithRadarr(show);
        cycle();
        radarr.up(false);
        show.stall();
        cycles(20);

        assertDecided(show, SHARED, "radarr");
        assertUntouched(show);
    }

    @Test
    void oneThatDoesNotKnowWhatItIsForHasNoVote() {
        Download show = stalled("Show");
        world.addArr(ServiceType.RADARR, "radarr").claim(show, List.of());
        handOff(show);
        cycle();

        assertWaiting(show, AWAITING_CLEANER);
    }

    @ParameterizedTest
    @EnumSource(names = {"TAG_ONLY", "REMOVE"})
    void whenAllFlagItEachBlocklistsOnceForOneAction(ActionMode mode) {
        tagAtOnce(REMOVE_STALLED, job -> job.actionMode(mode));
        general(policy -> policy.maxActionsPerCycle(1));
        Download show = stalled("Show");
        FakeArr radarr = shareWithRadarr(show);
        cycle();
        assertThat(world.ledger().openHandoffs()).hasSize(2);
        clean(show);
        cycles(2);

        assertThat(sonarr.blocklisted()).containsExactly("Show");
        assertThat(radarr.blocklisted()).containsExactly("Show");
        assertThat(wire.calls(Op.ADD_TAGS)).hasSize(mode == ActionMode.TAG_ONLY ? 1 : 0);
    }

    @Test
    void theGentlerActionWins() {
        removeAtOnce(REMOVE_UNMONITORED);
        tagAtOnce(REMOVE_FAILED_DOWNLOADS);
        Download show = failedInSonarr();
        shareWithRadarr(show);
        unmonitor(show.claims().get(1));
        handOff(show);
        cycle();

        assertThat(show.exists()).isTrue();
    }

    @Test
    void aLatecomerThatWouldRemoveItJoinsTheHandoff() {
        removeAtOnce(REMOVE_UNMONITORED);
        tagAtOnce(REMOVE_FAILED_DOWNLOADS);
        Download show = handOff(failedInSonarr());
        shareWithRadarr(show);
        unmonitor(show.claims().get(1));
        cycles(2);

        assertThat(show.exists()).isTrue();
        assertThat(world.ledger().openHandoffs())
                .extracting(Handoff::tags)
                .containsExactly(List.of(TAG, PUBLIC_TAG), List.of(TAG, PUBLIC_TAG));
    }

    @Test
    void aLatecomerThatWantsItWithdrawsTheHandoff() {
        Download show = handOff(Trouble.cause(REMOVE_UNMONITORED, world));
        shareWithRadarr(show);
        cycle();

        assertWithdrawn(show, NOW_SHARED);
    }

    @Test
    void aLatecomerThatIsStillCountingHoldsOnlyTheRemoval() {
        tagAtOnce(REMOVE_STALLED, job -> job.maxStrikes(1).onTimeout(OnTimeout.REMOVE));
        Download show = stalled("Show");
        cycles(2);
        cycleAfter(ofDays(3).minus(world.policy().timer()));
        shareWithRadarr(show);
        cycle();
        assertWaiting(show, SHARED);

        show.state(TorrentState.OTHER);
        cycle();
        assertWaiting(show, SHARED);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
    }

    @Test
    void whenOneRecoversAllAreWithdrawn() {
        Download show = Trouble.cause(REMOVE_UNMONITORED, world);
        shareWithRadarr(show);
        unmonitor(show.claims().get(1));
        handOff(show);
        sonarr.monitor(1, true);
        cycles(2);

        assertThat(show.tags()).isEmpty();
        assertThat(world.ledger().handoffs().values())
                .extracting(Handoff::reason)
                .containsExactlyInAnyOrder(RECOVERED, NOW_SHARED);
        assertThat(world.reasons(show)).doesNotContain(TAG_TAKEN_OFF);
    }

    @Test
    void aLatecomerDoesNotPutBackATagThatSomeoneTookOff() {
        Download show = handOff(stalled("Show"));
        show.untag(TAG);
        cycle();
        shareWithRadarr(show);
        cycle();

        assertDecided(show, SHARED, "sonarr");
        assertThat(show.tags()).containsExactly(PUBLIC_TAG);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://sonarr.test", "http://proxy.test"})
    void oneArrThatIsConfiguredTwiceBlocklistsOnce(String url) {
        sonarr.alsoConfigureAs("again", url);
        clean(handOff(stalled("Show")));
        cycle();

        assertThat(sonarr.blocklisted()).containsExactly("Show");
        assertThat(world.ledger().openHandoffs()).isEmpty();
    }

    @Test
    @DisplayName("Decluttarr 317: while one of two *arr hangs the other is served, and the next cycle tries again")
    void oneThatHangsDoesNotStopTheOther() {
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        Download show = stalled("Show");
        Download movie = radarr.grab(qbit, "Movie", radarr.newItems(1)).stall();
        wire.failNext(Op.QUEUE, Fault.LOST_REQUEST);
        handOff(movie);
        assertThat(report.ok()).isFalse();
        assertThat(report.services())
                .contains(new CycleReport.ServiceStatus(sonarr.service(), false, Optional.of("timed out")));
        assertThat(wire.calls(Op.QUEUE))
                .filteredOn(call -> call.server().equals(sonarr))
                .hasSize(1);

        handOff(show);
        assertThat(report.ok()).isTrue();
    }

    @Test
    void whenOneRecoversAHandoffThatIsDoneLetsGoToo() {
        tagAtOnce(REMOVE_FAILED_DOWNLOADS, job -> job.blocklist(true).followupTrigger(FollowupTrigger.ON_TAGGED));
        Download show = failedInSonarr();
        FakeArr radarr = shareWithRadarr(show);
        unmonitor(show.claims().get(1));
        handOff(show);
        radarr.monitor(1, true);
        cycle();

        assertThat(show.tags()).isEmpty();
        assertThat(world.ledger().handoffs().values())
                .extracting(Handoff::reason)
                .containsExactlyInAnyOrder(RECOVERED, NOW_SHARED);
    }

    @ParameterizedTest(name = "the other is up: {0}")
    @ValueSource(booleans = {true, false})
    void anotherArrsOwnCopyInAnotherClientIsNotShared(boolean up) {
        removeAtOnce(REMOVE_UNMONITORED);
        Download show = world.grab("Show");
        world.advance(ofSeconds(1));
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        Download copy = radarr.grab(world.addClient("other").add("Copy", show.hash()), radarr.newItems(1));
        cycle();
        radarr.up(up);
        handOff(show.stall());

        radarr.up(true);
        unmonitor(copy.claim());
        cycle();
        assertThat(copy.exists()).isFalse();
        assertWaiting(show, AWAITING_CLEANER);
    }

    @Test
    void removingAnotherArrsCopyIsNotRemovingThisOne() {
        removeAtOnce(REMOVE_UNMONITORED);
        Download show = stalled("Show");
        world.advance(ofSeconds(1));
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        Download copy = radarr.grab(world.addClient("other").add("Copy", show.hash()), radarr.newItems(1));
        handOff(show);
        unmonitor(copy.claim());
        clean(show);

        assertThat(handoff(copy).phase().removedBy()).contains(REMOVED_BY_HANDOVARR);
        assertThat(handoff(show).phase().removedBy()).contains(REMOVED_BY_OTHER);
    }

    /** Returns an unfinished download that only Sonarr's queue shows as failed. Radarr's first item has the id 1. */
    private Download failedInSonarr() {
        sonarr.newItems(1);
        return world.grab("Show")
                .queuedAs(row -> row.itemId().orElse(0) == 2 ? row.withStatus(QueueRow.Status.FAILED) : row);
    }
}
