package io.github.handovarr.runner.e2e;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Handovarr;
import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.ConfigLoader;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;

/** Handovarr in this process, as another tool would embed it: the config file, the real clients and the SQLite ledger. */
final class Engine implements AutoCloseable {
    private final SqliteLedgerStore store;
    private final Handovarr handovarr;

    Engine(Home home, Clock clock) {
        Config config = ConfigLoader.load(Optional.of(home.config()), Map.of());
        store = SqliteLedgerStore.open(home.state());
        var builder = Handovarr.builder(config.policy(), store).clock(clock);
        for (var client : config.clients()) {
            builder.client(QbitClient.builder(client.baseUrl())
                    .name(client.name())
                    .timeout(client.timeout())
                    .login(client.username().orElseThrow(), client.password().orElseThrow())
                    .build());
        }
        for (var arr : config.arrs()) {
            builder.arr(ArrClient.builder(arr.type(), arr.baseUrl(), arr.apiKey())
                    .name(arr.name())
                    .timeout(arr.timeout())
                    .build());
        }
        handovarr = builder.build();
    }

    CycleReport cycle() {
        return handovarr.runCycle();
    }

    @Override
    public void close() {
        store.close();
    }
}
