package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Listener;
import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Optional;
import org.slf4j.Logger;

/** Shows whether the cycles work, in the log and by the heartbeat file. */
public final class HeartbeatListener implements Listener {
    private final Logger log = Log.logger();
    private final Optional<Path> heartbeat;

    /** Creates one that touches this file, if there is one. */
    public HeartbeatListener(Optional<Path> heartbeat) {
        this.heartbeat = heartbeat;
    }

    @Override
    public void reported(CycleReport report) {
        log.debug(
                "Cycle done: {} decisions, {} writes",
                report.decisions().size(),
                report.results().size());
    }

    @Override
    public void failed(RuntimeException failure) {
        if (failure instanceof LedgerException) {
            log.error("{}. Nothing is sent until it can be saved; the next cycle tries again", failure.getMessage());
        } else {
            log.error("An unexpected error ended this cycle; the next one tries again", failure);
        }
    }

    @Override
    public void idle() {
        heartbeat.ifPresent(file -> {
            try {
                if (Files.notExists(file)) {
                    Files.createFile(file);
                }
                Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
            } catch (IOException e) {
                log.warn("The heartbeat file cannot be touched: {}", e.toString());
            }
        });
    }
}
