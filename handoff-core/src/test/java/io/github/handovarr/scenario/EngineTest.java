package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.BLOCKLISTING;
import static io.github.handovarr.ledger.Reason.DESELECTING;
import static io.github.handovarr.ledger.Reason.NOW_PROTECTED;
import static io.github.handovarr.ledger.Reason.REMOVING;
import static io.github.handovarr.ledger.Reason.SEARCHING;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.ledger.Reason.TAGGING;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.policy.Job.REMOVE_BAD_FILES;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.SEARCH_MISSING;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Handovarr;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Details;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.port.LedgerException;
import io.github.handovarr.reconcile.Reconciler;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the engine promises its caller: {@code plan}, a test run, the look, {@code stop} and a failed save. */
class EngineTest extends Scenario {
    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    private void testCycle(Handovarr engine) {
        world.advance(ofMinutes(10));
        world.refresh();
        report = engine.runCycle();
    }

    @Test
    void planSaysWhatWouldHappenAndWritesNothing() {
        Download show = stalled("Show").makePrivate();
        world.refresh();

        assertThat(callsDuring(() -> report = world.engine().plan())).doesNotContain(Op.SAVE);
        assertDecided(show, TAGGING);
        assertThat(decision(show).strikes()).isEqualTo(1);
        assertThat(decision(show).action().orElseThrow().text())
                .isEqualTo("tag cleanup-ready and cleanup-ready-private, then blocklist");
        assertThat(world.engine().ledger()).isEqualTo(Ledger.empty());
        assertThat(world.engine().plan()).isEqualTo(report);
        assertUntouched(show);
    }

    @Test
    void aTestRunCountsStrikesInMemoryAndSaysEachThingOnce() {
        enable(REMOVE_STALLED, job -> job.maxStrikes(1));
        enable(SEARCH_MISSING);
        enable(REMOVE_BAD_FILES);
        sonarr.newItems(1);
        world.grab("Mixed").files("x.mkv", "x.exe");
        Download show = stalled("Show");
        Handovarr engine = world.builder().testRun(true).build();
        testCycle(engine);
        assertDecided(show, STRUCK);
        testCycle(engine);
        assertDecided(show, REMOVING);
        assertThat(decision(show).changed()).isTrue();

        testCycle(engine);
        assertThat(report.decisions())
                .extracting(Decision::reason)
                .containsExactlyInAnyOrder(REMOVING, SEARCHING, DESELECTING);
        assertThat(report.decisions()).noneMatch(Decision::changed);
        assertThat(engine.ledger().flagged()).extracting(Decision::title).containsExactly("Show");
        assertThat(wire.calls(Op.SAVE)).isEmpty();
        assertUntouched(show);
    }

    @Test
    void aTestRunShowsAFollowUpWithoutMakingIt() {
        Download show = handOff(stalled("Show"));
        show.delete();
        Handovarr engine = world.builder().testRun(true).build();
        testCycle(engine);
        testCycle(engine);

        assertDecided(show, BLOCKLISTING);
        testCycle(engine);
        assertDecided(show, BLOCKLISTING);
        assertThat(engine.look()).isEmpty();
        assertNothingBlocklisted();
        assertWaiting(show, AWAITING_CLEANER);
    }

    @Test
    void theLookMakesNoRequestWithoutAnOpenHandoff() {
        world.grab("Show");
        cycle();

        assertThat(callsDuring(world::look)).isEmpty();
    }

    @Test
    void theLookIsOneRequestWhileNothingChanges() {
        stalled("Other");
        handOff(stalled("Show"));
        assertThat(callsDuring(world::look)).containsExactly(Op.TORRENTS);

        qbit.up(false);
        assertThat(world.look()).isEmpty();
    }

    @Test
    void theLookFollowsUpWithinFortySecondsOfTheDeletion() {
        Download show = handOff(stalled("Show"));
        show.delete();
        assertThat(world.look()).isPresent();
        assertThat(world.look()).isEmpty();
        assertThat(world.look()).isEmpty();
        assertNothingBlocklisted();

        world.look();
        assertReplacedOnce(show);
    }

    @Test
    void theLookWakesForWhateverIsDueFirst() {
        Download early = stalled("Early");
        Download late = handOff(stalled("Late"));
        early.delete();
        world.look();
        late.delete();
        world.look();
        world.look();
        world.look();

        assertReplacedOnce(early);
    }

    @Test
    void theLookSeesAProtectedTagAndAddsNoStrikes() {
        Download show = handOff(stalled("Show"));
        Download other = stalled("Other");
        world.advance(ofHours(1));
        world.refresh();
        Optional<Instant> cycleAt = world.ledger().cycleAt();
        show.tag("Keep");
        world.look();

        assertWithdrawn(show, NOW_PROTECTED);
        assertThat(strikes(other, REMOVE_STALLED)).isZero();
        assertThat(world.ledger().cycleAt()).isEqualTo(cycleAt);
    }

    @Test
    void stopLetsTheWriteUnderWayFinishAndBeginsNoOther() {
        Download first = stalled("First");
        Download second = stalled("Second");
        justBefore(Op.ADD_TAGS, world.engine()::stop);
        cycles(2);
        assertThat(first.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(second.tags()).isEmpty();
        assertThat(callsDuring(world::look)).isEmpty();

        world.restart();
        cycles(2);
        assertWaiting(second, AWAITING_CLEANER);
    }

    @ParameterizedTest
    @EnumSource(names = {"REJECTED", "LOST_REPLY"})
    void nothingIsSentThatCouldNotBeSavedFirst(Fault fault) {
        Download show = stalled("Show");
        world.refresh();
        wire.failNext(Op.SAVE, fault);
        assertThatThrownBy(world.engine()::runCycle)
                .isInstanceOf(LedgerException.class)
                .hasMessage("the disk is full");
        assertThat(writes()).isEmpty();

        clean(handOff(show));
        assertReplacedOnce(show);
        assertThat(world.ledger().handoffs()).hasSize(1);
    }

    @Test
    void aSaveThatFailsAfterTheBlocklistingDoesNotDoubleIt() {
        Download show = handOff(stalled("Show"));
        justBefore(Op.MARK_FAILED, () -> wire.failNext(Op.SAVE, Fault.REJECTED));
        clean(show);
        cycle();

        assertReplacedOnce(show);
    }

    @Test
    void aRequestThatWasSavedJustBeforeACrashIsCarriedOutByTheNextLook() {
        Download show = world.grab("Show");
        cycle();
        world.ask(Request.Kind.KEEP, show);
        wire.failNext(Op.SAVE, Fault.CRASH_AFTER);
        looks(2);

        assertThat(show.tags()).containsExactly("Keep");
    }

    @Test
    void unkeepTakesAKeepBack() {
        Download show = world.grab("Show");
        world.refresh();
        KnownDownload known = world.engine().downloads().get(0);
        world.engine().keep(known);
        assertThat(show.tags()).containsExactly("Keep");

        assertThat(world.engine().unkeep(known).reason()).isEqualTo(Reason.UNKEPT);
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void aPortsOwnBugIsItsServicesFailureAndShowsNoMessage() {
        justBefore(Op.LISTING, () -> {
            throw new IllegalStateException("password=hunter2");
        });
        cycle();

        assertThat(report.services())
                .extracting(CycleReport.ServiceStatus::problem)
                .containsExactly(Optional.of("unexpected java.lang.IllegalStateException"), Optional.empty());
    }

    @Test
    void aServiceThatHangsOnDetailsIsNotAskedForAllOfThem() {
        List.of("A", "B", "C", "D").forEach(this::stalled);
        wire.failAlways(Op.HISTORY, Fault.LOST_REQUEST);
        cycle();

        assertThat(wire.calls(Op.HISTORY)).hasSize(2);
        assertThat(report.decisions()).extracting(Decision::reason).containsExactly(UNREAD, UNREAD, UNREAD, UNREAD);
    }

    @Test
    void theReconcilerAloneSaysWhatItNeedsAndHoldsWithoutIt() {
        Download show = stalled("Show");
        world.refresh();
        Snapshot snapshot = Snapshot.builder()
                .now(world.clock().instant())
                .putListings(qbit.service(), Reading.of(qbit.listing()))
                .putQueues(sonarr.service(), Reading.of(sonarr.rows(false)))
                .build();
        Need.History history = new Need.History(sonarr.service(), show.queueId());
        assertThat(Reconciler.reconcile(world.policy(), Ledger.empty(), snapshot)
                        .needs())
                .containsExactly(history);
        assertThat(Reconciler.reconcile(world.policy(), Ledger.empty(), snapshot)
                        .steps())
                .isEmpty();

        Snapshot answered = snapshot.withDetails(Details.of(history, Reading.of(sonarr.history())));
        assertThat(Reconciler.reconcile(world.policy(), Ledger.empty(), answered)
                        .steps())
                .extracting(Step::action)
                .containsExactly(
                        new Action.AddTags(new TorrentRef(qbit.service(), show.id()), List.of(TAG, PUBLIC_TAG)));
    }

    @Test
    void whatAPassSentIsHeardOfEvenIfTheNextSaveFails() {
        List<CycleReport> heard = new ArrayList<>();
        Download show = stalled("Show");
        world.refresh();
        wire.failNext(Op.SAVE, Fault.NONE, Fault.REJECTED);

        assertThatThrownBy(world.builder().listener(heard::add).build()::runCycle)
                .isInstanceOf(LedgerException.class);

        assertThat(show.tags()).contains(TAG);
        assertThat(heard)
                .singleElement()
                .satisfies(report -> assertThat(report.decisions())
                        .extracting(Decision::reason)
                        .containsExactly(Reason.TAGGING));
    }
}
