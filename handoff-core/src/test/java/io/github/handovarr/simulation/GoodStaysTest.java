package io.github.handovarr.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.simulation.Truth.Lie;
import io.github.handovarr.simulation.Truth.Move;
import io.github.handovarr.simulation.Truth.Setting;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Tuple;

/**
 * The ninth promise, judged by a truth that only the simulation knows.
 *
 * <p>{@code -Dsimulation.histories=N} sets how many histories the sweep runs, on all cores. {@code -Dsimulation.seed=N}
 * runs that one alone, and shrinks it if it fails.
 */
class GoodStaysTest {
    record History(Setting setting, List<Move> moves) {}

    @Provide
    Arbitrary<History> histories() {
        Arbitrary<Boolean> flag = Arbitraries.of(false, true);
        Arbitrary<Move> grab =
                Combinators.combine(Arbitraries.of(Release.class), flag, flag).as(Move.Grab::new);
        Arbitrary<Move> begin = Arbitraries.of(BadDay.class).map(Move.Begin::new);
        Arbitrary<Move> end = Arbitraries.of(BadDay.class).map(Move.End::new);
        Arbitrary<Move> cycles = Combinators.combine(Arbitraries.of(1, 2, 4), Arbitraries.of(false, false, true))
                .as(Move.Cycles::new);
        Arbitrary<Move> move =
                Draw.oneOf(List.of(grab, grab, begin, begin, end, Arbitraries.just(new Move.Finish()), cycles, cycles));
        Arbitrary<Move> season = Arbitraries.just(new Move.GrabSeason());
        Arbitrary<Move> crossSeed =
                Combinators.combine(Arbitraries.of(Truth.CrossSeed.class), flag).as(Move.GrabCrossSeeded::new);
        Arbitrary<Move> ask = Draw.below(6).map(Move.Ask::new);
        return Combinators.combine(
                        Combinators.combine(flag, flag, flag, flag, Draw.percent(25), Draw.percent(25))
                                .as(Setting::new),
                        Draw.listOf(
                                Draw.weighted(List.of(
                                        Tuple.of(96, move),
                                        Tuple.of(4, ask),
                                        Tuple.of(1, season),
                                        Tuple.of(2, crossSeed))),
                                24,
                                RandomDistribution.uniform()))
                .as(History::new);
    }

    @Property(seed = "9", tries = 300)
    void goodStays(@ForAll("histories") History history) {
        Truth.check(history.setting(), history.moves(), Lie.NONE);
    }

    @Provide
    Arbitrary<History> ofOneSeed() {
        RandomGenerator<History> generator = histories().generator(1000);
        return Arbitraries.fromGenerator(random -> Draw.bySeed(generator, Long.getLong("simulation.seed", 0)));
    }

    @Property(tries = 1)
    void aSweepOfOneSeedLosesNoGoodDownload(@ForAll("ofOneSeed") History history) {
        Truth.check(history.setting(), history.moves(), Lie.NONE);
    }

    @Example
    void aSweepLosesNoGoodDownloadAndKeepsNoBadOne() {
        long histories = Long.getLong("simulation.seed") == null ? Long.getLong("simulation.histories", 2_000) : 0;

        // A long sweep takes minutes, so each violation is shown as it is found.
        assertThat(violations(histories, Lie.NONE).peek(System.out::println).toList())
                .isEmpty();
        System.out.println(histories + " histories kept every good download, and no bad one.");
    }

    @Example
    void itFailsWhenAnyGuardIsRobbedOfItsEvidence() {
        assertThat(EnumSet.complementOf(EnumSet.of(Lie.NONE)))
                .allSatisfy(lie -> assertThat(violations(5_000, lie)
                                .filter(text -> text.contains("a good download is harmed"))
                                .findAny())
                        .as("%s", lie)
                        .isPresent());
    }

    private Stream<String> violations(long count, Lie lie) {
        RandomGenerator<History> generator = histories().generator(1000);
        return LongStream.range(0, count)
                .parallel()
                .mapToObj(seed ->
                        violation(Draw.bySeed(generator, seed).value(), lie).map(text -> "Seed " + seed + ": " + text))
                .flatMap(Optional::stream);
    }

    private static Optional<String> violation(History history, Lie lie) {
        try {
            Truth.check(history.setting(), history.moves(), lie);
            return Optional.empty();
        } catch (Violation e) {
            return Optional.of(e.getMessage());
        }
    }
}
