package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.CLIENT_TIE;
import static io.github.handovarr.ledger.Reason.CLIENT_UNAVAILABLE;
import static io.github.handovarr.ledger.Reason.NOT_LISTED;
import static io.github.handovarr.ledger.Reason.RECOVERED;
import static io.github.handovarr.ledger.Reason.SUPERSEDED;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_METADATA_MISSING;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding a download's torrent: hybrids, several clients, and one server under several names. */
class TorrentIdentityTest extends Scenario {
    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    @ParameterizedTest
    @EnumSource(names = {"TAG_ONLY", "REMOVE"})
    void aHybridIsBlocklistedByItsGrabUnderTheOtherHash(ActionMode mode) {
        tagAtOnce(REMOVE_STALLED, job -> job.actionMode(mode));
        Download hybrid = stalled("Hybrid").hybrid();
        cycle();
        hybrid.delete();
        cycleAfter(ofMinutes(1));
        cycleAfter(ofMinutes(1));

        assertReplacedOnce(hybrid);
    }

    @Test
    void aHybridWhoseIdChangesIsUntaggedUnderTheNewOne() {
        tagAtOnce(REMOVE_METADATA_MISSING);
        Download hybrid = handOff(world.grab("Hybrid").magnet().hybrid());
        hybrid.resume();
        cycle();

        assertWithdrawn(hybrid, RECOVERED);
    }

    @Test
    void aHybridMagnetThatImportsAndIsDeletedUnseenIsNotBlocklisted() {
        tagAtOnce(REMOVE_METADATA_MISSING);
        Download hybrid = handOff(world.grab("Hybrid").magnet().hybrid());
        hybrid.resume().complete();
        world.refresh();
        hybrid.importAll();
        hybrid.delete();
        cycle();
        wire.failNext(Op.ITEM_HISTORY, Fault.LOST_REQUEST);
        cycle();
        assertFollowingUp(hybrid, Reason.UNREAD);
        cycle();

        assertDone(hybrid, Reason.IMPORTED);
        assertNothingBlocklisted();
    }

    @Test
    void aMagnetIsBlocklistedThoughAnotherGrabOfItsItemImported() {
        tagAtOnce(REMOVE_METADATA_MISSING);
        Download magnet = handOff(world.grab("Magnet").magnet());
        Download other = sonarr.grab(qbit, "Other", magnet.claim().itemIds()).complete();
        world.refresh();
        other.importAll();
        clean(magnet);

        assertDone(magnet, Reason.BLOCKLISTED);
        assertThat(sonarr.blocklisted()).containsExactly("Magnet");
    }

    @Test
    void aHandoffFollowsItsHybridToTheNewId() {
        tagAtOnce(REMOVE_UNMONITORED, job -> job.blocklist(true));
        Download hybrid =
                handOff(Trouble.cause(REMOVE_UNMONITORED, world).magnet().hybrid());
        hybrid.resume();
        cycles(2);
        assertThat(world.ledger().handoffs()).hasSize(1);
        assertThat(handoff(hybrid).hash()).isEqualTo(hybrid.hash());
        assertThat(handoff(hybrid).download().id()).isEqualTo(hybrid.queueId());
        assertThat(world.ledger().watches()).containsOnlyKeys(new DownloadId(sonarr.service(), hybrid.queueId()));

        clean(hybrid);
        assertReplacedOnce(hybrid);
    }

    @Test
    void aQueueThatStillUsesTheOldIdFindsTheHybrid() {
        Download hybrid = world.grab("Hybrid").magnet().hybrid();
        world.refresh();
        hybrid.stall();
        cycleOnStaleQueues(ofMinutes(10));

        assertThat(hybrid.tags()).containsExactly(TAG, PUBLIC_TAG);
    }

    @ParameterizedTest(name = "listed first: {0}")
    @ValueSource(booleans = {true, false})
    void aCurrentIdWinsOverAnotherTorrentsOldOne(boolean listedFirst) {
        String hash = "ab".repeat(20);
        Download first = qbit.add("First", hash).stall();
        world.advance(ofSeconds(1));
        Download second = qbit.add("Second", hash).stall();
        Download show = listedFirst ? first : second;
        Download hybrid = (listedFirst ? second : first).hybrid();
        sonarr.grab(show, sonarr.newItems(1));

        handOff(show);
        assertThat(hybrid.tags()).isEmpty();
    }

    @Test
    void aTorrentIsFoundInAnyClientWhateverItsName() {
        FakeClient other = world.addClient("other");
        other.configureAs("unrelated", "http://other.test");
        Download show = handOff(sonarr.grab(other, "Show", sonarr.newItems(1)).stall());
        qbit.up(false);
        clean(show);

        assertReplacedOnce(show);
    }

    @Test
    void aSilentClientThatIsNotItsOwnDoesNotHoldIt() {
        qbit.configureAs("unrelated", "http://qbit.test");
        world.addClient("other").up(false);

        assertWaiting(handOff(stalled("Show")), AWAITING_CLEANER);
    }

    @Test
    void theClientsNameBreaksATie() {
        Download show = stalled("Show");
        Download copy = world.addClient("other").add("Copy", show.hash()).stall();

        clean(handOff(show));
        assertThat(copy.tags()).isEmpty();
        assertReplacedOnce(show);
    }

    @Test
    void aClientWithoutANameIsCalledQbittorrent() {
        qbit.configureAs("", "http://qbit.test");
        Download show = stalled("Show").queuedAs(row -> row.withDownloadClient("qbittorrent"));
        world.addClient("other").add("Copy", show.hash()).stall();

        assertWaiting(handOff(show), AWAITING_CLEANER);
    }

    @Test
    void aTieThatRemainsIsAHold() {
        qbit.configureAs("unrelated", "http://qbit.test");
        Download show = stalled("Show");
        world.addClient("other").add("Copy", show.hash()).stall();
        cycle();

        assertDecided(show, CLIENT_TIE, "other, unrelated");
        assertUntouched(show);
    }

    @ParameterizedTest(name = "known by its {0}")
    @ValueSource(strings = {"name", "past"})
    void aCopyIsNotBlamedWhileItsOwnClientIsSilent(String knownBy) {
        Download show = world.grab("Show");
        if (knownBy.equals("past")) {
            qbit.configureAs("unrelated", "http://qbit.test");
            cycle();
        }
        world.addClient("other").add("Copy", show.hash()).stall();
        show.stall();
        world.refresh();
        qbit.up(false);
        cycleOnStaleQueues(ofMinutes(10));

        assertDecided(show, CLIENT_UNAVAILABLE);
        assertUntouched(show);
    }

    @Test
    void aCopyIsNotBlamedForARowThatOutlivesItsTorrent() {
        Download show = world.grab("Show");
        Download copy = world.addClient("other").add("Copy", show.hash()).stall();
        show.stall().tag("Keep");
        cycle();
        show.delete();
        cycleOnStaleQueues(ofMinutes(10));

        assertDecided(show, NOT_LISTED, "qbit");
        assertUntouched(copy);
    }

    @ParameterizedTest(name = "known by its {0}")
    @ValueSource(strings = {"name", "past"})
    void aRowThatOutlivesItsTorrentIsNotTakenForAnotherClients(String knownBy) {
        handlings(TrackerHandling.REMOVE, TrackerHandling.REMOVE);
        removeAtOnce(REMOVE_STALLED);
        Download show = world.grab("Show").downloadAt(0);
        if (knownBy.equals("past")) {
            qbit.configureAs("unrelated", "http://qbit.test");
            cycle();
        }
        show.stall();
        world.refresh();
        show.delete();
        cycleOnStaleQueues(ofMinutes(10));

        assertDecided(show, NOT_LISTED);
        assertThat(writes()).isEmpty();
    }

    @Test
    void aTorrentThatIsAddedAnewInAnotherClientSupersedesTheHandoff() {
        Download show = handOff(stalled("Show"));
        world.advance(ofMinutes(1));
        world.addClient("other").add("Show", show.hash());
        qbit.up(false);
        cycle();
        assertWaiting(show, CLIENT_UNAVAILABLE);

        qbit.up(true);
        clean(show);
        assertDone(show, SUPERSEDED);
    }

    @Test
    void oneServerUnderSeveralNamesIsReadOnceAndIsNoTie() {
        qbit.configureAs("movies", "http://qbit.test");
        qbit.alsoConfigureAs("qbit", "http://QBIT.test/");
        Download show = stalled("Show");
        world.addClient("other").add("Copy", show.hash()).stall();

        handOff(show);
        assertThat(callsDuring(this::cycle)).containsExactly(Op.LISTING, Op.LISTING, Op.QUEUE, Op.SAVE);
    }

    @Test
    void oneServerUnderTwoUrlsIsNotItsOwnCrossSeed() {
        tagAtOnce(REMOVE_FAILED_IMPORTS);
        qbit.alsoConfigureAs("proxy", "http://proxy.test");

        assertWaiting(handOff(Trouble.cause(REMOVE_FAILED_IMPORTS, world)), AWAITING_CLEANER);
    }

    @Test
    void aRemovalWaitsForASilentClientThatMayHoldTheRealTorrent() {
        removeAtOnce(Job.REMOVE_STALLED);
        var other = world.addClient("other");
        var real = stalled("Show.S01E01");
        real.tag("Keep");
        other.add("Show.S01E01", real.hash()).stall();
        qbit.configureAs("renamed", qbit.service().url());
        world.restart();
        world.refresh();
        qbit.up(false);

        cycleOnStaleQueues(Duration.ZERO);

        assertThat(report.decisions()).extracting(Decision::reason).containsExactly(Reason.CLIENT_UNAVAILABLE);
        assertThat(writes()).isEmpty();
        assertThat(real.exists()).isTrue();
    }

    @Test
    void aHybridsWatchUnderItsOldIdIsDropped() {
        Download hybrid = world.grab("Hybrid").magnet().hybrid();
        cycle();
        hybrid.resume();
        cycle();

        assertThat(world.ledger().watches()).containsOnlyKeys(new DownloadId(sonarr.service(), hybrid.queueId()));
    }

    @Test
    void aClientThatTheArrCallsOtherwiseKeepsItsTorrentFromCycleToCycle() {
        qbit.configureAs("unrelated", "http://qbit.test");
        Download show = world.grab("Show");
        cycle();

        assertWaiting(handOff(show.stall()), AWAITING_CLEANER);
    }

    @Test
    void aRemovalInTheClientThatTheRowNamesWaitsForNoOther() {
        removeAtOnce(REMOVE_STALLED);
        world.addClient("other").up(false);
        Download show = stalled("Show");
        cycle();

        assertThat(show.exists()).isFalse();
    }

    @Test
    void aHandoffEndsWhenItsRowTurnsOutToBeAnotherCopys() {
        tagAtOnce(REMOVE_STALLED);
        Download real = world.grab("Show");
        world.advance(ofSeconds(1));
        Download copy = world.addClient("other").add("Show", real.hash()).stall();
        world.restart();
        world.refresh();
        real.delete();
        cycleOnStaleQueues(ofMinutes(10));
        assertThat(copy.tags()).containsExactly(TAG, PUBLIC_TAG);

        real.comeBack();
        copy.delete();
        cycles(10);

        assertThat(world.ledger().handoffs().get(1L).reason()).isEqualTo(Reason.SUPERSEDED);
        assertThat(writes()).filteredOn(op -> op == Op.REFRESH_QUEUE).hasSize(3);
        assertNothingBlocklisted();
    }
}
