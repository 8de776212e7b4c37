package io.github.handovarr.simulation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded chance, for what is no step of a history. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    <T> List<T> shuffled(Collection<T> values) {
        List<T> list = new ArrayList<>(values);
        for (int i = list.size(); i > 1; i--) {
            Collections.swap(list, i - 1, below(i));
        }
        return list;
    }
}
