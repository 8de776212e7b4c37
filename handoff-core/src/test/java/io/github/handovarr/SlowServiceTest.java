package io.github.handovarr;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Decision;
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
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** While Sonarr takes its time over one call, the engine goes on with what concerns only the client. */
class SlowServiceTest {
    private final World world = new World(Policy.builder()
            .enable(
                    Job.REMOVE_STALLED,
                    job -> job.actionMode(ActionMode.TAG_ONLY).maxStrikes(0))
            .build());
    private final Download kept = world.grab("Kept").stall();
    private final Download other = world.grab("Other").stall();
    private final List<CycleReport> reports = new ArrayList<>();
    private Handovarr engine = build();
    private Set<String> tagsBeforeTheAnswer;

    private Handovarr build() {
        return world.builder().listener(reports::add).build();
    }

    private void hangOn(Op op, Runnable meanwhile) {
        hangOn(call -> call.op() == op, meanwhile);
    }

    private void hangOn(Predicate<Call> which, Runnable meanwhile) {
        world.network().wayBack(calls -> {
            if (calls.stream().noneMatch(which)) {
                return Duration.ZERO;
            }
            world.network().wayBack(later -> Duration.ZERO);
            meanwhile.run();
            world.network().after(Duration.ofSeconds(11), () -> tagsBeforeTheAnswer = Set.copyOf(kept.tags()));
            return Duration.ofSeconds(20);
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
        assertThat(tagsBeforeTheAnswer).containsExactly("Keep");
        assertThat(world.handoff(kept).orElseThrow().reason()).isEqualTo(Reason.NOW_PROTECTED);
        assertThat(world.handoff(other).orElseThrow().reason()).isEqualTo(Reason.BLOCKLISTED);
        assertThat(world.wire().calls(Op.MARK_FAILED)).hasSize(1);
        assertThat(world.ledger().handoffs()).hasSize(2);
    }

    @Test
    void aRequestIsCarriedOutToo() {
        hangOn(Op.QUEUE, () -> world.ask(Request.Kind.KEEP, kept));
        cycle();
        assertThat(tagsBeforeTheAnswer).containsExactly("Keep");
        assertThat(world.ledger().requests()).singleElement().matches(Request::granted);
    }

    @Test
    void aLookDoesNotWaitEither() {
        kept.tag("Keep");
        hangOn(Op.QUEUE, () -> {});
        engine.look();
        assertThat(tagsBeforeTheAnswer).containsExactly("Keep");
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

    @Test
    void aCycleThatMadeWayStillStrikesAndReportsAllToItsCallerAndEachThingOnceToTheListeners() {
        world.grab("New").stall();
        reports.clear();
        hangOn(Op.QUEUE, () -> kept.tag("Keep"));
        world.advance(Duration.ofMinutes(10));
        world.refresh();

        List<Decision> news =
                engine.runCycle().decisions().stream().filter(Decision::changed).toList();

        assertThat(news).extracting(Decision::reason).contains(Reason.NOW_PROTECTED, Reason.TAGGING);
        assertThat(reports).hasSize(2);
        assertThat(reports.stream()
                        .flatMap(report -> report.decisions().stream())
                        .filter(Decision::changed))
                .isEqualTo(news);
    }

    @Test
    void servicesThatAreAlwaysSlowStillGetTheirCycle() {
        Download third = world.grab("Third").stall();
        world.network()
                .wayBack(calls -> Duration.ofSeconds(calls.get(0).server().equals(world.arr()) ? 13 : 7));
        cycle();
        assertThat(third.tags()).contains("cleanup-ready");
    }
}
