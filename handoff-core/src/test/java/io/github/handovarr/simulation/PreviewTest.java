package io.github.handovarr.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.Write;
import io.github.handovarr.world.World;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/** A preview names every kind of write that the real run then sends in an unchanged world. */
class PreviewTest {

    private static final int CYCLES = 5;

    /** Enough to confirm a removal, and to follow it up. */
    private static final int LOOKS = 9;

    @Provide
    Arbitrary<History> histories() {
        return new Histories().pressing(Promise.NOT_LOST);
    }

    @Property(seed = "23", tries = 300, edgeCases = EdgeCasesMode.NONE, shrinking = ShrinkingMode.OFF)
    void thePlanNamesEveryWrite(@ForAll("histories") History history) {
        World world = Simulation.worldAfter(history);
        Set<Write> sent = EnumSet.noneOf(Write.class);
        // A request that waits in the inbox is news to a plan.
        world.look();
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            if (cycle == CYCLES - 2) {
                Policies.TAGS.forEach(world::clean);
            }
            world.advance(world.policy().timer());
            world.refresh();
            List<Decision> plan = world.engine().plan().decisions();
            for (Step step : realRun(world)) {
                sent.add(step.action().write());
                assertThat(plan).as("the plan before %s", step).anyMatch(decision -> names(decision, step));
            }
        }
        for (Write write : List.of(Write.TAG, Write.REMOVE, Write.BLOCKLIST, Write.SEARCH)) {
            Statistics.label(write.name())
                    .collect(sent.contains(write))
                    .coverage(seen -> seen.check(true).count(count -> count > 0));
        }
    }

    private static List<Step> realRun(World world) {
        List<CycleReport> reports = new ArrayList<>(List.of(world.cycleNow().orElseThrow()));
        for (int look = 0; look < LOOKS; look++) {
            world.look().ifPresent(reports::add);
        }
        return reports.stream()
                .flatMap(report -> report.results().stream())
                .map(StepResult::step)
                .toList();
    }

    /** One search for wanted items stands for many of them, and so names none. */
    private static boolean names(Decision decision, Step step) {
        return reasons(step.action().write()).contains(decision.reason())
                && (step.download().id().isEmpty() || decision.download().equals(step.download()));
    }

    private static Set<Reason> reasons(Write write) {
        return switch (write) {
            case TAG -> Set.of(Reason.TAGGING, Reason.KEEPING);
            case UNTAG -> Set.of(Reason.UNTAGGING, Reason.UNKEEPING);
            case REMOVE -> Set.of(Reason.REMOVING);
            case DESELECT -> Set.of(Reason.DESELECTING);
            case REFRESH -> Set.of(Reason.REFRESHING);
            case IGNORE -> Set.of(Reason.IGNORING);
            case BLOCKLIST -> Set.of(Reason.BLOCKLISTING);
            case SEARCH -> Set.of(Reason.SEARCHING);
            case RESTORE_LIMITS -> Set.of(Reason.RESTORING_LIMITS);
            case LOOK_FOR_FILES -> Set.of(Reason.LOOKING_FOR_FILES);
            case SEND_TO_BACK -> Set.of(Reason.SENDING_TO_BACK);
        };
    }
}
