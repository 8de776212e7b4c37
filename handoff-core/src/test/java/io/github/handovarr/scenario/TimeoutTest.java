package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.ARR_UNAVAILABLE;
import static io.github.handovarr.ledger.Reason.CLIENT_UNAVAILABLE;
import static io.github.handovarr.ledger.Reason.DISCONNECTED;
import static io.github.handovarr.ledger.Reason.FOLLOW_UP_OFF;
import static io.github.handovarr.ledger.Reason.MATCH_UNCONFIRMED;
import static io.github.handovarr.ledger.Reason.NOT_QUEUED;
import static io.github.handovarr.ledger.Reason.OVERDUE;
import static io.github.handovarr.ledger.Reason.RECOVERED;
import static io.github.handovarr.ledger.Reason.REMOVED_BY_HANDOVARR;
import static io.github.handovarr.ledger.Reason.REMOVING;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code handoff_timeout} and {@code on_timeout}. */
class TimeoutTest extends Scenario {
    private void onTimeout(OnTimeout action) {
        tagAtOnce(REMOVE_STALLED, job -> job.onTimeout(action));
    }

    @ParameterizedTest(name = "{0} after {1} days")
    @CsvSource({"REMOVE_STALLED, 3", "REMOVE_FAILED_IMPORTS, 30"})
    void aCompleteTorrentGetsLonger(Job job, int days) {
        tagAtOnce(job);
        Download show = handOff(Trouble.cause(job, world));
        assertThat(handoff(show).overdueAt()).contains(handoff(show).since().plus(ofDays(days)));
        cycleJustShortOf(ofDays(days));
        assertThat(handoff(show).phase().overdue()).isFalse();

        cycleAfter(ofSeconds(1));
        assertThat(handoff(show).phase().overdue()).isTrue();
    }

    @Test
    void theDateFollowsTheConfigAndTheClockAndEndsWithTheWait() {
        tagAtOnce(REMOVE_STALLED, job -> job.handoffTimeout(JobPolicy.NEVER));
        Download show = handOff(stalled("Show"));
        assertThat(handoff(show).overdueAt()).isEmpty();

        tagAtOnce(REMOVE_STALLED, job -> job.handoffTimeout(ofDays(5)));
        world.clock().jump(ofDays(-365));
        cycle();
        assertThat(handoff(show).overdueAt().orElseThrow())
                .isBetween(
                        world.clock().instant().plus(ofDays(4)),
                        world.clock().instant().plus(ofDays(5)));

        show.delete();
        cycle();
        assertThat(handoff(show).overdueAt()).isEmpty();
    }

    @Test
    @DisplayName("qbit_manage 1174: a broken cleaner is reported once, and nothing is deleted in its place")
    void warnsOnceAndKeepsWaiting() {
        onTimeout(OnTimeout.WARN);
        Download show = handOff(stalled("Show"));
        cyclesFor(ofDays(3));
        qbit.up(false);
        cycle();
        qbit.up(true);
        cyclesFor(ofDays(200));
        assertThat(world.reasons(show)).containsOnlyOnce(OVERDUE);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);

        clean(show);
        assertReplacedOnce(show);
        assertThat(handoff(show).phase().overdue()).isFalse();
    }

    @Test
    void aLongerTimeoutEndsTheWarning() {
        tagAtOnce(REMOVE_STALLED, job -> job.handoffTimeout(ofMinutes(10)));
        Download show = handOff(stalled("Show"));
        cycle();
        assertThat(handoff(show).phase().overdue()).isTrue();

        tagAtOnce(REMOVE_STALLED, job -> job.handoffTimeout(JobPolicy.NEVER).onTimeout(OnTimeout.REMOVE));
        cyclesFor(ofDays(3650));
        assertThat(handoff(show).phase().overdue()).isFalse();
        assertThat(show.exists()).isTrue();
    }

    @Test
    void itIsOverdueButNotActedOnWhileItsClientIsSilent() {
        onTimeout(OnTimeout.REMOVE);
        Download show = handOff(stalled("Show"));
        qbit.up(false);
        cyclesFor(ofDays(30));

        assertThat(handoff(show).phase().overdue()).isTrue();
        assertWaiting(show, CLIENT_UNAVAILABLE);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
    }

    @Test
    void followUpReplacesItAndLeavesTheTorrentAndItsTags() {
        onTimeout(OnTimeout.FOLLOW_UP);
        Download show = handOff(stalled("Show"));
        cycleJustShortOf(ofDays(3));
        assertNothingBlocklisted();

        cycle();
        assertReplacedOnce(show);
        assertThat(show.exists()).isTrue();
        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(writes()).containsExactly(Op.ADD_TAGS, Op.IGNORE_ROW, Op.MARK_FAILED);
    }

    @Test
    void removeDeletesWhereTheHandlingAllowsIt() {
        onTimeout(OnTimeout.REMOVE);
        Download show = handOff(stalled("Show"));
        cyclesFor(ofDays(3));
        assertThat(decisions(show))
                .extracting(Decision::reason, Decision::detail)
                .contains(tuple(REMOVING, "overdue"));
        cycle();

        assertThat(show.exists()).isFalse();
        assertReplacedOnce(show);
        assertThat(handoff(show).phase().removedBy()).contains(REMOVED_BY_HANDOVARR);
    }

    @Test
    void removeOnlyFollowsUpElsewhere() {
        onTimeout(OnTimeout.REMOVE);
        Download show = handOff(stalled("Show").makePrivate());
        cyclesFor(ofDays(3));
        cycles(2);

        assertThat(show.exists()).isTrue();
        assertReplacedOnce(show);
    }

    @Test
    void removeWithoutAFollowUpBlocklistsNothing() {
        tagAtOnce(REMOVE_STALLED, job -> job.onTimeout(OnTimeout.REMOVE).deferredArrFollowup(false));
        Download show = handOff(stalled("Show"));
        cyclesFor(ofDays(3));
        cycle();

        assertThat(show.exists()).isFalse();
        assertDone(show, FOLLOW_UP_OFF);
        assertNothingBlocklisted();
    }

    @ParameterizedTest
    @EnumSource(names = {"FOLLOW_UP", "REMOVE"})
    void theMatchAndTheGuardsAreCheckedAgain(OnTimeout action) {
        onTimeout(action);
        Download show = handOff(stalled("Show"));
        show.state(TorrentState.OTHER);
        cyclesFor(ofDays(3));
        assertWaiting(show, MATCH_UNCONFIRMED);

        show.stall();
        qbit.connected(false);
        cycle();
        assertWaiting(show, DISCONNECTED);
        assertThat(events(show)).endsWith(DISCONNECTED);

        qbit.connected(true);
        sonarr.up(false);
        cycle();
        assertWaiting(show, ARR_UNAVAILABLE);

        sonarr.up(true);
        sonarr.restart();
        cycleOnStaleQueues(ofMinutes(10));
        assertThat(handoff(show).reason()).isEqualTo(NOT_QUEUED);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
    }

    @ParameterizedTest
    @EnumSource(names = {"FOLLOW_UP", "REMOVE"})
    void anImportThatOnlyHistoryShowsWithdrawsIt(OnTimeout action) {
        tagAtOnce(REMOVE_FAILED_IMPORTS, job -> job.onTimeout(action));
        Download show = handOff(world.grab("Show").failImport(NOT_AN_UPGRADE));
        cycleJustShortOf(ofDays(30));
        show.importAll();
        cycleOnStaleQueues(ofSeconds(1));

        assertWithdrawn(show, RECOVERED);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void anImportUnderWayIsNotInterrupted() {
        tagAtOnce(Job.REMOVE_BAD_FILES, job -> job.onTimeout(OnTimeout.REMOVE));
        Download show = handOff(Trouble.cause(Job.REMOVE_BAD_FILES, world));
        show.complete().queuedAs(row -> row.withImportState(QueueRow.Import.RUNNING));
        cyclesFor(ofDays(30));

        assertDecided(show, MATCH_UNCONFIRMED, "it is being imported");
        assertThat(show.exists()).isTrue();
    }

    @Test
    void aTagThatNeverStuckLeadsToNoRemoval() {
        onTimeout(OnTimeout.REMOVE);
        wire.failAlways(Op.ADD_TAGS, Fault.NO_EFFECT);
        Download show = stalled("Show");
        cycle();
        cyclesFor(ofDays(3));

        assertThat(handoff(show).phase().overdue()).isTrue();
        assertThat(writes()).containsOnly(Op.ADD_TAGS);
    }

    @Test
    void removeAsksTheClientOnceTheArrIgnoresTheDownload() {
        onTimeout(OnTimeout.FOLLOW_UP);
        Download show = handOff(stalled("Show"));
        wire.failNext(Op.IGNORE_ROW, Fault.CRASH_AFTER);
        cyclesFor(ofDays(3));
        onTimeout(OnTimeout.REMOVE);
        cycles(2);

        assertThat(show.exists()).isFalse();
        assertReplacedOnce(show);
    }

    @Test
    void removeLeavesWhatTheUserTookOutOfTheQueue() throws ServiceException {
        onTimeout(OnTimeout.REMOVE);
        Download show = handOff(stalled("Show"));
        sonarr.markFailed(show.claim());
        sonarr.ignoreByHand(show);
        cyclesFor(ofDays(3));

        assertWaiting(show, NOT_QUEUED);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void aSlowHandoffThatHasSinceStalledIsStillFollowedUp() {
        tagAtOnce(Job.REMOVE_SLOW, job -> job.onTimeout(OnTimeout.FOLLOW_UP));
        Download show = world.grab("Show").makePrivate().downloadAt(1_000);
        cycle();
        handOff(show).stall();
        cyclesFor(ofDays(3));

        assertReplacedOnce(show);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void aRemovalOnTimeoutIsAnnouncedAsARemoval() {
        onTimeout(OnTimeout.REMOVE);
        Download show = handOff(stalled("Show"));
        cycleJustShortOf(ofDays(3));
        world.advance(ofSeconds(1));
        report = world.engine().plan();

        assertDecided(show, REMOVING);
        assertThat(decision(show).action().orElseThrow().text()).isEqualTo("remove, then blocklist");
    }
}
