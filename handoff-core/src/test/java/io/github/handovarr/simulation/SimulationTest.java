package io.github.handovarr.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.ShrinkingMode;

/**
 * All promises but "Good stays", which {@link GoodStaysTest} checks, over seeded histories of the real engine.
 *
 * <p>{@code -Dsimulation.histories=N} sets how many histories the sweep runs, on all cores. {@code -Dsimulation.seed=N}
 * makes it run that one alone, and tell it.
 */
@PropertyDefaults(
        tries = 60,
        shrinking = ShrinkingMode.OFF,
        edgeCases = EdgeCasesMode.NONE,
        afterFailure = AfterFailureMode.RANDOM_SEED)
class SimulationTest {
    private static final Set<Reason.Kind> MUST_BE_REACHED = EnumSet.of(
            Reason.Kind.FOLLOWED_UP,
            Reason.Kind.DONE,
            Reason.Kind.WITHDRAWN,
            Reason.Kind.REMOVED,
            Reason.Kind.OVERDUE,
            Reason.Kind.GUARD);

    @Provide
    Arbitrary<Long> histories() {
        return Arbitraries.longs().between(0, 1L << 40).withDistribution(RandomDistribution.uniform());
    }

    @Property(seed = "1")
    void oneOwner(@ForAll("histories") long n) {
        History.check(Promise.ONE_OWNER.seed(n));
    }

    @Property(seed = "2")
    void handsOff(@ForAll("histories") long n) {
        History.check(Promise.HANDS_OFF.seed(n));
    }

    @Property(seed = "3")
    void notEarly(@ForAll("histories") long n) {
        History.check(Promise.NOT_EARLY.seed(n));
    }

    @Property(seed = "4")
    void once(@ForAll("histories") long n) {
        History.check(Promise.ONCE.seed(n));
    }

    @Property(seed = "5")
    void notLost(@ForAll("histories") long n) {
        History.check(Promise.NOT_LOST.seed(n));
    }

    @Property(seed = "6")
    void notWrong(@ForAll("histories") long n) {
        History.check(Promise.NOT_WRONG.seed(n));
    }

    @Property(seed = "7")
    void doubtHolds(@ForAll("histories") long n) {
        History.check(Promise.DOUBT_HOLDS.seed(n));
    }

    @Property(seed = "8")
    void deterministic(@ForAll("histories") long n) {
        History.check(Promise.DETERMINISTIC.seed(n));
    }

    @Example
    void aSeedGivesTheSameHistoryEachTime() {
        assertThat(History.replay(7)).contains("cycle at").isEqualTo(History.replay(7));
    }

    @Example
    void sweepKeepsEveryPromiseAndReachesEveryEndingAndGuard() {
        Long seed = Long.getLong("simulation.seed");
        if (seed != null) {
            History.check(seed);
            System.out.println(History.replay(seed));
            return;
        }
        long histories = Long.getLong("simulation.histories", 2_000);
        SortedMap<Long, String> broken = new ConcurrentSkipListMap<>();
        Map<Reason, Long> reached = LongStream.range(0, histories)
                .parallel()
                .mapToObj(each -> checkOrNote(each, broken))
                .flatMap(Set::stream)
                .filter(reason -> MUST_BE_REACHED.contains(reason.kind()))
                .collect(Collectors.groupingBy(reason -> reason, TreeMap::new, Collectors.counting()));
        assertThat(broken.values()).as("replay one with -Dsimulation.seed").isEmpty();
        System.out.println(
                histories + " histories kept every promise. How many reached each ending and guard: " + reached);
        assertThat(reached.keySet())
                .containsAll(Stream.of(Reason.values())
                        .filter(reason -> MUST_BE_REACHED.contains(reason.kind()))
                        .toList());
    }

    /** A long sweep goes on after a violation, so that one run shows them all. */
    private static Set<Reason> checkOrNote(long seed, Map<Long, String> broken) {
        try {
            return History.check(seed);
        } catch (AssertionError e) {
            broken.put(seed, e.getMessage().lines().findFirst().orElseThrow());
            return Set.of();
        }
    }
}
