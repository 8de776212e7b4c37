package io.github.handovarr.ledger.bookkeeping;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FingerprintSetTest {
    @Test
    void holdsEachFingerprintOnceAndInOrder() {
        assertThat(census(3, -1, 3, 0, -1).fingerprints()).containsExactly(-1L, 0L, 3L);
    }

    @Test
    void leavesOutWhatAnotherHolds() {
        assertThat(census(-5, 1, 2, 7, 9).without(census(-9, 1, 3, 7))).isEqualTo(census(-5, 2, 9));
        assertThat(census(1).without(FingerprintSet.EMPTY)).isEqualTo(census(1));
        assertThat(FingerprintSet.EMPTY.without(census(1))).isEqualTo(FingerprintSet.EMPTY);
    }

    private static FingerprintSet census(long... fingerprints) {
        return FingerprintSet.of(LongStream.of(fingerprints));
    }
}
