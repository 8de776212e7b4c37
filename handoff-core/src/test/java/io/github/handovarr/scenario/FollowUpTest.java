package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.ALREADY_BLOCKLISTED;
import static io.github.handovarr.ledger.Reason.ARR_UNAVAILABLE;
import static io.github.handovarr.ledger.Reason.AWAITING_REMOVAL_ONLY;
import static io.github.handovarr.ledger.Reason.AWAITING_ROW;
import static io.github.handovarr.ledger.Reason.BLOCKLISTED;
import static io.github.handovarr.ledger.Reason.FOLLOW_UP_OFF;
import static io.github.handovarr.ledger.Reason.GRABBED_AGAIN;
import static io.github.handovarr.ledger.Reason.IMPORTED;
import static io.github.handovarr.ledger.Reason.NOTHING_TO_FOLLOW_UP;
import static io.github.handovarr.ledger.Reason.NO_GRAB;
import static io.github.handovarr.ledger.Reason.REMOVED_BY_OTHER;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.ledger.Reason.WRITE_FAILED;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps of a follow-up, once the torrent is gone. */
class FollowUpTest extends Scenario {
    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    @Test
    void aStaleRowIsRefreshedAwayFirst() {
        Download show = handOff(stalled("Show"));
        show.delete();
        cycleOnStaleQueues(ofMinutes(1));
        cycleOnStaleQueues(ofMinutes(1));

        assertThat(writes()).containsExactly(Op.ADD_TAGS, Op.REFRESH_QUEUE, Op.MARK_FAILED);
        assertReplacedOnce(show);
    }

    @Test
    void aRowThatStaysIsWaitedForClosely() {
        Download show = handOff(stalled("Show"));
        wire.failAlways(Op.REFRESH_QUEUE, Fault.NO_EFFECT);
        show.delete();
        cycleOnStaleQueues(ofMinutes(1));
        cycleOnStaleQueues(ofMinutes(1));
        assertFollowingUp(show, AWAITING_ROW);

        world.refresh();
        world.look();
        assertReplacedOnce(show);
    }

    @Test
    void aRowThatStaysForFiveMinutesIsLeftToTheCycles() {
        Download show = handOff(stalled("Show"));
        wire.failAlways(Op.REFRESH_QUEUE, Fault.REJECTED);
        show.delete();
        cycleOnStaleQueues(ofMinutes(1));
        cycleOnStaleQueues(ofMinutes(1));
        assertFollowingUp(show, WRITE_FAILED);

        world.advance(ofMinutes(5));
        assertThat(world.look()).isPresent();
        assertThat(world.look()).isEmpty();
        assertNothingBlocklisted();
    }

    @Test
    @DisplayName("Sonarr 3444, Radarr 5407: with no grab in history it is done, and not tried for ever")
    void withNoGrabItIsDone() {
        Download show = addedByHand("Show").stall().tag(TAG);
        clean(handOff(show));
        assertDone(show, NO_GRAB);
        assertThat(callsDuring(this::cycle)).contains(Op.ITEMS);

        assertThat(callsDuring(this::cycle)).containsExactly(Op.LISTING, Op.QUEUE, Op.SAVE);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
    }

    @Test
    void aDeletedSeriesTakesItsGrabWithIt() {
        Download show = handOff(stalled("Show"));
        deleteParent(show);
        clean(show);

        assertDone(show, NO_GRAB);
    }

    @Test
    void whatImportedAfterTheHandoffIsNotBlocklisted() {
        Download show = handOff(stalled("Show"));
        clean(show.importAll());

        assertDone(show, IMPORTED);
        assertNothingBlocklisted();
    }

    @Test
    void oneImportedTrackIsEnoughToSpareAnAlbum() {
        FakeArr lidarr = world.addArr(ServiceType.LIDARR, "lidarr");
        Download album = handOff(lidarr.grab(qbit, "Album", lidarr.newItems(1)).stall());
        album.claim().importPart();
        clean(album);

        assertDone(album, IMPORTED);
        assertThat(lidarr.blocklisted()).isEmpty();
    }

    @Test
    void whatImportedBeforeTheHandoffRulesOutTheBlocklist() {
        tagAtOnce(REMOVE_FAILED_IMPORTS);
        Download pack = world.grab("Pack", 3);
        pack.claim().importPart();
        clean(handOff(pack));

        assertDone(pack, Reason.IMPORTED);
        assertNothingBlocklisted();
    }

    @Test
    void whatWasGrabbedAgainIsNotBlocklisted() {
        Download show = handOff(stalled("Show"));
        clean(show.grabAgain());

        assertDone(show, GRABBED_AGAIN);
        assertNothingBlocklisted();
    }

    @Test
    void aNewGrabAfterTheBlocklistingDoesNotHideIt() {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.MARK_FAILED, Fault.CRASH_AFTER);
        clean(show);
        clean(show.grabAgain());

        assertReplacedOnce(show);
    }

    @Test
    void aNewGrabAfterALostRequestIsSpared() {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.MARK_FAILED, Fault.LOST_REQUEST);
        clean(show);
        clean(show.grabAgain());

        assertDone(show, GRABBED_AGAIN);
        assertNothingBlocklisted();
    }

    @Test
    void whatTheUserMarkedAsFailedIsNotBlocklistedTwiceButIsSearchedFor() {
        Download show = handOff(stalled("Show"));
        sonarr.markFailed(show.claim());
        clean(show);
        cycles(2);

        assertDone(show, Reason.SEARCHED);
        assertThat(sonarr.blocklisted()).containsExactly("Show");
        assertThat(sonarr.searches()).extracting(FakeArr.Search::wasted).containsExactly(true, false);
    }

    @Test
    void soIsOneThatIsRemovedDirectlyOrFollowedUpEarly() {
        Download removed = stalled("Removed");
        world.refresh();
        sonarr.markFailed(removed.claim());
        removeAtOnce(REMOVE_STALLED);
        cycles(2);
        Download early = stalled("Early");
        world.refresh();
        sonarr.markFailed(early.claim());
        tagAtOnce(REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        cycles(2);

        assertThat(sonarr.blocklisted()).containsExactly("Removed", "Early");
        assertThat(sonarr.searches()).extracting(FakeArr.Search::wasted).containsExactly(true, false, true, false);
    }

    @Test
    void onlyTheItemsThatWereNotGrabbedSinceAreSearchedFor() {
        Download pack = handOff(world.grab("Pack", 2).stall());
        Download single = handOff(stalled("Single"));
        sonarr.markFailed(pack.claim());
        sonarr.markFailed(single.claim());
        sonarr.grab(qbit, "Better", List.of(1L, 3L));
        pack.delete();
        clean(single);

        assertDone(single, ALREADY_BLOCKLISTED);
        assertThat(sonarr.searches())
                .filteredOn(search -> !search.automatic())
                .extracting(FakeArr.Search::itemIds)
                .containsExactly(List.of(2L));
    }

    @Test
    void nothingIsSearchedForWhereNoSettingAsksForIt() {
        sonarr.redownload(false, false);
        Download show = handOff(stalled("Show"));
        sonarr.markFailed(show.claim());
        clean(show);

        assertDone(show, ALREADY_BLOCKLISTED);
        assertThat(sonarr.searches()).isEmpty();
    }

    @Test
    void withoutDeferredFollowUpTheArrHearsNothing() {
        tagAtOnce(
                REMOVE_STALLED,
                job -> job.deferredArrFollowup(false).ensureSearch(true).followupTrigger(FollowupTrigger.ON_TAGGED));
        Download show = handOff(stalled("Show"));
        assertWaiting(show, AWAITING_REMOVAL_ONLY);
        assertThat(decision(show).action().orElseThrow().text())
                .isEqualTo("tag cleanup-ready and cleanup-ready-public");

        clean(show);
        assertDone(show, FOLLOW_UP_OFF);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
    }

    @Test
    void withoutBlocklistThereIsNothingToFollowUp() {
        tagAtOnce(REMOVE_STALLED, job -> job.blocklist(false));
        Download show = handOff(stalled("Show"));
        assertWaiting(show, AWAITING_REMOVAL_ONLY);

        clean(show);
        assertDone(show, NOTHING_TO_FOLLOW_UP);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
    }

    @Test
    void anArrThatIsDownGetsItsFollowUpLater() {
        Download show = handOff(stalled("Show"));
        sonarr.up(false);
        clean(show);
        assertWaiting(show, ARR_UNAVAILABLE);

        sonarr.up(true);
        cycle();
        assertReplacedOnce(show);
        assertThat(events(show)).containsOnlyOnce(REMOVED_BY_OTHER);
    }

    @Test
    void anUnreadHistoryHoldsTheFollowUp() {
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.HISTORY, Fault.REJECTED);
        clean(show);
        assertDecided(show, UNREAD, "history: HTTP 400");
        assertNothingBlocklisted();

        cycle();
        assertReplacedOnce(show);
    }

    /** Deletes a handoff's torrent, and then another whose row stays in the queue. */
    private void leaveAStaleRow(Download handedOff, Download other) {
        bystanders(1);
        handedOff.delete();
        cycle();
        other.delete();
        cycleOnStaleQueues(ofMinutes(10));
    }

    @ParameterizedTest(name = "for the same item: {0}")
    @ValueSource(booleans = {true, false})
    void anotherStaleRowIsRefreshedAwayOnlyIfItWouldWasteTheSearch(boolean sameItem) {
        Download show = handOff(stalled("Show"));
        leaveAStaleRow(show, sonarr.grab(qbit, "Other", sameItem ? show.claim().itemIds() : sonarr.newItems(1)));

        assertReplacedOnce(show);
        assertThat(wire.calls(Op.REFRESH_QUEUE)).hasSize(sameItem ? 1 : 0);
    }

    @Test
    void anotherRowThatOutlastsThreeRefreshesIsNotWaitedFor() {
        Download show = handOff(stalled("Show"));
        wire.failAlways(Op.REFRESH_QUEUE, Fault.NO_EFFECT);
        leaveAStaleRow(show, sonarr.grab(qbit, "Other", show.claim().itemIds()));
        IntStream.range(0, 3).forEach(hour -> cycleOnStaleQueues(ofHours(1)));

        assertDone(show, BLOCKLISTED);
        assertThat(wire.calls(Op.REFRESH_QUEUE)).hasSize(3);
    }
}
