package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.Handovarr;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code keep} and {@code replace}. */
class RequestsTest extends Scenario {
    private final Download show = world.grab("Show");

    private KnownDownload match() {
        return world.engine().downloads().get(0);
    }

    @BeforeEach
    void fillTheQueue() {
        world.refresh();
    }

    @Test
    void keepProtectsADownloadAndClearsItsStrikes() {
        enable(Job.REMOVE_STALLED);
        show.stall();
        cycles(3);
        assertThat(world.engine().keep(match()).reason()).isEqualTo(Reason.KEPT);
        assertThat(show.tags()).containsExactly("Keep");
        assertThat(strikes(show, Job.REMOVE_STALLED)).isZero();
        cycles(9);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void keepWithdrawsAHandoffWithinALook() {
        tagAtOnce(Job.REMOVE_STALLED);
        handOff(show.stall());
        Request request = world.ask(Request.Kind.KEEP, show);
        world.look();
        assertThat(show.tags()).containsExactly("Keep");
        assertWithdrawn(show, Reason.NOW_PROTECTED);
        assertThat(saved(request).granted()).isTrue();
        assertThat(world.inbox().pending()).isEmpty();
    }

    @Test
    void keepHoldsEvenWhileItsTagCannotBePutOn() {
        enable(Job.REMOVE_STALLED);
        wire.failAlways(Op.ADD_TAGS, Fault.UNREACHABLE);
        world.ask(Request.Kind.KEEP, show.stall());
        cycles(9);
        assertThat(show.exists()).isTrue();
        wire.heal();
        cycle();
        assertThat(show.tags()).containsExactly("Keep");
    }

    @Test
    void aPersonMayTakeTheTagOffAgain() {
        removeAtOnce(Job.REMOVE_STALLED);
        world.engine().keep(match());
        show.untag("Keep").stall();
        cycles(2);
        assertThat(show.exists()).isFalse();
    }

    @Test
    void usenetIsKeptInTheLedger() {
        enable(Job.REMOVE_FAILED_IMPORTS);
        Download nzb = sonarr.grab(world.addUsenetClient("sab"), "Nzb", sonarr.newItems(1))
                .failImport(NOT_AN_UPGRADE);
        world.ask(Request.Kind.KEEP, nzb);
        cycles(6);
        cycleAfter(Duration.ofDays(200));
        cycles(6);
        assertUntouched(nzb);
    }

    @Test
    void replaceRemovesAPublicTorrentThatNoJobFlagged() {
        assertThat(world.engine().replace(match()).reason()).isEqualTo(Reason.REQUESTED);
        assertThat(show.exists()).isFalse();
        assertThat(sonarr.blocklisted()).containsExactly("Show");
        cycles(2);
        assertThat(sonarr.searches()).hasSize(1);
        assertThat(handoff(show).requested()).isTrue();
        assertThat(handoff(show).state()).isEqualTo(HandoffState.DONE);
    }

    @Test
    void aPublicTorrentGoesAsTheDefaultsSay() {
        manual(job -> job.actionMode(ActionMode.TAG_ONLY));
        world.engine().replace(match());
        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @ParameterizedTest
    @EnumSource(names = {"OBSOLETE_TAG", "REMOVE"})
    void aPrivateOneIsReplacedNowAndSeedsOn(TrackerHandling handling) {
        handlings(handling, TrackerHandling.REMOVE);
        show.makePrivate();
        world.engine().replace(match());
        assertThat(sonarr.blocklisted()).containsExactly("Show");
        cycles(5);
        assertThat(show.exists()).isTrue();
        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(sonarr.searches()).hasSize(1);
    }

    @Test
    void itSearchesEvenWhereTheArrWouldNot() {
        sonarr.redownload(false, false);
        world.engine().replace(match());
        cycles(3);
        assertThat(sonarr.searches()).hasSize(1);
    }

    @Test
    void replaceHurriesAHandoffThatWaits() {
        tagAtOnce(Job.REMOVE_STALLED);
        handOff(show.makePrivate().stall());
        world.ask(Request.Kind.REPLACE, show);
        world.look();
        assertThat(sonarr.blocklisted()).containsExactly("Show");
        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(world.ledger().handoffs()).hasSize(1);
    }

    @Test
    void aProtectedDownloadIsNotReplacedEvenOnceItsTagIsOff() {
        show.tag("Keep");
        assertThat(world.engine().replace(match()).reason()).isEqualTo(Reason.PROTECTED);
        show.untag("Keep");
        cycles(3);
        assertUntouched(show);
    }

    @Test
    void keepWinsOverAReplaceThatWaits() {
        qbit.up(false);
        world.ask(Request.Kind.REPLACE, show);
        cycle();
        world.ask(Request.Kind.KEEP, show);
        qbit.up(true);
        cycles(3);
        assertThat(show.tags()).containsExactly("Keep");
        assertNothingBlocklisted();
    }

    @Test
    void aRequestWaitsOutAnOutage() {
        sonarr.up(false);
        Request request = world.ask(Request.Kind.REPLACE, show);
        cycleAfter(Duration.ofDays(1));
        assertThat(saved(request).reason()).isEqualTo(Reason.ARR_UNAVAILABLE);
        sonarr.up(true);
        cycles(3);
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void aCrossSeedsFilesStay() {
        show.complete().crossSeed();
        world.engine().replace(match());
        cycles(3);
        assertThat(show.exists()).isTrue();
        assertThat(show.tags()).isEmpty();
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void whatHasImportedMeanwhileIsNotReplaced() {
        Request request = world.ask(Request.Kind.REPLACE, show);
        show.importAll();
        cycles(20);
        assertUntouched(show);
        assertThat(saved(request).granted()).isFalse();
        assertThat(saved(request).ended()).isPresent();
    }

    @Test
    void theSameHashAddedAnewIsNotMeant() {
        world.ask(Request.Kind.REPLACE, show);
        Download again = show.grabAgain();
        cycles(20);
        assertUntouched(again);
    }

    static Stream<Arguments> interruptions() {
        return Stream.of(Op.SAVE, Op.ADD_TAGS, Op.IGNORE_ROW, Op.MARK_FAILED)
                .flatMap(op -> Stream.of(Fault.CRASH_BEFORE, Fault.CRASH_AFTER).map(fault -> Arguments.of(op, fault)));
    }

    @ParameterizedTest
    @MethodSource("interruptions")
    void aRequestSurvivesACrashAndIsCarriedOutOnce(Op op, Fault fault) {
        Request request = world.ask(Request.Kind.REPLACE, show.makePrivate());
        wire.failNext(op, fault);
        cycles(5);
        world.inbox().add(request);
        cycles(2);
        assertThat(sonarr.blocklisted()).containsExactly("Show");
        assertThat(sonarr.searches()).hasSize(1);
        assertThat(world.ledger().requests()).hasSize(1);
    }

    @Test
    void aSecondRequestChangesNothing() {
        show.makePrivate();
        world.engine().replace(match());
        cycles(2);
        List<Op> before = writes();
        world.engine().replace(match());
        cycles(2);
        assertThat(writes()).isEqualTo(before);
    }

    @Test
    void aTestRunChangesNothingAndSaysSo() {
        Handovarr engine = world.builder().testRun(true).build();
        assertThat(engine.replace(match()).reason()).isEqualTo(Reason.TEST_RUN);
        assertThat(engine.keep(match()).reason()).isEqualTo(Reason.TEST_RUN);
        engine.runCycle();
        assertUntouched(show);
        assertThat(world.ledger().requests()).isEmpty();
    }

    @Test
    void aReplaceThatTheDefaultsSkipLeavesAHandoffAsItIs() {
        tagAtOnce(Job.REMOVE_STALLED);
        manual(job -> job.actionMode(ActionMode.SKIP));
        handOff(show.stall());
        assertThat(world.engine().replace(match()).reason()).isEqualTo(Reason.SKIPPED_BY_MODE);
        assertWaiting(show, Reason.AWAITING_CLEANER);
    }

    @Test
    void whatOnlyTheLedgerKeepsIsNewsJustOnce() {
        enable(Job.REMOVE_STALLED);
        qbit.configured(false);
        world.ask(Request.Kind.KEEP, show.stall());
        cycles(5);
        assertThat(world.reasons(show)).containsExactly(Reason.KEPT, Reason.PROTECTED);
    }

    @Test
    void keepOutlastsAClientThatListsNothingForADay() {
        removeAtOnce(Job.REMOVE_STALLED);
        qbit.loseResumeStore();
        world.ask(Request.Kind.KEEP, show.stall());
        cycleOnStaleQueues(Duration.ZERO);
        cycles(20);
        cycleAfter(Duration.ofDays(1));
        qbit.restoreResumeStore();
        cycles(2);
        assertThat(show.tags()).containsExactly("Keep");
    }

    @Test
    void soDoesOneThatOnlyTheLedgerHolds() {
        removeAtOnce(Job.REMOVE_STALLED);
        qbit.without(Ability.TAG);
        Request request = world.engine().keep(match());
        cycleAfter(Duration.ofDays(30));
        qbit.loseResumeStore();
        cycles(20);
        cycleAfter(Duration.ofDays(1));
        qbit.restoreResumeStore();
        show.stall();
        cycles(2);
        assertUntouched(show);
        clean(show);
        cycleAfter(Duration.ofDays(7));
        assertThat(saved(request).ended()).isPresent();
    }

    @Test
    void keepStopsARemovalThatWaitsItsTurnToBeSent() {
        removeAtOnce(Job.REMOVE_FAILED_IMPORTS);
        FakeClient sab = world.addUsenetClient("sab");
        List<Download> all = Stream.of("First", "Last")
                .map(title -> sonarr.grab(sab, title, sonarr.newItems(1)).failImport(NOT_AN_UPGRADE))
                .toList();
        justBefore(Op.REMOVE_ROW, () -> world.ask(Request.Kind.KEEP, all.get(1)));
        cycles(4);
        assertThat(sab.downloads()).containsExactly(all.get(1));
        assertThat(sonarr.blocklisted()).containsExactly("First");
    }

    @Test
    void aRequestSaysWhyItWaitsAndLapsesTwoHoursAfterItsTorrentLeft() {
        qbit.up(false);
        Request request = world.ask(Request.Kind.REPLACE, show);
        sonarr.restart();
        cycleOnStaleQueues(Duration.ofDays(1));
        assertThat(saved(request).reason()).isEqualTo(Reason.CLIENT_UNAVAILABLE);
        qbit.up(true);
        show.delete();
        cycle();
        cycleJustShortOf(Duration.ofHours(2));
        assertThat(saved(request).reason()).isEqualTo(Reason.NOT_LISTED);
        cycleAfter(Duration.ofSeconds(1));
        assertThat(saved(request).reason()).isEqualTo(Reason.NO_LONGER_THERE);
    }

    @Test
    void whatAJobHasReplacedAlreadyIsNotReplacedAgain() {
        tagAtOnce(Job.REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        handOff(show.stall());
        assertThat(world.engine().replace(match()).reason()).isEqualTo(Reason.ALREADY_REPLACED);
        assertReplacedOnce(show);
    }

    @Test
    void aRequestWaitsForARemovalThatIsUnderWay() {
        removeAtOnce(Job.REMOVE_STALLED);
        wire.failAlways(Op.REMOVE_ROW, Fault.REJECTED);
        show.stall();
        cycle();
        assertThat(world.engine().replace(match()).reason()).isEqualTo(Reason.REQUEST_WAITS);
        assertThat(world.ledger().handoffs()).hasSize(1);
    }

    @Test
    void anOverrideThatCannotBeReadHoldsARequest() {
        override(when -> when.sizeAbove(MIB), job -> job.actionMode(ActionMode.SKIP));
        show.magnet();
        world.refresh();
        assertThat(world.engine().replace(match()).reason()).isEqualTo(Reason.OVERRIDE_UNKNOWN);
        assertUntouched(show);
    }

    @Test
    void aPersonsVetoGivesWayToTheirLaterRequest() {
        tagAtOnce(Job.REMOVE_STALLED);
        handOff(show.makePrivate().stall()).untag(TAG);
        cycle();
        assertWithdrawn(show, Reason.TAG_TAKEN_OFF);

        assertThat(world.engine().replace(match()).reason()).isEqualTo(Reason.REQUESTED);
        assertThat(show.tags()).contains(TAG);
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void anArrThatDoesNotKnowWhatItIsForGetsNoHandoff() {
        world.addArr(ServiceType.RADARR, "radarr").claim(show.makePrivate(), List.of());
        world.refresh();
        world.ask(Request.Kind.REPLACE, show);
        cycle();

        assertThat(world.ledger().handoffs().values())
                .extracting(handoff -> handoff.download().service())
                .containsExactly(sonarr.service());
        assertThat(sonarr.blocklisted()).containsExactly("Show");
    }

    @Test
    void whatNoArrKnowsCanStillBeRemoved() {
        deleteParent(show);
        world.refresh();
        world.engine().replace(match());

        assertThat(show.exists()).isFalse();
    }

    @Test
    void keepSaysWhenOnlyTheLedgerKnowsAndStaysGrantedThroughAnOutage() {
        qbit.without(Ability.TAG);
        Request request = world.engine().keep(match());
        assertThat(request.detail()).contains("only Handovarr knows");

        qbit.up(false);
        cycleOnStaleQueues(Duration.ofMinutes(10));
        assertThat(saved(request).granted()).isTrue();
    }

    @Test
    void keepWatchesItsTagUntilTheClientHasSavedIt() {
        qbit.without(Ability.KEEP_TAGS_THROUGH_A_CRASH);
        Request request = world.engine().keep(match());
        cycleJustShortOf(Duration.ofMinutes(10));
        assertThat(saved(request).ended()).isEmpty();

        cycleAfter(Duration.ofSeconds(1));
        assertThat(saved(request).ended()).isPresent();
    }

    @Test
    void aTorrentThatStaysOutOfTheQueueForTwoHoursIsNotReplaced() {
        Request request = world.ask(Request.Kind.REPLACE, show);
        sonarr.restart();
        cycleOnStaleQueues(Duration.ofHours(2).minusSeconds(1));
        assertThat(saved(request).reason()).isEqualTo(Reason.NOT_QUEUED);

        cycleOnStaleQueues(Duration.ofSeconds(1));
        assertThat(saved(request).reason()).isEqualTo(Reason.NO_LONGER_THERE);
        assertUntouched(show);
    }

    @Test
    void aRequestIsForgottenNinetyDaysAfterItEnded() {
        world.engine().keep(match());
        show.untag("Keep");
        cycle();
        cycleJustShortOf(Duration.ofDays(90));
        assertThat(world.ledger().requests()).hasSize(1);

        cycleAfter(Duration.ofSeconds(1));
        assertThat(world.ledger().requests()).isEmpty();
    }

    @Test
    void keepProtectsNoOtherDownload() {
        removeAtOnce(Job.REMOVE_STALLED);
        qbit.without(Ability.TAG);
        world.ask(Request.Kind.KEEP, show.stall());
        Download other = stalled("Other");
        cycle();

        assertThat(qbit.downloads()).containsExactly(show).doesNotContain(other);
    }

    @Test
    void keepSaysWhyItsTagWasRefused() {
        wire.failAlways(Op.ADD_TAGS, Fault.REJECTED);
        Request request = world.engine().keep(match());

        assertThat(request.reason()).isEqualTo(Reason.WRITE_FAILED);
        assertThat(request.detail()).contains("HTTP 400");
    }
}
