package io.github.handovarr.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.Tuple;
import net.jqwik.api.Tuple.Tuple2;

/** The parts that histories are drawn from. None keeps state or needs jqwik's thread, so a sweep can use every core. */
final class Draw {
    private Draw() {}

    /** Returns what a generator gives for one seed of a sweep. */
    static <T> Shrinkable<T> bySeed(RandomGenerator<T> generator, long seed) {
        // Random begins alike for seeds that are neighbours, so they are spread first.
        return generator.next(new Random(new SplittableRandom(seed).nextLong()));
    }

    /** Is true this many times in a hundred, and shrinks to false. */
    static Arbitrary<Boolean> percent(int chance) {
        return Arbitraries.frequency(Tuple.of(100 - chance, false), Tuple.of(chance, true));
    }

    /** Is a number from zero to just below the bound. */
    static Arbitrary<Integer> below(int bound) {
        return Arbitraries.of(IntStream.range(0, bound).boxed().toList());
    }

    /** Has each constant by its own chance in a hundred, and shrinks to none. */
    static <E extends Enum<E>> Arbitrary<Set<E>> someOf(Class<E> type, ToIntFunction<E> chance) {
        List<E> all = List.of(type.getEnumConstants());
        return Combinators.combine(
                        all.stream().map(it -> percent(chance.applyAsInt(it))).toList())
                .as(present -> {
                    Set<E> some = EnumSet.noneOf(type);
                    for (int i = 0; i < all.size(); i++) {
                        if (present.get(i)) {
                            some.add(all.get(i));
                        }
                    }
                    return some;
                });
    }

    /** Is a list of one value this many times in a hundred, and shrinks to an empty one. */
    static <T> Arbitrary<List<T>> maybe(int chance, Arbitrary<T> value) {
        return Combinators.combine(percent(chance), value).as((present, it) -> present ? List.of(it) : List.of());
    }

    /** Is a list from which shrinking can drop any element. Of a plain one, jqwik cuts off only the ends. */
    static <T> Arbitrary<List<T>> listOf(Arbitrary<T> element, int most, RandomDistribution sizes) {
        return maybe(99, element)
                .list()
                .ofMaxSize(most)
                .withSizeDistribution(sizes)
                .map(Draw::flattened);
    }

    /** Is these lists, one after the other. */
    static <T> Arbitrary<List<T>> joined(List<Arbitrary<List<T>>> parts) {
        return Combinators.combine(parts).as(Draw::flattened);
    }

    private static <T> List<T> flattened(List<List<T>> lists) {
        List<T> all = new ArrayList<>();
        lists.forEach(all::addAll);
        return all;
    }

    /** Is one of the choices, each as likely as the next. */
    static <T> Arbitrary<T> oneOf(List<Arbitrary<T>> choices) {
        return weighted(choices.stream().map(choice -> Tuple.of(1, choice)).toList());
    }

    /** As {@link Arbitraries#frequencyOf}, which looks each generator up anew for every value, on jqwik's thread. */
    static <T> Arbitrary<T> weighted(List<Tuple2<Integer, Arbitrary<T>>> choices) {
        List<RandomGenerator<T>> deck = new ArrayList<>();
        choices.forEach(choice ->
                deck.addAll(Collections.nCopies(choice.get1(), choice.get2().generator(1000, false))));
        return Arbitraries.fromGenerator(
                random -> deck.get(random.nextInt(deck.size())).next(random));
    }
}
