package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.NOT_QUEUED;
import static io.github.handovarr.ledger.Reason.RECOVERED;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Replacement;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An *arr that shows an empty queue gets few requests, and an import still withdraws its handoff within a cycle. */
class EmptyQueueTest extends Scenario {
    private static final int MOST_REQUESTS = 6;

    @BeforeEach
    void allowManyActions() {
        enableAllRemoveJobs();
        general(policy -> policy.maxActionsPerCycle(1_000));
        tagAtOnce(REMOVE_STALLED);
        enable(
                REMOVE_FAILED_IMPORTS,
                job -> job.actionMode(ActionMode.TAG_ONLY).maxStrikes(0).messagePatterns(List.of(NOT_AN_UPGRADE)));
    }

    private List<Download> handOff(int count, Function<String, Download> bad) {
        List<Download> all = IntStream.range(0, count)
                .mapToObj(index -> bad.apply("Show." + index))
                .toList();
        cycle();
        assertThat(all).allMatch(download -> download.tags().contains(TAG));
        return all;
    }

    /** Nothing but the history tells that such a download has imported. */
    private Download blocked(String title) {
        return world.grab(title).failImport(NOT_AN_UPGRADE);
    }

    private void importOthers(int rows) {
        world.grab("Other." + sonarr.lastHistoryId(), rows).importAll();
    }

    /** Runs a cycle in which Sonarr's queue is empty, and returns the requests that it got. */
    private List<Call> emptyCycle() {
        sonarr.restart();
        wire.calls().clear();
        cycleOnStaleQueues(world.policy().timer());
        return wire.calls().stream()
                .filter(call -> sonarr.equals(call.server()))
                .toList();
    }

    private void assertFewRequests() {
        for (int i = 0; i < 3; i++) {
            assertThat(emptyCycle()).hasSizeLessThanOrEqualTo(MOST_REQUESTS);
        }
    }

    @ParameterizedTest(name = "after {0} other imports")
    @ValueSource(ints = {1, 300})
    void twoHundredWaitingHandoffsCostAFewRequestsAndAnImportIsSeenAtOnce(int others) {
        List<Download> all = handOff(200, this::blocked);
        importOthers(others);
        cycleAfter(Duration.ofHours(1));
        assertFewRequests();

        all.get(150).importAll();

        assertThat(emptyCycle()).hasSizeLessThanOrEqualTo(MOST_REQUESTS);
        assertWithdrawn(all.get(150), RECOVERED);
        assertThat(world.ledger().openHandoffs()).hasSize(199);
    }

    @ParameterizedTest(name = "{0} imports")
    @ValueSource(ints = {200, 2_000})
    void anImportIsSeenAtOnceThoughLaterOnesFillThePage(int later) {
        Download show = handOff(10, this::blocked).get(7);
        show.importAll();
        world.advance(Duration.ofSeconds(1));
        importOthers(later);

        emptyCycle();

        assertWithdrawn(show, RECOVERED);
    }

    @ParameterizedTest(name = "{0} fails")
    @ValueSource(strings = {"QUEUE", "LISTING", "HISTORY"})
    void anImportDuringAFaultIsSeenWhenThatEndsThoughLaterOnesFillThePage(Op op) {
        Download show = handOff(20, this::blocked).get(17);
        wire.failAlways(op, Fault.REJECTED);
        show.importAll();
        emptyCycle();
        importOthers(200);
        for (int i = 0; i < 6; i++) {
            emptyCycle();
        }
        wire.heal();

        emptyCycle();

        assertWithdrawn(show, RECOVERED);
    }

    @Test
    void anOldImportThatNoPageShowsIsFoundInTurn() {
        List<Download> all = handOff(10, this::blocked);
        all.forEach(Download::importAll);
        world.advance(Duration.ofSeconds(1));
        importOthers(200);
        cycleOnStaleQueues(Duration.ofHours(1));

        cycles(all.size());

        all.forEach(download -> assertWithdrawn(download, RECOVERED));
    }

    @ParameterizedTest(name = "its port reads pages: {0}")
    @ValueSource(booleans = {true, false})
    void withoutThePageEachHistoryIsRead(boolean pages) {
        sonarr.pages(pages);
        wire.failAlways(Op.IMPORTS, Fault.REJECTED);
        Download show = handOff(10, this::blocked).get(7);
        show.importAll();

        emptyCycle();

        assertWithdrawn(show, RECOVERED);
        assertThat(report.ok()).isEqualTo(!pages);
    }

    @Test
    void twoHundredThatWereFollowedUpEarlyCostAFewRequestsThoughTheirReplacementsVanishToo() {
        tagAtOnce(REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        List<Download> all = handOff(200, this::stalled);
        cycle();
        assertThat(sonarr.blocklisted()).hasSize(200);
        assertFewRequests();
        all.forEach(old -> sonarr.grab(qbit, "Better." + old.name(), old.claim().itemIds()));
        cycle();
        assertThat(all)
                .allMatch(old ->
                        handoff(old).followUp().replacement().orElseThrow().state() == Replacement.State.GRABBED);

        assertFewRequests();
    }

    @ParameterizedTest
    @EnumSource(OnTimeout.class)
    void twoHundredOverdueHandoffsCostAFewRequestsAndGoOnWhenTheQueueIsBack(OnTimeout onTimeout) {
        handlings(TrackerHandling.REMOVE, TrackerHandling.REMOVE);
        tagAtOnce(REMOVE_STALLED, job -> job.onTimeout(onTimeout).handoffTimeout(Duration.ofMinutes(5)));
        List<Download> all = handOff(200, this::stalled);
        emptyCycle();

        assertFewRequests();

        assertNothingBlocklisted();
        if (onTimeout != OnTimeout.WARN) {
            assertDecided(all.get(150), NOT_QUEUED);
        }
        cycles(3);
        assertThat(sonarr.blocklisted()).hasSize(onTimeout == OnTimeout.WARN ? 0 : 200);
    }
}
