package io.github.handovarr.runner.cli;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Listener;
import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Optional;

/** Shows whether the cycles work, in the log and by the heartbeat file, and frees memory between them. */
final class Pulse implements Listener {
    private final Optional<Path> heartbeat;
    private final Garbage garbage = new Garbage();

    Pulse(Optional<Path> heartbeat) {
        this.heartbeat = heartbeat;
    }

    @Override
    public void reported(CycleReport report) {
        Log.logger()
                .debug(
                        "Cycle done: {} decisions, {} writes",
                        report.decisions().size(),
                        report.results().size());
    }

    @Override
    public void failed(RuntimeException failure) {
        if (failure instanceof LedgerException) {
            Log.logger()
                    .error(
                            "{}. Nothing is sent until it can be saved; the next cycle tries again",
                            failure.getMessage());
        } else {
            Log.logger().error("An unexpected error ended this cycle; the next one tries again", failure);
        }
    }

    @Override
    public void idle() {
        beat();
        garbage.collectIfGrown();
    }

    void beat() {
        heartbeat.ifPresent(file -> {
            try {
                if (Files.notExists(file)) {
                    Files.createFile(file);
                }
                Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
            } catch (IOException e) {
                Log.logger().warn("The heartbeat file cannot be touched: {}", e.toString());
            }
        });
    }
}
