package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One qbittorrent-nox process at a time, on a throwaway loopback-only profile. */
final class QbitProcess {
    static final String PROGRAM = "qbittorrent-nox";

    /**
     * Below the ports that Linux, macOS and Windows hand out by themselves, so that no other socket is given one
     * while the program is stopped.
     */
    private static final int FIRST_PORT = 20_000;

    private static final int PORTS = 12_000;

    /** Counts up, so that two instances that start side by side are never given the same port. */
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(new Random().nextInt(PORTS));

    final Path profile;
    final int webPort = freePort();
    final int peerPort = freePort();
    private final Thread reaper = new Thread(this::discard);
    private volatile @Nullable Process process;

    QbitProcess() {
        try (var template = requireNonNull(QbitProcess.class.getResourceAsStream("qBittorrent.conf"))) {
            profile = Files.createTempDirectory("handovarr-qbit");
            String config = new String(template.readAllBytes(), UTF_8)
                    .replace("Port=18080", "Port=" + webPort)
                    .replace("Port=16881", "Port=" + peerPort);
            Files.writeString(
                    Files.createDirectories(profile.resolve("qBittorrent/config"))
                            .resolve("qBittorrent.conf"),
                    config);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    static boolean isInstalled(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    boolean isRunning() {
        var current = process;
        return current != null && current.isAlive();
    }

    void launch(BooleanSupplier answers) {
        if (isRunning()) {
            return;
        }
        var output = profile.resolve("output.txt");
        try {
            process = new ProcessBuilder(PROGRAM, "--profile=" + profile)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            Await.until(PROGRAM + " to answer on port " + webPort, () -> !isRunning() || answers.getAsBoolean());
            if (!isRunning()) {
                throw new IllegalStateException(PROGRAM + " ended at start-up: " + Files.readString(output));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void end(Consumer<Process> signal) {
        var current = process;
        if (current != null) {
            signal.accept(current);
            Await.until(PROGRAM + " to end", () -> !current.isAlive());
        }
    }

    /** Moves the resume store away, or back over whatever took its place. */
    void moveResumeStore(boolean away) {
        var home = profile.resolve("qBittorrent/data/BT_backup");
        var elsewhere = profile.resolve("BT_backup.away");
        if (away != Files.exists(elsewhere)) {
            try {
                deleteTree(away ? elsewhere : home);
                Files.move(away ? home : elsewhere, away ? elsewhere : home);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    void close() {
        discard();
        Runtime.getRuntime().removeShutdownHook(reaper);
    }

    private void discard() {
        end(Process::destroyForcibly);
        try {
            deleteTree(profile);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void deleteTree(Path root) throws IOException {
        if (Files.exists(root)) {
            try (var paths = Files.walk(root)) {
                for (var path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    static int freePort() {
        for (int attempt = 1; ; attempt++) {
            try (var socket = new ServerSocket()) {
                socket.setReuseAddress(false);
                int port = FIRST_PORT + NEXT_PORT.getAndIncrement() % PORTS;
                socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 1);
                return socket.getLocalPort();
            } catch (IOException e) {
                if (attempt == 100) {
                    throw new UncheckedIOException("Found no free loopback port", e);
                }
            }
        }
    }
}
