package io.github.handovarr.ledger.bookkeeping;

import java.time.Instant;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A set of torrents, as eight bytes each, so that the baseline of a large client stays small. It is immutable. */
public final class FingerprintSet {
    /** No torrents. */
    public static final FingerprintSet EMPTY = new FingerprintSet(new long[0]);

    private final long[] sorted;

    private FingerprintSet(long[] sorted) {
        this.sorted = sorted;
    }

    /** Returns the census of these fingerprints. */
    public static FingerprintSet of(LongStream fingerprints) {
        // The stream's own distinct() would box every one of them.
        long[] sorted = fingerprints.toArray();
        Arrays.sort(sorted);
        int size = 0;
        for (long fingerprint : sorted) {
            if (size == 0 || sorted[size - 1] != fingerprint) {
                sorted[size++] = fingerprint;
            }
        }
        return new FingerprintSet(size == sorted.length ? sorted : Arrays.copyOf(sorted, size));
    }

    /** Returns the fingerprint of a torrent under one of its ids. Ledgers store it, so the formula is fixed. */
    public static long fingerprint(String hash, Instant addedOn) {
        long fingerprint = addedOn.getEpochSecond();
        for (int i = 0; i < hash.length(); i++) {
            fingerprint = (fingerprint ^ hash.charAt(i)) * 0x100000001b3L;
        }
        return fingerprint;
    }

    /** Returns the fingerprints, in ascending order. */
    public LongStream fingerprints() {
        return Arrays.stream(sorted);
    }

    /** Returns whether it holds this fingerprint. */
    public boolean contains(long fingerprint) {
        return Arrays.binarySearch(sorted, fingerprint) >= 0;
    }

    /** Returns how many torrents it holds. */
    public int size() {
        return sorted.length;
    }

    /** Returns the census of those that the other does not hold. */
    public FingerprintSet without(FingerprintSet other) {
        long[] kept = new long[sorted.length];
        int size = 0;
        int at = 0;
        for (long fingerprint : sorted) {
            while (at < other.sorted.length && other.sorted[at] < fingerprint) {
                at++;
            }
            if (at == other.sorted.length || other.sorted[at] != fingerprint) {
                kept[size++] = fingerprint;
            }
        }
        return new FingerprintSet(Arrays.copyOf(kept, size));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FingerprintSet census && Arrays.equals(sorted, census.sorted);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(sorted);
    }

    @Override
    public String toString() {
        return sorted.length + " torrents";
    }
}
