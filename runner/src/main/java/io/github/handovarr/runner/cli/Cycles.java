package io.github.handovarr.runner.cli;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Handovarr;
import io.github.handovarr.Listener;
import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Builds the engine, and passes on what it hears from it. */
final class Cycles implements Listener {
    private final Handovarr engine;
    private final Optional<Path> heartbeat;
    private final List<Listener> listeners = new ArrayList<>();
    private final Garbage garbage = new Garbage();

    Cycles(Handovarr.Builder engine, Optional<Path> heartbeat) {
        this.engine = engine.listener(this).build();
        this.heartbeat = heartbeat;
    }

    Handovarr engine() {
        return engine;
    }

    void reportTo(Listener listener) {
        listeners.add(listener);
    }

    CycleReport once() {
        CycleReport report = engine.runCycle();
        beat();
        return report;
    }

    @Override
    public void reported(CycleReport report) {
        listeners.forEach(listener -> listener.reported(report));
        Log.logger()
                .debug(
                        "Cycle done: {} decisions, {} writes",
                        report.decisions().size(),
                        report.results().size());
    }

    @Override
    public void failed(RuntimeException failure) {
        listeners.forEach(listener -> listener.failed(failure));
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

    private void beat() {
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
