package io.github.handovarr.runner.cli;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Handovarr;
import io.github.handovarr.runner.schedule.Garbage;
import io.github.handovarr.runner.schedule.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs the engine, and passes each report on. */
final class Cycles implements Schedule.Work {
    private final Handovarr engine;
    private final Optional<Path> heartbeat;
    private final List<Consumer<CycleReport>> listeners = new ArrayList<>();
    private final Garbage garbage = new Garbage();

    Cycles(Handovarr.Builder engine, Optional<Path> heartbeat) {
        // A listener also hears of a cycle that a failed save cuts short, which returns no report.
        this.engine = engine.listener(report -> listeners.forEach(listener -> listener.accept(report)))
                .build();
        this.heartbeat = heartbeat;
    }

    Handovarr engine() {
        return engine;
    }

    void reportTo(Consumer<CycleReport> listener) {
        listeners.add(listener);
    }

    CycleReport once() {
        CycleReport report = engine.runCycle();
        Log.logger()
                .debug(
                        "Cycle done: {} decisions, {} writes",
                        report.decisions().size(),
                        report.results().size());
        beat();
        return report;
    }

    @Override
    public void cycle() {
        once();
        garbage.collectIfGrown();
    }

    @Override
    public void look() {
        engine.look();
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
