package io.github.handovarr.runner.cli;

import io.github.handovarr.Handovarr;
import io.github.handovarr.folders.ArrLibrary;
import io.github.handovarr.folders.DeletionDetector;
import io.github.handovarr.monitoring.DecisionLog;
import io.github.handovarr.monitoring.WebServer;
import io.github.handovarr.monitoring.Webhook;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.WebConfig;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "run", description = "Run a cycle every timer minutes, until stopped.")
final class RunCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Option(names = "--once", description = "Run one cycle, and exit.")
    private boolean once;

    @Option(
            names = "--heartbeat",
            paramLabel = "FILE",
            description =
                    "Touch this file every 20 seconds while cycles work. Default: the variable HANDOVARR_HEARTBEAT.")
    private @Nullable Path heartbeat;

    @Override
    public Integer call() {
        try (var shutdown = new Shutdown()) {
            Config config = main.config();
            var services = new Services(config, main.stateDir());
            if (config.testRun()) {
                return run(config, services, services.planner(SqliteLedgerStore.read(main.stateDir())), shutdown);
            }
            try (var store = SqliteLedgerStore.open(main.stateDir())) {
                return run(config, services, services.engine(store), shutdown);
            }
        }
    }

    private int run(Config config, Services services, Handovarr.Builder engine, Shutdown shutdown) {
        var cycles = new Cycles(engine, heartbeat());
        shutdown.onSignal(cycles.engine()::stop);
        config.notices().forEach(Log::notice);
        if (config.testRun()) {
            Log.logger().info("test_run is on: this only shows what would happen, and changes nothing");
        }
        cycles.reportTo(new DecisionLog(config.testRun())::accept);
        try (Webhook webhook = config.webhookUrl()
                .filter(url -> !config.testRun())
                .map(url -> new Webhook(url, services.http()))
                .orElse(null)) {
            if (webhook != null) {
                cycles.reportTo(webhook::accept);
            }
            if (once) {
                return cycles.once().ok() ? Main.OK : Main.PROBLEM;
            }
            try (WebServer web = config.web().enabled() ? serve(config, cycles.engine()) : null) {
                if (web != null) {
                    cycles.reportTo(web);
                }
                loop(config, services, cycles, shutdown);
            }
            return Main.OK;
        }
    }

    private void loop(Config config, Services services, Cycles cycles, Shutdown shutdown) {
        Log.logger()
                .info(
                        "Handovarr {} started, with the config from {} and the ledger in {}",
                        Main.version(),
                        config.source(),
                        main.stateDir().toAbsolutePath());
        ClientNotices.start(config, services.arrs());
        List<DeletionDetector> detectors = config.detectDeletions()
                ? ArrLibrary.of(services.arrs()).stream()
                        .map(library -> DeletionDetector.start(library, config.testRun()))
                        .toList()
                : List.of();
        shutdown.onSignal(() -> Log.logger().info("Stopping"));
        try {
            cycles.engine().run();
        } finally {
            detectors.forEach(DeletionDetector::close);
        }
    }

    private Optional<Path> heartbeat() {
        return Optional.ofNullable(heartbeat)
                .or(() -> Optional.ofNullable(main.env().get("HANDOVARR_HEARTBEAT"))
                        .filter(name -> !name.isEmpty())
                        .map(Path::of));
    }

    private static WebServer serve(Config config, Handovarr engine) {
        WebConfig web = config.web();
        var settings = new WebServer.Settings(
                web.host(),
                web.port(),
                web.proxyPrefix(),
                web.password().orElse(""),
                config.policy().timer(),
                config.testRun());
        try {
            WebServer server = WebServer.start(
                    settings,
                    engine::ledger,
                    request -> {
                        throw new IllegalStateException("No inbox takes requests");
                    },
                    Main.clock());
            Log.logger().info("{}", server.announcement());
            return server;
        } catch (IOException e) {
            throw new UsageException(String.valueOf(e.getMessage()), e);
        }
    }
}
