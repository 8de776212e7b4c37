package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.CROSS_SEED;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Files that another complete torrent seeds are never put at risk. */
class CrossSeedGuardTest extends Scenario {
    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    private static Download at(Download download, String savePath, String contentPath) {
        return download.listedAs(torrent -> torrent.withSavePath(savePath).withContentPath(contentPath));
    }

    @ParameterizedTest
    @EnumSource(names = {"TAG_ONLY", "REMOVE"})
    @DisplayName("qbit_manage 359: a torrent whose files another uses, under another name, is held")
    void itHoldsUntilNoOtherSharesTheFiles(ActionMode mode) {
        tagAtOnce(REMOVE_STALLED, job -> job.actionMode(mode));
        Download show = stalled("Show");
        Download twin = show.crossSeed();
        cycles(2);
        assertDecided(show, CROSS_SEED, twin.name());
        assertUntouched(show);

        twin.stall();
        cycle();
        assertDecided(show, CROSS_SEED, twin.name());

        twin.delete();
        cycle();
        assertThat(handoff(show).state()).isEqualTo(HandoffState.WAITING);
    }

    /** A torrent without a folder has its save path as its content path; its files are then below its name. */
    @ParameterizedTest(name = "{1} and {3}: {4}")
    @CsvSource({
        "/d,        /d/Show,       /d/Show,   /d/Show/e1.mkv,   CROSS_SEED",
        "/d,        /d/Show,       /d,        /d/Show/S1/e1.mkv, CROSS_SEED",
        "/d,        /d/Show,       /e,        /d/Show/e1.mkv,   CROSS_SEED",
        "/d,        /d/Show,       /d/Sxxx,   /d/Show/e1.mkv,   CROSS_SEED",
        "/d/Show,   /d/Show/e1.mkv, /d,       /d/Show,          CROSS_SEED",
        "/d/Show,   /d/Show/e1.mkv, /d,       /d/Show/e2.mkv,   AWAITING_CLEANER",
        "/d,        /d/Show,       /d,        /d/Show.2,        AWAITING_CLEANER",
        "/d,        /d/Show,       /d/Show2,  /d/Show2/e1.mkv,  AWAITING_CLEANER",
        "/d,        /d/Show,       /e,        /e/Show,          AWAITING_CLEANER",
        "/d,        /d/Show,       /d,        /d,               AWAITING_CLEANER",
        "/d,        /d/Other,      /d,        /d,               CROSS_SEED",
        "/d,        /d/Show,       /d/Show/S1, /d/Show/S1,      CROSS_SEED",
        "/d,        /d,            /d,        /d,               AWAITING_CLEANER",
        "/d,        /d,            /d,        /d/Show,          CROSS_SEED",
        "/d,        /d,            /d,        /d/Other,         AWAITING_CLEANER"
    })
    void itGoesByPath(String save, String content, String otherSave, String otherContent, Reason reason) {
        Download show = at(stalled("Show"), save, content);
        at(qbit.add("Other").complete(), otherSave, otherContent);
        cycle();

        assertDecided(show, reason);
    }

    @Test
    void aTorrentInAnotherClientCountsToo() {
        Download show = at(stalled("Show"), "/d", "/d/Show");
        at(world.addClient("seedbox").add("Other").complete(), "/d", "/d/Show");
        cycle();

        assertDecided(show, CROSS_SEED, "Other");
    }

    @Test
    void anUnreadFileListOfEitherHolds() {
        Download rootless = at(stalled("Rootless"), "/e", "/e");
        Download show = at(stalled("Show"), "/d", "/d/Show");
        at(qbit.add("Other").complete(), "/d", "/d");
        wire.failAlways(Op.FILES, Fault.REJECTED);
        cycle();

        assertDecided(rootless, UNREAD, "file list of Rootless: HTTP 400");
        assertDecided(show, UNREAD, "file list of Other: HTTP 400");
        assertUntouched(show);
    }

    @Test
    void doubtDoesNotWithdrawButHoldsTheRemoval() {
        tagAtOnce(REMOVE_STALLED, job -> job.onTimeout(OnTimeout.REMOVE));
        Download show = handOff(at(stalled("Show"), "/d", "/d/Show"));
        at(qbit.add("Other").complete(), "/d", "/d");
        wire.failAlways(Op.FILES, Fault.REJECTED);
        cyclesFor(ofDays(3));

        assertWaiting(show, UNREAD);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
    }

    @Test
    void onlyTheFileListsOfNeighboursAreReadAndOneInASteadyCycle() {
        Download show = at(stalled("Show"), "/d", "/d/Show");
        Download near = at(qbit.add("Near").complete(), "/d", "/d");
        at(qbit.add("Far").complete(), "/e", "/e");
        Download second = at(qbit.add("Second").complete(), "/d", "/d");
        handOff(show);
        wire.calls().clear();
        cycles(2);

        assertThat(wire.calls(Op.FILES)).extracting(Call::target).containsExactlyInAnyOrder(near.hash(), second.hash());
    }

    private static Download checking(Download download) {
        return download.listedAs(torrent -> torrent.withState(TorrentState.OTHER)
                .withComplete(false)
                .withCompletedBytes(0)
                .withChecking(true));
    }

    @ParameterizedTest
    @EnumSource(names = {"TAG_ONLY", "REMOVE"})
    void itStillHoldsWhileARestartedClientChecksTheOther(ActionMode mode) {
        tagAtOnce(REMOVE_STALLED, job -> job.actionMode(mode));
        Download show = stalled("Show");
        Download twin = show.crossSeed();
        cycle();
        checking(twin);
        cycle();
        assertUntouched(show);
        assertDecided(show, Reason.MAY_BE_CROSS_SEED, twin.name());

        // The check has found none of its data.
        twin.stall().listedAs(torrent -> torrent.withCompletedBytes(0));
        cycle();
        assertThat(handoff(show).state()).isEqualTo(HandoffState.WAITING);
    }

    @Test
    void aCheckOfOtherFilesHoldsNothing() {
        checking(qbit.add("Other").complete());

        handOff(stalled("Show"));
    }

    @Test
    void aNeighbourWhoseFilesWereRenamedIsSeenBeforeTheWrite() {
        enable(Job.REMOVE_STALLED);
        Download show = at(stalled("Show"), "/d", "/d/Show");
        at(qbit.add("First").complete(), "/d", "/d");
        List<Download> others = IntStream.range(0, 8)
                .mapToObj(i -> at(qbit.add("Near" + i).complete(), "/d", "/d"))
                .toList();
        cycles(3);
        others.get(7).useFilesOf(show);
        cycles(2);

        assertUntouched(show);
        assertDecided(show, Reason.CROSS_SEED, "Near7");
    }

    @ParameterizedTest(name = "{0} of {1} MiB, hard links {2}: held {3}")
    @CsvSource({"Show, 1, false, true", "Other, 101, false, true", "Other, 100, false, false", "Show, 101, true, false"
    })
    void aCompleteTwinInAnotherFolderMayLinkToItsFiles(String name, long mib, boolean hardlinks, boolean held) {
        general(policy -> policy.crossSeedsAreHardlinks(hardlinks));
        Download show = stalled("Show").totalSize(mib * MIB);
        at(qbit.add(name).makePrivate().complete().totalSize(mib * MIB), "/links", "/links/" + name);
        cycle();

        assertThat(show.tags().isEmpty()).isEqualTo(held);
    }

    @Test
    void aPlanShowsTheHoldBeforeTheStrikesAreComplete() {
        enable(Job.REMOVE_STALLED);
        Download show = stalled("Show");
        show.crossSeed();
        Download elsewhere = sonarr.grab(world.addClient("other"), "Elsewhere", sonarr.newItems(1))
                .stall();
        elsewhere.client().configured(false);
        Download free = stalled("Free");
        cycle();

        assertThat(decision(show).hold()).contains(Reason.CROSS_SEED);
        assertThat(decision(elsewhere).hold()).contains(Reason.CLIENT_NOT_CONFIGURED);
        assertThat(decision(free).hold()).isEmpty();
    }

    @Test
    void aTwinThatIsBeingCheckedHoldsAndACompleteOneIsNamedFirst() {
        removeAtOnce(Job.REMOVE_STALLED);
        Download large = stalled("Large").totalSize(4096 * MIB);
        qbit.add("Checked").totalSize(4096 * MIB).listedAs(torrent -> torrent.withChecking(true));
        cycle();
        assertDecided(large, Reason.MAY_BE_CROSS_SEED, "Checked");

        qbit.add("Whole").totalSize(4096 * MIB).complete();
        cycle();
        assertDecided(large, Reason.CROSS_SEED, "Whole");
        assertUntouched(large);
    }

    @Test
    void aStrikeSaysAheadThatACrossSeedWillHoldTheAction() {
        enable(Job.REMOVE_STALLED);
        Download shared = stalled("Shared");
        shared.crossSeed();
        cycle();
        assertThat(decision(shared).hold()).contains(Reason.CROSS_SEED);

        enable(Job.REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        cycle();
        assertThat(decision(shared).hold()).isEmpty();
    }
}
