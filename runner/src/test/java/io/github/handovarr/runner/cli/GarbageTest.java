package io.github.handovarr.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class GarbageTest {
    @Test
    void freesWhatACycleLeftBehind() {
        var listing = new WeakReference<>(new byte[8 << 20]);

        new Garbage().collectIfGrown();

        assertThat(listing.get()).isNull();
    }
}
