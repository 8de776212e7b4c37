package io.github.handovarr.runner.cli;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Handovarr;
import io.github.handovarr.Listener;
import io.github.handovarr.folders.ArrLibrary;
import io.github.handovarr.folders.DeletionDetector;
import io.github.handovarr.monitoring.DecisionLog;
import io.github.handovarr.monitoring.Log;
import io.github.handovarr.monitoring.WebServer;
import io.github.handovarr.monitoring.notification.Notifier;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.WebConfig;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** An engine and all that listens to it, under one config. A reload closes it, and opens another. */
final class Session implements Listener, AutoCloseable {
    final Config config;
    final Handovarr engine;

    private final Services services;
    private final Garbage garbage = new Garbage();
    private final List<Listener> listeners = new ArrayList<>();
    private final Listener all = Listener.all(listeners);
    private final Deque<Runnable> closers = new ArrayDeque<>();

    Session(Config config, Services services, Handovarr.Builder builder) {
        this.config = config;
        this.services = services;
        closers.push(services::closeConnections);
        // The listeners read the engine's ledger, so they are made after it, and the session passes its calls on.
        this.engine = builder.listener(this).build();
        listeners.add(new DecisionLog(config.testRun())::accept);
        if (!config.testRun()) {
            var notifier = new Notifier(
                    services.targets(), services.http(), config.policy().timer(), engine::ledger);
            listeners.add(notifier);
            closers.push(notifier::close);
        }
    }

    /** Starts what only a lasting {@code run} has. If the port cannot be had, it closes the session and throws. */
    Session serve() {
        if (config.web().enabled()) {
            WebServer web = web();
            Log.logger().info("{}", web.announcement());
            listeners.add(web);
            closers.push(web::close);
        }
        ClientNotices.start(config, services.arrs());
        if (config.detectDeletions()) {
            ArrLibrary.of(services.arrs())
                    .forEach(library -> closers.push(DeletionDetector.start(library, config.testRun())::close));
        }
        return this;
    }

    @Override
    public void reported(CycleReport report) {
        all.reported(report);
    }

    @Override
    public void failed(RuntimeException failure) {
        all.failed(failure);
    }

    @Override
    public void idle() {
        all.idle();
        garbage.collectIfGrown();
    }

    @Override
    public void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }

    private WebServer web() {
        WebConfig web = config.web();
        var settings = new WebServer.Settings(
                web.host(),
                web.port(),
                web.proxyPrefix(),
                web.password().orElse(""),
                config.policy().timer(),
                config.testRun());
        try {
            return WebServer.start(settings, engine::ledger, services.inbox()::add, Main.clock())
                    .describing(config.policy())
                    .searching(engine::downloads)
                    .explaining(engine::why);
        } catch (IOException e) {
            close();
            throw new UsageException(String.valueOf(e.getMessage()), e);
        }
    }
}
