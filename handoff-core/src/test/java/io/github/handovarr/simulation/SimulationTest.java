package io.github.handovarr.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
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
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.providers.TypeUsage;

/**
 * All promises but "Good stays", which {@link GoodStaysTest} checks, over histories of the real engine.
 *
 * <p>{@code -Dsimulation.histories=N} sets how many histories the sweep runs, on all cores. {@code -Dsimulation.seed=N}
 * runs that one alone, tells it, and shrinks it if it fails.
 */
@PropertyDefaults(
        tries = 100,
        shrinking = ShrinkingMode.FULL,
        edgeCases = EdgeCasesMode.NONE,
        afterFailure = AfterFailureMode.RANDOM_SEED)
class SimulationTest {
    private static final Long ONE_SEED = Long.getLong("simulation.seed");
    private static final Set<Promise> ALL = EnumSet.complementOf(EnumSet.of(Promise.GOOD_STAYS));
    private static final Set<Reason.Kind> MUST_BE_REACHED = EnumSet.of(
            Reason.Kind.FOLLOWED_UP,
            Reason.Kind.DONE,
            Reason.Kind.WITHDRAWN,
            Reason.Kind.REMOVED,
            Reason.Kind.OVERDUE,
            Reason.Kind.GUARD);

    @Property(seed = "1")
    void oneOwner(@ForAll("pressing") @Pressing(Promise.ONE_OWNER) History history) {
        Simulation.check(history, Set.of(Promise.ONE_OWNER));
    }

    @Property(seed = "2")
    void handsOff(@ForAll("pressing") @Pressing(Promise.HANDS_OFF) History history) {
        Simulation.check(history, Set.of(Promise.HANDS_OFF));
    }

    @Property(seed = "3")
    void notEarly(@ForAll("pressing") @Pressing(Promise.NOT_EARLY) History history) {
        Simulation.check(history, Set.of(Promise.NOT_EARLY));
    }

    @Property(seed = "4")
    void once(@ForAll("pressing") @Pressing(Promise.ONCE) History history) {
        Simulation.check(history, Set.of(Promise.ONCE));
    }

    @Property(seed = "5")
    void notLost(@ForAll("pressing") @Pressing(Promise.NOT_LOST) History history) {
        Simulation.check(history, Set.of(Promise.NOT_LOST));
    }

    @Property(seed = "6")
    void notWrong(@ForAll("pressing") @Pressing(Promise.NOT_WRONG) History history) {
        Simulation.check(history, Set.of(Promise.NOT_WRONG));
    }

    @Property(seed = "7")
    void unknownHolds(@ForAll("pressing") @Pressing(Promise.UNKNOWN_HOLDS) History history) {
        Simulation.check(history, Set.of(Promise.UNKNOWN_HOLDS));
    }

    @Property(seed = "8")
    void deterministic(@ForAll("pressing") @Pressing(Promise.DETERMINISTIC) History history) {
        Simulation.check(history, Set.of(Promise.DETERMINISTIC));
    }

    @Property(seed = "10", tries = 20)
    void aHistoryPlaysTheSameEachTime(@ForAll("any") History history, @ForAll int pace) {
        assertThat(Simulation.tell(history, pace, ALL))
                .contains("cycle at")
                .isEqualTo(Simulation.tell(history, pace, ALL));
    }

    @Example
    void aSeedGivesTheSameHistoryEachTime() {
        assertThat(Draw.bySeed(generator(), 7).value())
                .isEqualTo(Draw.bySeed(generator(), 7).value());
    }

    @Property(tries = 1)
    void sweepOfOneSeedKeepsEveryPromise(@ForAll("ofOneSeed") History history) {
        Simulation.check(history, paceOf(ONE_SEED == null ? 0 : ONE_SEED), ALL);
    }

    @Example
    void sweepKeepsEveryPromiseAndReachesEveryEndingAndGuard() {
        RandomGenerator<History> generator = generator();
        if (ONE_SEED != null) {
            History history = Draw.bySeed(generator, ONE_SEED).value();
            System.out.println(history + "\n" + Simulation.tell(history, paceOf(ONE_SEED), ALL));
            return;
        }
        long histories = Long.getLong("simulation.histories", 2_000);
        SortedMap<Long, String> broken = new ConcurrentSkipListMap<>();
        Map<Reason, Long> reached = LongStream.range(0, histories)
                .parallel()
                .mapToObj(seed -> checkOrNote(seed, generator, broken))
                .flatMap(Set::stream)
                .filter(reason -> MUST_BE_REACHED.contains(reason.kind()))
                .collect(Collectors.groupingBy(reason -> reason, TreeMap::new, Collectors.counting()));
        assertThat(broken.values()).as("shrink one with -Dsimulation.seed").isEmpty();
        System.out.println(
                histories + " histories kept every promise. How many reached each ending and guard: " + reached);
        assertThat(reached.keySet())
                .containsAll(Stream.of(Reason.values())
                        .filter(reason -> MUST_BE_REACHED.contains(reason.kind()))
                        .toList());
    }

    @Provide
    Arbitrary<History> pressing(TypeUsage parameter) {
        return new Histories()
                .pressing(parameter.findAnnotation(Pressing.class).orElseThrow().value());
    }

    @Provide
    Arbitrary<History> any() {
        Histories histories = new Histories();
        return Draw.oneOf(ALL.stream().map(histories::pressing).toList());
    }

    @Provide
    Arbitrary<History> ofOneSeed() {
        RandomGenerator<History> generator = generator();
        return Arbitraries.fromGenerator(random -> Draw.bySeed(generator, ONE_SEED == null ? 0 : ONE_SEED));
    }

    private RandomGenerator<History> generator() {
        return any().generator(1000);
    }

    /** Every other history has slow services. */
    private static int paceOf(long seed) {
        return seed % 2 == 0 ? Delays.NONE : (int) seed;
    }

    /** A long sweep goes on after a violation, so that one run shows them all. */
    private static Set<Reason> checkOrNote(long seed, RandomGenerator<History> generator, Map<Long, String> broken) {
        try {
            return Simulation.check(Draw.bySeed(generator, seed).value(), paceOf(seed), ALL);
        } catch (AssertionError e) {
            broken.put(
                    seed,
                    "Seed " + seed + ": " + e.getMessage().lines().findFirst().orElseThrow());
            System.out.println(broken.get(seed));
            return Set.of();
        }
    }

    /** Names the promise that a parameter's histories endanger most. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Pressing {
        Promise value();
    }
}
