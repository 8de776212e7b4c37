package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.Await;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A process under measurement, as Linux accounts for it. It never outlives the benchmark. */
final class Child implements AutoCloseable {
    private static final int LOG_TAIL = 2_000;

    final Process process;

    private final Path log;
    private final Thread reaper;

    Child(List<String> command, Path dir) throws IOException {
        log = dir.resolve("stderr.txt");
        process = new ProcessBuilder(command)
                .directory(dir.toFile())
                .redirectError(log.toFile())
                .start();
        reaper = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    /** Returns the most resident memory that it has had. */
    double peakMib() throws IOException {
        return status("VmHWM:") / 1024.0;
    }

    long threads() throws IOException {
        return status("Threads:");
    }

    long sockets() throws IOException {
        long sockets = 0;
        try (Stream<Path> descriptors = Files.list(proc("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    sockets += Files.readSymbolicLink(descriptor).toString().startsWith("socket:") ? 1 : 0;
                } catch (NoSuchFileException closedMeanwhile) {
                    // It no longer counts.
                }
            }
        }
        return sockets;
    }

    /** Waits for something that it should bring about, and fails at once if it ends. */
    void await(String what, BooleanSupplier condition) throws IOException {
        Await.until(what, () -> condition.getAsBoolean() || !process.isAlive());
        if (!process.isAlive()) {
            throw failure("ended");
        }
    }

    /** Discards its output, and fails unless it exits with 0. */
    void awaitSuccess() throws IOException {
        process.getInputStream().transferTo(OutputStream.nullOutputStream());
        if (process.onExit().join().exitValue() != 0) {
            throw failure("failed");
        }
    }

    IllegalStateException failure(String what) throws IOException {
        String text = Files.readString(log);
        return new IllegalStateException(
                "Handovarr " + what + ". Its log ends:\n" + text.substring(Math.max(0, text.length() - LOG_TAIL)));
    }

    private long status(String field) throws IOException {
        return Files.readAllLines(proc("status")).stream()
                .filter(line -> line.startsWith(field))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }

    private Path proc(String name) {
        return Path.of("/proc", Long.toString(process.pid()), name);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
        Runtime.getRuntime().removeShutdownHook(reaper);
    }
}
