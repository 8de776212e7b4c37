package io.github.handovarr.runner.cli;

import io.github.handovarr.Handovarr;
import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.deluge.DelugeClient;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.monitoring.Log;
import io.github.handovarr.monitoring.notification.NotificationTarget;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.LedgerStore;
import io.github.handovarr.port.MemoryLedgerStore;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.runner.config.ArrConfig;
import io.github.handovarr.runner.config.ClientConfig;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.NotificationConfig;
import io.github.handovarr.runner.store.FileInbox;
import io.github.handovarr.transmission.TransmissionClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.OkHttpClient;

/** Builds the configured clients, all on one HTTP client. Building makes no request. */
final class Services {
    /** One pool outlasts the reloads, so that a connection which is still in use at one is closed at the next. */
    private static final ConnectionPool CONNECTIONS = new ConnectionPool();

    private final Config config;
    private final Path stateDir;
    private final OkHttpClient http;

    Services(Config config, Path stateDir) {
        this.config = config;
        this.stateDir = stateDir;
        var builder = new OkHttpClient.Builder().connectionPool(CONNECTIONS);
        if (urls().noneMatch(url -> url.regionMatches(true, 0, "https:", 0, 6))) {
            // Spares the memory of TLS and the trust store.
            builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT));
        } else if (!config.sslVerification()) {
            Unverified.apply(builder);
        }
        this.http = builder.build();
    }

    OkHttpClient http() {
        return http;
    }

    void closeConnections() {
        CONNECTIONS.evictAll();
    }

    /** Returns new clients each time, so that work beside the cycles shares nothing with them. */
    List<ArrClient> arrs() {
        return config.arrs().stream().map(this::arr).toList();
    }

    List<ClientPort> clients() {
        return config.clients().stream().map(this::client).toList();
    }

    /** Returns an engine that may write. */
    Handovarr.Builder engine(LedgerStore store) {
        return builder(store).inbox(inbox());
    }

    FileInbox inbox() {
        return new FileInbox(stateDir, Log::notice);
    }

    List<NotificationTarget> targets() {
        List<NotificationTarget> targets = new ArrayList<>();
        for (NotificationConfig entry : config.notifications()) {
            String name = "Notification " + (targets.size() + 1) + " (" + entry.type() + ")";
            targets.add(new NotificationTarget(name, entry.type(), entry.url(), entry.options(), entry.events()));
        }
        config.webhookUrl()
                .ifPresent(url -> targets.add(new NotificationTarget(
                        "general.webhook_url", "webhook", url, Map.of(), Set.copyOf(NotificationConfig.EVENTS))));
        return targets;
    }

    /** Returns an engine that starts from this ledger, and neither saves nor sends anything. */
    Handovarr.Builder planner(Ledger ledger) {
        var memory = new MemoryLedgerStore();
        memory.save(ledger);
        return builder(memory).testRun(true);
    }

    private Handovarr.Builder builder(LedgerStore store) {
        Handovarr.Builder builder = Handovarr.builder(config.policy(), store);
        clients().forEach(builder::client);
        arrs().forEach(builder::arr);
        return builder;
    }

    private ArrClient arr(ArrConfig arr) {
        return ArrClient.builder(arr.type(), arr.baseUrl(), arr.apiKey())
                .name(arr.name())
                .timeout(arr.timeout())
                .httpClient(http)
                .build();
    }

    private ClientPort client(ClientConfig client) {
        return switch (client.type()) {
            case TRANSMISSION ->
                TransmissionClient.builder(client.baseUrl())
                        .name(client.name())
                        .login(client.username().orElse(""), client.password().orElse(""))
                        .timeout(client.timeout())
                        .rememberRefusalsIn(stateDir)
                        .httpClient(http)
                        .build();
            case DELUGE ->
                DelugeClient.builder(client.baseUrl())
                        .name(client.name())
                        .password(client.password().orElse(""))
                        .timeout(client.timeout())
                        .httpClient(http)
                        .build();
            default -> qbit(client);
        };
    }

    private QbitClient qbit(ClientConfig client) {
        QbitClient.Builder builder = QbitClient.builder(client.baseUrl())
                .name(client.name())
                .timeout(client.timeout())
                .rememberRefusalsIn(stateDir)
                .httpClient(http);
        client.username()
                .ifPresent(user -> builder.login(user, client.password().orElseThrow()));
        client.apiKey().ifPresent(builder::apiKey);
        return builder.build();
    }

    private Stream<String> urls() {
        return Stream.of(
                        config.arrs().stream().map(ArrConfig::baseUrl),
                        config.clients().stream().map(ClientConfig::baseUrl),
                        targets().stream().map(NotificationTarget::url))
                .flatMap(Function.identity());
    }
}
