package io.github.handovarr.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.slf4j.event.Level;

class LogTest {
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();

    @Test
    void aReloadChangesTheLevelAndKeepsOldSecretsHidden() {
        try (Log log = Log.to(stderr)) {
            log.configure(Level.ERROR, List.of("old-key"));
            Log.logger().warn("unseen");
            log.tell("no ledger for old-key");
            log.configure(Level.DEBUG, List.of("new-key"));
            Log.logger().debug("it's {0}: {}", "old-key new-key");
            Log.logger().trace("unseen");
        }
        assertThat(stderr.toString(UTF_8).lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("no ledger for ***"),
                        line -> assertThat(line).matches("\\d{4}-\\S+ DEBUG it's \\{0}: \\*\\*\\* \\*\\*\\*"));
    }

    @Test
    void aLibrarysWarningAndADyingThreadAreMaskedToo() throws InterruptedException {
        try (Log log = Log.to(stderr)) {
            log.configure(Level.TRACE, List.of("hunter2"));
            Logger.getLogger("okhttp3").fine("unseen");
            Logger.getLogger("okhttp3").warning("leaked hunter2");
            Thread thread = new Thread(() -> {
                throw new IllegalStateException("key hunter2");
            });
            thread.start();
            thread.join();
        }
        assertThat(stderr.toString(UTF_8))
                .contains("WARN leaked ***", "IllegalStateException: key ***")
                .doesNotContain("hunter2", "unseen");
    }
}
