package io.github.handovarr.simulation;

import java.util.List;
import java.util.stream.Collectors;

/** A stretch of trouble, as a value that jqwik can draw and shrink. A {@link Simulation} plays it. */
record History(Setting setting, List<Step> steps) {
    @Override
    public String toString() {
        return setting + steps.stream().map(step -> "\n  " + step).collect(Collectors.joining());
    }
}
