package io.github.handovarr.runner.cli;

import io.github.handovarr.Handovarr;
import io.github.handovarr.monitoring.HeartbeatListener;
import io.github.handovarr.monitoring.Log;
import io.github.handovarr.port.LedgerException;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.ConfigException;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run a cycle every timer minutes, until stopped. SIGHUP reloads the config.")
final class RunCommand extends Subcommand implements Callable<Integer> {
    /** A {@code keep} or {@code replace} command has the ledger's lock for a moment. */
    private static final Duration WAIT_FOR_LOCK = Duration.ofSeconds(10);

    @Option(names = "--once", description = "Run one cycle, and exit.")
    private boolean once;

    @Option(
            names = "--heartbeat",
            paramLabel = "FILE",
            description =
                    "Touch this file every 10 seconds while cycles work. Default: the variable HANDOVARR_HEARTBEAT.")
    private @Nullable Path heartbeat;

    /** Opened by the first config that is no test run, and then kept to the end, so that no reload frees the lock. */
    private @Nullable SqliteLedgerStore store;

    // Signals arrive on other threads, so these three are used only in synchronized methods.
    private @Nullable Handovarr running;
    private @Nullable Config next;
    private boolean stopping;

    @Override
    public Integer call() {
        var shutdown = new Shutdown(this::stop);
        try {
            return once ? once() : loop();
        } finally {
            shutdown.close();
            if (store != null) {
                store.close();
            }
        }
    }

    private int once() {
        try (Session session = open(main.config())) {
            watch(session.engine);
            try {
                boolean ok = session.engine.runCycle().ok();
                heartbeatListener().idle();
                return ok ? Main.OK : Main.PROBLEM;
            } catch (RuntimeException e) {
                // The engine tells its listeners of a failure only inside run().
                session.failed(e);
                throw e;
            }
        }
    }

    private int loop() {
        Hangup.handle(this::reload);
        Session session = open(main.config()).serve();
        Log.logger()
                .info(
                        "Handovarr {} started, with the config from {} and the ledger in {}",
                        Main.version(),
                        session.config.source(),
                        main.stateDir().toAbsolutePath());
        while (true) {
            try {
                watch(session.engine);
                session.engine.run();
            } finally {
                session.close();
            }
            Optional<Config> config = takeNext();
            if (config.isEmpty()) {
                return Main.OK;
            }
            session = reopen(config.get(), session.config);
        }
    }

    /** A config that reads well may still ask for a port or a lock that another program has. */
    private Session reopen(Config config, Config old) {
        try {
            Session session = open(config).serve();
            Log.logger().info("Reloaded the config from {}", config.source());
            return session;
        } catch (LedgerException | UsageException e) {
            refuse(e);
            return open(old).serve();
        }
    }

    private Session open(Config config) {
        main.logAs(config);
        var services = new Services(config, main.stateDir());
        if (store == null && !config.testRun()) {
            store = openStore();
        }
        Handovarr.Builder engine = store == null || config.testRun()
                ? services.planner(SqliteLedgerStore.read(main.stateDir()))
                : services.engine(store);
        config.notices().forEach(Log::notice);
        if (config.testRun()) {
            Log.logger().info("test_run is on: this only shows what would happen, and changes nothing");
        }
        return new Session(config, services, engine.listener(heartbeatListener()));
    }

    private SqliteLedgerStore openStore() {
        long deadline = System.nanoTime() + WAIT_FOR_LOCK.toNanos();
        while (deadline - System.nanoTime() > 0) {
            Optional<SqliteLedgerStore> free = SqliteLedgerStore.openIfFree(main.stateDir());
            if (free.isPresent()) {
                return free.get();
            }
            LockSupport.parkNanos(WAIT_FOR_LOCK.dividedBy(100).toNanos());
        }
        return SqliteLedgerStore.open(main.stateDir());
    }

    /** Reads the file before it stops anything, so that a broken one disturbs nothing. */
    private synchronized void reload() {
        try {
            next = main.load();
            stopEngine();
        } catch (ConfigException | UsageException e) {
            refuse(e);
        }
    }

    private static void refuse(RuntimeException cause) {
        String.valueOf(cause.getMessage()).lines().forEach(Log.logger()::error);
        Log.logger().error("The config was not reloaded, so the old one stays in force");
    }

    private synchronized void stop() {
        Log.logger().info("Stopping");
        stopping = true;
        stopEngine();
    }

    private synchronized void watch(Handovarr engine) {
        running = engine;
        if (stopping || next != null) {
            stopEngine();
        }
    }

    private synchronized void stopEngine() {
        if (running != null) {
            running.stop();
        }
    }

    private synchronized Optional<Config> takeNext() {
        Optional<Config> config = Optional.ofNullable(stopping ? null : next);
        next = null;
        return config;
    }

    private HeartbeatListener heartbeatListener() {
        Optional<Path> byVariable = Optional.ofNullable(main.env().get("HANDOVARR_HEARTBEAT"))
                .filter(name -> !name.isEmpty())
                .map(Path::of);
        return new HeartbeatListener(heartbeat == null ? byVariable : Optional.of(heartbeat));
    }
}
