package io.github.handovarr.internal.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the items of a list by a key. Each pass indexes every torrent several times, and this takes twelve bytes for
 * each where a map of lists takes nearly a hundred.
 */
public final class Lookup<T, K> {
    private static final int NONE = -1;

    private final List<T> items;
    private final Function<T, K> keyOf;
    private final int[] hashCodes;

    /** For each bucket the place of its first item in the list, and for each item that of the next in its bucket. */
    private final int[] first;

    private final int[] next;

    public Lookup(List<T> items, Function<T, K> keyOf) {
        this.items = items;
        this.keyOf = keyOf;
        hashCodes = new int[items.size()];
        next = new int[items.size()];
        first = new int[items.size() + 1];
        Arrays.fill(first, NONE);
        for (int at = items.size() - 1; at >= 0; at--) {
            hashCodes[at] = keyOf.apply(items.get(at)).hashCode();
            int bucket = Math.floorMod(hashCodes[at], first.length);
            next[at] = first[bucket];
            first[bucket] = at;
        }
    }

    /** Returns the items with this key, in the order of the list. */
    public List<T> get(K key) {
        List<T> found = new ArrayList<>(1);
        int hashCode = key.hashCode();
        for (int at = first[Math.floorMod(hashCode, first.length)]; at != NONE; at = next[at]) {
            if (hashCodes[at] == hashCode && keyOf.apply(items.get(at)).equals(key)) {
                found.add(items.get(at));
            }
        }
        return found;
    }
}
