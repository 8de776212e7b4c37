package io.github.handovarr.internal.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the items of a list by a key. Each pass indexes every torrent several times, and this takes eight bytes for
 * each where a map of lists takes nearly a hundred.
 */
public final class Lookup<T, K> {
    private final List<T> items;
    private final Function<T, K> keyOf;

    /** For each item its key's hash code, and in the lower half its place in the list. They are sorted. */
    private final long[] slots;

    public Lookup(List<T> items, Function<T, K> keyOf) {
        this.items = items;
        this.keyOf = keyOf;
        slots = new long[items.size()];
        Arrays.setAll(slots, at -> slot(keyOf.apply(items.get(at)), at));
        Arrays.sort(slots);
    }

    /** Returns the items with this key, in the order of the list. */
    public List<T> get(K key) {
        List<T> found = new ArrayList<>(1);
        int first = Arrays.binarySearch(slots, slot(key, 0));
        long last = slot(key, Integer.MAX_VALUE);
        for (int at = first < 0 ? -first - 1 : first; at < slots.length && slots[at] <= last; at++) {
            T item = items.get((int) slots[at]);
            if (keyOf.apply(item).equals(key)) {
                found.add(item);
            }
        }
        return found;
    }

    private long slot(K key, int place) {
        return ((long) key.hashCode() << Integer.SIZE) | place;
    }
}
