package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.ValueStyle;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** All that the loop knows between two messages. */
@Value.Immutable
@ValueStyle
interface LoopState extends WithLoopState {
    /** Returns the ledger as it was last saved. */
    Ledger ledger();

    /** Returns whether a save has failed, so that it is not known which ledger the store has. */
    boolean ledgerInDoubt();

    /** Returns how the steps went that no saved ledger knows the outcome of. */
    List<StepResult> results();

    /** Returns the work under way, unless the engine pauses. */
    Optional<Round> round();

    List<WaitingCaller> callers();

    CallQueue calls();

    Outbox outbox();

    DetailCache cache();

    HandoffMonitor monitor();

    GrabMonitor grabs();

    OutageMonitor outages();

    Timetable timetable();

    TestRun testRun();

    boolean stopped();

    /** Returns the elapsed time at the last message. */
    Duration elapsed();

    static LoopState of(Ledger ledger) {
        return new Builder()
                .ledger(ledger)
                .ledgerInDoubt(false)
                .calls(CallQueue.EMPTY)
                .outbox(Outbox.EMPTY)
                .cache(DetailCache.EMPTY)
                .monitor(HandoffMonitor.START)
                .grabs(GrabMonitor.START)
                .outages(OutageMonitor.START)
                .timetable(Timetable.START)
                .testRun(TestRun.START)
                .stopped(false)
                .elapsed(Duration.ZERO)
                .build();
    }

    default boolean hasCaller(WaitingCaller.Awaits awaits) {
        return callers().stream().anyMatch(caller -> caller.awaits() == awaits);
    }

    final class Builder extends ImmutableLoopState.Builder {}
}
