package io.github.handovarr.benchmark;

import io.github.handovarr.runner.store.SqliteLedgerStore;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.SandboxArr;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;

/** A throwaway folder with a config and a ledger, from which the product is started. */
final class Home implements AutoCloseable {
    static final Path OPTIONS = Path.of("examples/deploy/jvm.options").toAbsolutePath();

    private static final Path JAR = Path.of("runner/target/handovarr.jar").toAbsolutePath();
    private static final Path BENCHMARK =
            Path.of("examples/benchmark/target/benchmark.jar").toAbsolutePath();
    private static final String CONFIG = """
            general: {%s}
            web: {%s}
            job_defaults: {action_mode: tag_only}
            instances:
              sonarr:
                - {base_url: '%s', api_key: '%s'}
            download_clients:
              %s
            jobs:
              remove_bad_files:
              remove_failed_imports:
              remove_failed_downloads:
              remove_metadata_missing:
              remove_missing_files:
              remove_orphans:
              remove_slow:
              remove_stalled:
              remove_unmonitored:
            """;

    // Not the temporary folder, which is often in memory and would make a save look free.
    private final Path dir = Files.createTempDirectory(BENCHMARK.getParent(), "home");

    /** All nine queue jobs, {@code tag_only}, and defaults but for the keys in {@code general} and {@code web}. */
    Home(SandboxArr arr, String client, String general, String web) throws IOException {
        Files.writeString(
                Files.createDirectory(dir.resolve("config")).resolve("config.yaml"),
                CONFIG.formatted(general, web, arr.url(), arr.apiKey(), client));
    }

    Home(World world, String qbitUrl, String general, String web) throws IOException {
        this(
                world.arr(),
                "qbittorrent: [{base_url: '%s', username: %s, password: %s}]"
                        .formatted(qbitUrl, Qbit.USERNAME, Qbit.PASSWORD),
                general,
                web);
    }

    Home(World world, String general) throws IOException {
        this(world, world.qbit().url(), general, "enabled: false");
    }

    Home withJob(String key) throws IOException {
        Files.writeString(dir.resolve("config/config.yaml"), "  " + key + ":\n", StandardOpenOption.APPEND);
        return this;
    }

    /** Has Handovarr remove public torrents itself, as it does by default. */
    Home removing() throws IOException {
        Path config = dir.resolve("config/config.yaml");
        Files.writeString(config, Files.readString(config).replace("tag_only", "remove"));
        return this;
    }

    Path stateDir() {
        return dir.resolve("data");
    }

    Path ledgerFile() {
        return stateDir().resolve("ledger.db");
    }

    int openHandoffs() {
        return SqliteLedgerStore.read(stateDir()).openHandoffs().size();
    }

    /** Starts the packaged jar. */
    Child jar(String... command) throws IOException {
        return java(Stream.concat(Stream.of("-jar", JAR.toString()), Stream.of(command)));
    }

    /** Starts the packaged engine, clients and store under a {@link Probe}, whose clock stands at this time. */
    Engine engine(Instant now) throws IOException {
        return new Engine(
                java(Stream.of(
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        JAR + File.pathSeparator + BENCHMARK,
                        Probe.class.getName(),
                        now.toString())),
                now);
    }

    private Child java(Stream<String> arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new Child(
                Stream.concat(Stream.of(java, "@" + OPTIONS), arguments).toList(), dir);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> paths = Files.walk(dir)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
