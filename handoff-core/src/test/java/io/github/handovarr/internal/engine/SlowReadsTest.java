package io.github.handovarr.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.MemoryLedgerStore;
import io.github.handovarr.reconcile.Plan;
import io.github.handovarr.reconcile.Reconciler;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every pass here also asks Sonarr for five details that take four minutes each. */
class SlowReadsTest {
    private static final Duration TAKES = Duration.ofMinutes(4);
    private static final Need.Budget SEARCHES = new Need.Budget("searches", 3, Need.Budget.Kind.SLOW);

    private final World world = new World(Policy.builder()
            .timer(Duration.ofMinutes(30))
            .enable(
                    Job.REMOVE_STALLED,
                    job -> job.actionMode(ActionMode.TAG_ONLY).maxStrikes(0))
            .build());
    private final Download show = world.grab("Show").stall();
    private final List<Need<?>> slow = IntStream.rangeClosed(1, 5)
            .<Need<?>>mapToObj(item ->
                    new Need.InTurn<>(new Need.ItemHistory(world.arr().service(), item), Duration.ofDays(1), SEARCHES))
            .toList();
    private final Duration start = world.network().elapsed();

    /** Why each was unavailable to the last pass, or empty if it was read. */
    private List<String> seen;

    private LoopDriver engine(EngineSettings.Mode mode) {
        world.refresh();
        world.network().wayThere(worker -> worker.background() ? TAKES : Duration.ZERO);
        Ports ports = world.ports();
        return new LoopDriver(
                ports.setup(mode, world.policy(), this::plan),
                new LoopDriver.Outside(
                        ports,
                        new MemoryLedgerStore(),
                        world.inbox(),
                        world.clock(),
                        world.network(),
                        news -> {},
                        failure -> {}));
    }

    private Plan plan(Policy policy, Ledger ledger, Snapshot snapshot) {
        Plan plan = Reconciler.reconcile(policy, ledger, snapshot);
        seen = slow.stream()
                .flatMap(need -> snapshot.details().get(need).stream())
                .map(Reading::problem)
                .toList();
        Stream<Need<?>> missing =
                slow.stream().filter(need -> snapshot.details().get(need).isEmpty());
        return new Plan(
                plan.ledger(),
                plan.steps(),
                plan.decisions(),
                Stream.concat(plan.needs().stream(), missing).toList(),
                plan.wakeAt());
    }

    private int reads() {
        return world.wire().calls(Op.ITEM_HISTORY).size();
    }

    @Test
    void aCycleMakesThreeOneAtATimeAndItsCallerWaitsForThem() {
        LoopDriver engine = engine(EngineSettings.Mode.LIVE);
        engine.cycle();

        assertThat(world.network().elapsed().minus(start)).isEqualTo(TAKES.multipliedBy(3));
        assertThat(seen)
                .containsExactlyInAnyOrder(
                        "", "", "", Reading.Cause.NOT_ITS_TURN.text(), Reading.Cause.NOT_ITS_TURN.text());
        engine.cycle();
        engine.cycle();
        assertThat(seen).containsExactly("", "", "", "", "");
        assertThat(reads()).isEqualTo(5);

        world.advance(Duration.ofDays(1));
        engine.cycle();
        assertThat(reads()).isEqualTo(8);
    }

    @Test
    void theyDelayNothingElseNotEvenInTheSameArr() {
        LoopDriver engine = engine(EngineSettings.Mode.LIVE);
        world.network().after(Duration.ofSeconds(1), () -> world.clean("cleanup-ready"));
        world.network().after(Duration.ofMinutes(1), engine::stop);

        engine.run();

        assertThat(show.exists()).isFalse();
        assertThat(world.arr().blocklisted()).containsExactly("Show");
        assertThat(seen).containsOnly(Reading.Cause.UNDER_WAY.text(), Reading.Cause.NOT_ITS_TURN.text());
        assertThat(world.network().elapsed().minus(start)).isEqualTo(Duration.ofMinutes(1));
    }

    @Test
    void oneThatFailsIsNotMadeAgainSoonerThanOneThatWorks() {
        world.wire().failAlways(Op.ITEM_HISTORY, Fault.LOST_REPLY);
        LoopDriver engine = engine(EngineSettings.Mode.LIVE);
        IntStream.range(0, 4).forEach(cycle -> engine.cycle());

        assertThat(seen).hasSize(5).containsOnly("timed out");
        assertThat(reads()).isEqualTo(5);
    }

    @Test
    void neitherAPlanNorATestRunMakesOne() {
        engine(EngineSettings.Mode.LIVE).preview();
        assertThat(seen).hasSize(5).containsOnly(Reading.Cause.ONLY_IN_A_REAL_RUN.text());
        engine(EngineSettings.Mode.TEST_RUN).cycle();
        assertThat(seen).hasSize(5).containsOnly(Reading.Cause.ONLY_IN_A_REAL_RUN.text());
        assertThat(reads()).isZero();
    }
}
