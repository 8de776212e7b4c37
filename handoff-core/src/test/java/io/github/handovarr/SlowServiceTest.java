package io.github.handovarr;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** While Sonarr takes its time over one call, the engine goes on with what concerns only the client. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SlowServiceTest {
    private final World world = new World(Policy.builder()
            .enable(
                    Job.REMOVE_STALLED,
                    job -> job.actionMode(ActionMode.TAG_ONLY).maxStrikes(0))
            .build());
    private final Download kept = world.grab("Kept").stall();
    private final Download other = world.grab("Other").stall();
    private final List<CycleReport> reports = new ArrayList<>();
    private final Semaphore stoppedRunning = new Semaphore(0);
    private final Semaphore answer = new Semaphore(0);
    private Handovarr engine = build();

    private Handovarr build() {
        return world.builder()
                .executor(this::oneAtATime)
                .patience(Duration.ofMillis(10))
                .listener(this::heard)
                .build();
    }

    /** The world is not thread-safe, so the engine waits until each call has ended or has begun to hang. */
    private void oneAtATime(Runnable task) {
        Thread thread = new Thread(() -> {
            task.run();
            if (!Thread.currentThread().getName().equals("hung")) {
                stoppedRunning.release();
            }
        });
        thread.start();
        stoppedRunning.acquireUninterruptibly();
    }

    /** Sonarr answers only once the tags are off, so a test that has to wait for it never ends. */
    private void heard(CycleReport report) {
        reports.add(report);
        if (kept.tags().equals(Set.of("Keep"))) {
            answer.release();
        }
    }

    private void hangOn(Op op, Runnable meanwhile) {
        hangOn(call -> call.op() == op, meanwhile);
    }

    private void hangOn(Predicate<Call> which, Runnable meanwhile) {
        world.wire().beforeEach(call -> {
            if (which.test(call)) {
                world.wire().beforeEach(later -> {});
                meanwhile.run();
                Thread.currentThread().setName("hung");
                stoppedRunning.release();
                answer.acquireUninterruptibly();
            }
        });
    }

    private void cycle() {
        world.advance(Duration.ofMinutes(10));
        world.refresh();
        engine.runCycle();
    }

    @BeforeEach
    void handBothOff() {
        cycle();
    }

    @ParameterizedTest
    @EnumSource(names = {"QUEUE", "HISTORY", "MARK_FAILED"})
    void theTagsComeOffAndTheFollowUpStillHappensOnce(Op op) {
        other.delete();
        cycle();
        hangOn(op, () -> kept.tag("Keep"));
        cycle();
        assertThat(kept.tags()).containsExactly("Keep");
        assertThat(world.handoff(kept).orElseThrow().reason()).isEqualTo(Reason.NOW_PROTECTED);
        assertThat(world.handoff(other).orElseThrow().reason()).isEqualTo(Reason.BLOCKLISTED);
        assertThat(world.wire().calls(Op.MARK_FAILED)).hasSize(1);
        assertThat(world.ledger().handoffs()).hasSize(2);
    }

    @Test
    void aRequestIsCarriedOutToo() {
        hangOn(Op.QUEUE, () -> world.ask(Request.Kind.KEEP, kept));
        cycle();
        assertThat(kept.tags()).containsExactly("Keep");
        assertThat(world.ledger().requests()).singleElement().matches(Request::granted);
    }

    @Test
    void aLookDoesNotWaitEither() {
        kept.tag("Keep");
        hangOn(Op.QUEUE, () -> {});
        engine.look();
        assertThat(kept.tags()).containsExactly("Keep");
    }

    @Test
    void nobodyIsToldThatTheSlowServiceIsDown() {
        other.delete();
        cycle();
        hangOn(Op.QUEUE, () -> kept.tag("Keep"));
        cycle();
        assertThat(reports)
                .flatExtracting(CycleReport::services)
                .allMatch(status -> status.problem().isEmpty());
        assertThat(reports)
                .flatExtracting(CycleReport::decisions)
                .noneMatch(decision -> decision.reason() == Reason.ARR_UNAVAILABLE);
    }

    @Test
    void aPassThatLeftABusyServiceOutDoesNotLoseItsWakeUp() {
        world.addClient("second");
        Download far = world.arr()
                .grab(world.clients().get(1), "Far", world.arr().newItems(1))
                .stall();
        engine = build();
        cycle();
        far.delete();
        engine.look();
        hangOn(
                call -> call.op() == Op.TORRENTS && call.server().equals(far.client()),
                () -> world.ask(Request.Kind.KEEP, kept));
        engine.look();
        world.advance(Duration.ofMinutes(1));
        engine.look();
        assertThat(world.arr().blocklisted()).containsExactly("Far");
    }
}
