package io.github.handovarr.scenario;

import static io.github.handovarr.policy.Job.REMOVE_DONE_SEEDING;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_METADATA_MISSING;
import static io.github.handovarr.policy.Job.REMOVE_ORPHANS;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.TrackerHandling.REMOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Ability;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Cases in which several unlikely things meet, and which the usual sweep of the simulation is too short to reach. */
class RareEventsTest extends Scenario {
    @Test
    void aMagnetThatTurnsOutPrivateAfterItsFollowUpGetsThePrivateTag() {
        followUpOnTagged();
        Download magnet = world.grab("Show").makePrivate().magnet();
        cycle();
        assertThat(magnet.tags()).containsExactly(TAG, PUBLIC_TAG);

        magnet.resume();
        cycles(2);

        assertThat(magnet.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(handoff(magnet).reason()).isEqualTo(Reason.BLOCKLISTED);
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void aPrivateTagThatWasAddedAfterTheFollowUpComesOffWithTheMainTagForACrossSeed() {
        followUpOnTagged();
        Download magnet = handOff(world.grab("Show").makePrivate().magnet());
        magnet.stall();
        cycle();
        assertThat(magnet.tags()).containsExactly(TAG, PRIVATE_TAG);

        magnet.crossSeed();
        cycle();

        assertThat(magnet.tags()).isEmpty();
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void aPrivateTagThatIsTakenOffAfterTheFollowUpIsPutBackButTheMainTagIsNot() {
        followUpOnTagged();
        Download show = handOff(stalled("Show").makePrivate());

        show.untag(PRIVATE_TAG);
        wire.failNext(Op.ADD_TAGS, Fault.NO_EFFECT);
        cycles(2);
        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);

        show.untag(TAG).untag(PRIVATE_TAG);
        cycles(2);
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void ensureSearchSearchesWhenTheArrGotNoFurtherThanItsBlocklistEntry() {
        followUpOnTagged();
        stalled("Show");
        wire.failNext(Op.MARK_FAILED, Fault.HALF_EFFECT);

        cycles(2);

        assertThat(sonarr.blocklisted()).containsExactly("Show");
        assertThat(sonarr.searches()).hasSize(1);
    }

    @Test
    void takingTheTagOffAProtectedTorrentIsTriedEveryCycle() {
        tagAtOnce(REMOVE_STALLED);
        Download show = handOff(stalled("Show")).tag("Keep");

        assertTriedEveryCycle(Op.REMOVE_TAGS);

        assertWithdrawn(show, Reason.NOW_PROTECTED);
    }

    @Test
    void takingTheTagOffACrossSeededTorrentIsTriedEveryCycle() {
        tagAtOnce(REMOVE_STALLED);
        Download show = handOff(stalled("Show"));
        show.crossSeed();

        assertTriedEveryCycle(Op.REMOVE_TAGS);

        assertWithdrawn(show, Reason.CROSS_SEED_APPEARED);
    }

    @Test
    void puttingThePrivateTagBackIsTriedEveryCycle() {
        tagAtOnce(REMOVE_STALLED);
        Download show = handOff(stalled("Show").makePrivate()).untag(PRIVATE_TAG);

        assertTriedEveryCycle(Op.ADD_TAGS);

        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
    }

    @Test
    void aRemovalIsHandovarrsThoughTheHandoffThatSentItEndedForACopyInAnotherClient() {
        tagAtOnce(
                REMOVE_STALLED,
                job -> job.handoffTimeout(Duration.ofMinutes(15)).onTimeout(OnTimeout.REMOVE));
        FakeClient other = world.addClient("other");
        bystanders(1);
        Download show = handOff(stalled("Show"));
        world.advance(Duration.ofSeconds(1));
        other.add("Show", show.hash()).stall();
        // Radarr's handoff begins after the copy was added, so the copy supersedes only Sonarr's.
        shareWithRadarr(show);

        cycles(4);

        assertThat(show.exists()).isFalse();
        assertThat(world.ledger().handoffs().values())
                .extracting(
                        it -> it.reason() == Reason.SUPERSEDED,
                        known -> known.phase().removedBy())
                .containsExactlyInAnyOrder(
                        tuple(true, Optional.empty()), tuple(false, Optional.of(Reason.REMOVED_BY_HANDOVARR)));
    }

    @Test
    void anEarlierRemovalDoesNotCountForATorrentThatCameBack() {
        bystanders(1);
        Download show = stalled("Show");
        enable(REMOVE_STALLED, job -> job.maxStrikes(0).blocklist(false));
        cycles(3);
        assertThat(handoff(show).phase().removedBy()).contains(Reason.REMOVED_BY_HANDOVARR);

        show.comeBack();
        wire.failAlways(Op.REMOVE_ROW, Fault.REJECTED);
        cycle();
        clean(show);

        assertThat(handoff(show).phase().removedBy()).contains(Reason.REMOVED_BY_OTHER);
    }

    @Test
    void aHandedOffMagnetThatIsOutOfSightIsNoOrphanUnderItsNewId() {
        handlings(REMOVE, REMOVE);
        tagAtOnce(REMOVE_METADATA_MISSING);
        removeAtOnce(REMOVE_ORPHANS);
        Download hybrid = handOff(world.grab("Show").magnet().hybrid());
        qbit.configured(false);
        deleteParent(hybrid.finishSeeding());

        cycles(3);

        assertThat(hybrid.exists()).isTrue();
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
    }

    @Test
    void aHandoffOfRemoveDoneSeedingIsWithdrawnForTheSameCauseAsTheArrs() {
        tagAtOnce(REMOVE_FAILED_IMPORTS);
        enable(REMOVE_DONE_SEEDING, job -> job.actionMode(ActionMode.TAG_ONLY).targetTags(List.of(TAG)));
        Download show = handOff(world.grab("Show").failImport(NOT_AN_UPGRADE));
        sonarr.markFailed(show.finishSeeding().claim());
        cycle();

        enable(REMOVE_FAILED_IMPORTS, job -> job.actionMode(ActionMode.SKIP));
        cycle();

        assertThat(world.ledger().handoffs().values())
                .extracting(Handoff::job, Handoff::reason)
                .contains(
                        tuple(REMOVE_FAILED_IMPORTS, Reason.CONFIG_CHANGED),
                        tuple(REMOVE_DONE_SEEDING, Reason.CONFIG_CHANGED));
    }

    /** Fails a write for eight cycles, in which back-off would skip half, and then lets it through. */
    private void assertTriedEveryCycle(Op write) {
        wire.failAlways(write, Fault.NO_EFFECT);
        assertThat(IntStream.range(0, 8).filter(i -> callsDuring(this::cycle).contains(write)))
                .hasSize(8);
        wire.heal();
        cycle();
    }

    private void followUpOnTagged() {
        for (Job job : new Job[] {REMOVE_STALLED, REMOVE_METADATA_MISSING}) {
            tagAtOnce(
                    job,
                    settings ->
                            settings.followupTrigger(FollowupTrigger.ON_TAGGED).ensureSearch(true));
        }
    }

    @Test
    void keepReachesAnImportedTorrentWhoseClientWasRenamedWhileTheRequestWaited() {
        Download imported = world.grab("Imported").importAll();
        world.ask(Request.Kind.KEEP, imported);
        qbit.configureAs("renamed", qbit.service().url());
        cycle();

        assertThat(imported.tags()).containsExactly("Keep");
    }

    @Test
    void labelsLostWhileTheirClientWasOutOfTheConfigArePutBack() {
        qbit.without(Ability.KEEP_TAGS_THROUGH_A_CRASH);
        tagAtOnce(Job.REMOVE_STALLED);
        Download labelled = handOff(stalled("Labelled"));
        world.advance(Duration.ofMinutes(1));
        qbit.crashAndLoseTags();
        qbit.configured(false);
        cycle();
        qbit.configured(true);
        cycle();

        assertThat(labelled.tags()).contains(TAG);
        assertWaiting(labelled, Reason.AWAITING_CLEANER);
    }

    @Test
    void labelsLostInACrashArePutBackThoughTheClientReturnsAtANewUrl() {
        qbit.without(Ability.KEEP_TAGS_THROUGH_A_CRASH);
        tagAtOnce(Job.REMOVE_STALLED);
        Download labelled = handOff(stalled("Labelled"));
        world.advance(Duration.ofMinutes(1));
        qbit.crashAndLoseTags();
        qbit.up(false);
        cycle();
        qbit.configureAs("qbit", "http://moved.test");
        qbit.up(true);
        cycle();

        assertThat(labelled.tags()).contains(TAG);
        assertWaiting(labelled, Reason.AWAITING_CLEANER);
    }
}
