package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A handoff tag that no handoff accounts for: a person put it on, or the ledger was lost. */
class AdoptionTest extends Scenario {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPersonsTagMeansReplaceThisHoweverHealthyItLooks(boolean isPrivate) {
        enableAllRemoveJobs();
        Download show = isPrivate ? world.grab("Show").makePrivate() : world.grab("Show");
        handOff(show.tag(TAG));
        assertThat(show.tags()).containsExactly(TAG, isPrivate ? PRIVATE_TAG : PUBLIC_TAG);
        assertThat(handoff(show).job()).isEqualTo(Job.MANUAL);
        show.complete();
        cycles(5);
        assertWaiting(show, Reason.AWAITING_CLEANER);

        clean(show);
        assertReplacedOnce(show);
    }

    @Test
    void anImportTakesItOff() {
        Download show = handOff(world.grab("Show").tag(TAG));
        show.importAll();
        cycle();

        assertWithdrawn(show, Reason.RECOVERED);
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void aJobsOwnTagCountsAndABareOneIsBlocklistedEvenIfThatJobWouldNot() {
        enable(
                Job.REMOVE_UNMONITORED,
                job -> job.actionMode(ActionMode.TAG_ONLY).handoffTag("bin"));
        Download asked = world.grab("Asked").tag("bin");
        Download lost = world.grab("Lost").tag("bin").tag("bin-public");
        unmonitor(asked.claim());
        unmonitor(lost.claim());
        cycle();
        lost.delete();
        clean(asked);

        assertThat(sonarr.blocklisted()).containsExactly("Asked");
        assertDone(lost, Reason.NOTHING_TO_FOLLOW_UP);
    }

    @Test
    void afterALostLedgerRecoveryStillTakesTheTagsOff() {
        enable(Job.REMOVE_STALLED, job -> job.actionMode(ActionMode.TAG_ONLY));
        Download show = handOff(stalled("Show").tag(TAG).tag(PUBLIC_TAG));
        show.resume();
        cycle();

        assertWithdrawn(show, Reason.RECOVERED);
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void protectionTakesThemOffQueuedOrNot() {
        Download queued = stalled("Queued").tag(TAG).tag(PUBLIC_TAG).tag("Keep");
        Download seed =
                qbit.add("Seed").complete().tag("tv").tag(TAG).tag(PRIVATE_TAG).tag("Keep");
        Download doomed = qbit.add("Doomed").complete().tag(TAG);
        cycles(2);

        assertThat(queued.tags()).containsExactly("Keep");
        assertThat(seed.tags()).containsExactly("tv", "Keep");
        assertWithdrawn(seed, Reason.NOW_PROTECTED);
        assertThat(doomed.tags()).containsExactly(TAG);
        assertThat(world.ledger().handoffs()).hasSize(2);
    }

    @Test
    void soDoesACrossSeed() {
        Download show = world.grab("Show").tag(TAG);
        show.crossSeed();
        cycles(2);

        assertWithdrawn(show, Reason.CROSS_SEED_APPEARED);
    }

    @Test
    void tagsThatACrashOfTheClientBringsBackAreNotAPersonsWish() {
        tagAtOnce(Job.REMOVE_STALLED);
        Download show = handOff(stalled("Show")).resume();
        cycle();
        show.tag(TAG).tag(PUBLIC_TAG);
        cycle();
        assertThat(show.tags()).isEmpty();

        handOff(show.tag(TAG));
        assertWaiting(show, Reason.AWAITING_CLEANER);
    }

    @Test
    void aWrongPublicTagComesOffAndAPersonsPrivateTagIsBelieved() {
        Download secret = world.grab("Secret").makePrivate().tag(TAG).tag(PUBLIC_TAG);
        Download open = world.grab("Open").tag(TAG).tag(PRIVATE_TAG);
        cycles(2);

        assertThat(secret.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(open.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertWaiting(open, Reason.AWAITING_CLEANER);
    }

    @Test
    void whatTheConfigurationSkipsIsNotAdopted() {
        handlings(TrackerHandling.SKIP, TrackerHandling.REMOVE);
        Download secret = world.grab("Secret").makePrivate().tag(TAG);
        cycle();
        manual(job -> job.actionMode(ActionMode.SKIP));
        Download open = world.grab("Open").tag(TAG);
        cycle();

        assertUntouched(secret);
        assertUntouched(open);
    }

    @Test
    void turningItsJobOffLeavesAPersonsTagToStandByItself() {
        tagAtOnce(Job.REMOVE_STALLED);
        Download show = handOff(stalled("Show").tag(TAG));
        disableAllJobs();
        cycles(2);

        assertThat(handoff(show).job()).isEqualTo(Job.MANUAL);
        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);
    }

    @Test
    void aBareTagIsAPersonsWishEvenWhileAJobHasStruckIt() {
        enable(Job.REMOVE_STALLED, job -> job.actionMode(ActionMode.TAG_ONLY));
        Download show = stalled("Show");
        cycle();
        handOff(show.tag(TAG)).resume();
        cycles(3);
        assertWaiting(show, Reason.AWAITING_CLEANER);
    }

    @Test
    void theWishOutlastsTheCrossSeed() {
        Download show = world.grab("Show").tag(TAG);
        Download twin = show.crossSeed();
        cycles(3);
        assertThat(show.tags()).isEmpty();
        twin.delete();
        cycles(2);
        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);
        clean(show);
        assertReplacedOnce(show);
    }

    @Test
    void eachStrayTagGetsAHandoffOfItsOwn() {
        tagAtOnce(Job.REMOVE_STALLED);
        handOff(stalled("First"));
        List<Download> strays = List.of(
                qbit.add("One").tag(TAG).tag("Keep"), qbit.add("Two").tag(TAG).tag("Keep"));
        cycle();

        assertThat(strays).allSatisfy(stray -> assertThat(stray.tags()).containsExactly("Keep"));
        assertThat(world.ledger().handoffs()).containsOnlyKeys(1L, 2L, 3L);
    }

    @Test
    void aStrayTagInAnIgnoredClientStays() {
        general(policy -> policy.addIgnoredDownloadClients("qbit"));
        Download stray = qbit.add("Stray").tag(TAG).tag("Keep");
        cycle();

        assertUntouched(stray);
    }

    @Test
    void ofTwoArrsTheOneThatKnowsWhatItIsForAdoptsIt() {
        Download shared = world.grab("Shared").tag(TAG);
        world.addArr(ServiceType.RADARR, "radarr").claim(shared, List.of());
        cycle();

        assertThat(world.ledger().handoffs().values())
                .extracting(handoff -> handoff.download().service())
                .containsExactly(sonarr.service());
    }

    @Test
    void whatNoArrKnowsIsAdoptedAllTheSame() {
        Download unknown =
                sonarr.claim(qbit.add("Unknown"), List.of()).download().tag(TAG);
        cycle();

        assertThat(unknown.tags()).containsExactly(TAG, PUBLIC_TAG);
    }
}
