package io.github.handovarr.model;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The answers to needs. It is immutable. */
public final class Details {
    /** No answers. */
    public static final Details NONE = new Details(Map.of());

    private final Map<Need<?>, Reading<?>> answers;

    private Details(Map<Need<?>, Reading<?>> answers) {
        this.answers = answers;
    }

    /** Returns one answer. */
    public static <T> Details of(Need<T> need, Reading<T> answer) {
        return new Details(Map.of(need, answer));
    }

    /** Returns the answer that a detail cannot be had, and why. */
    public static Details unavailable(Need<?> need, String reason) {
        return of(need, Reading.unavailable(reason));
    }

    /** The same, for a cause which needs no further words. */
    public static Details unavailable(Need<?> need, Reading.Cause cause) {
        return of(need, Reading.unavailable(cause));
    }

    /** Returns these answers and those of the others, which win. */
    public Details plus(Collection<Details> others) {
        Map<Need<?>, Reading<?>> all = new HashMap<>(answers);
        others.forEach(other -> all.putAll(other.answers));
        return new Details(all);
    }

    /** Returns the answers of some services. */
    public Details only(Predicate<Service> services) {
        Map<Need<?>, Reading<?>> left = new HashMap<>(answers);
        left.keySet().removeIf(need -> !services.test(need.service()));
        return new Details(left);
    }

    /** Returns the answer, if it was fetched. A need that waits for its turn has the answer of its plain form too. */
    // Every entry came through of(), which ties the two types together.
    @SuppressWarnings("unchecked")
    public <T> Optional<Reading<T>> get(Need<T> need) {
        return Optional.ofNullable((Reading<T>) answers.getOrDefault(need.plain(), answers.get(need)));
    }
}
