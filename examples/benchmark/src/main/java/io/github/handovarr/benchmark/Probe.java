package io.github.handovarr.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.handovarr.CycleReport;
import io.github.handovarr.Handovarr;
import io.github.handovarr.MovedTime;
import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.deluge.DelugeClient;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.runner.cli.Garbage;
import io.github.handovarr.runner.config.ClientConfig;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.ConfigLoader;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import io.github.handovarr.transmission.TransmissionClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The engine with its real clients and store, wired as {@code run} wires them, but told by standard input when to work
 * and what time it is. Each line is a command and a time, and gets one line of numbers in return.
 */
public final class Probe {
    private static final Garbage GARBAGE = new Garbage();

    private static volatile Instant now = Instant.EPOCH;

    private Probe() {}

    /** Takes the time to begin at, and serves commands until its input ends. */
    public static void main(String[] args) throws IOException {
        Config config = ConfigLoader.load(Optional.empty(), Map.of());
        var arr = config.arrs().get(0);
        now = Instant.parse(args[0]);
        try (var store = SqliteLedgerStore.open(Path.of("data"))) {
            Handovarr engine = MovedTime.of(Handovarr.builder(config.policy(), store), () -> now)
                    .client(client(config.clients().get(0)))
                    .arr(ArrClient.builder(arr.type(), arr.baseUrl(), arr.apiKey())
                            .build())
                    .build();
            var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                String[] words = line.split(" ", 2);
                now = Instant.parse(words[1]);
                System.out.println(
                        words[0].equals("heap") ? Long.toString(liveHeap()) : work(engine, words[0].equals("cycle")));
            }
        }
    }

    private static ClientPort client(ClientConfig client) {
        String user = client.username().orElse("");
        String password = client.password().orElseThrow();
        return switch (client.type()) {
            case TRANSMISSION ->
                TransmissionClient.builder(client.baseUrl())
                        .login(user, password)
                        .build();
            case DELUGE ->
                DelugeClient.builder(client.baseUrl()).password(password).build();
            default ->
                QbitClient.builder(client.baseUrl()).login(user, password).build();
        };
    }

    /** Returns the nanoseconds taken, how much was news or was sent, how many services failed, and the open handoffs. */
    private static String work(Handovarr engine, boolean cycle) {
        long start = System.nanoTime();
        List<CycleReport> reports =
                cycle ? List.of(engine.runCycle()) : engine.look().stream().toList();
        GARBAGE.collectIfGrown();
        long nanos = System.nanoTime() - start;
        long news = 0;
        long failures = 0;
        for (CycleReport report : reports) {
            news += report.results().size()
                    + report.decisions().stream().filter(Decision::changed).count();
            if (!report.ok()) {
                failures++;
                System.err.println(report.services());
            }
        }
        return nanos + " " + news + " " + failures + " "
                + engine.ledger().openHandoffs().size();
    }

    private static long liveHeap() {
        // The serial collector leaves some dead objects in place in three full collections out of four.
        return LongStream.range(0, 4)
                .map(attempt -> {
                    System.gc();
                    return Runtime.getRuntime().totalMemory()
                            - Runtime.getRuntime().freeMemory();
                })
                .min()
                .orElseThrow();
    }
}
