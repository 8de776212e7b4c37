package io.github.handovarr.model;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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

    /** Returns these answers and those of the others, which win. */
    public Details plus(Collection<Details> others) {
        Map<Need<?>, Reading<?>> all = new HashMap<>(answers);
        others.forEach(other -> all.putAll(other.answers));
        return new Details(all);
    }

    /** Returns these answers without those of some services. */
    public Details without(Set<Service> services) {
        Map<Need<?>, Reading<?>> left = new HashMap<>(answers);
        left.keySet().removeIf(need -> services.contains(need.service()));
        return new Details(left);
    }

    /** Returns the answer, if it was fetched. */
    // Every entry came through of(), which ties the two types together.
    @SuppressWarnings("unchecked")
    public <T> Optional<Reading<T>> get(Need<T> need) {
        return Optional.ofNullable((Reading<T>) answers.get(need));
    }
}
