package io.github.handovarr.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.handovarr.Handovarr;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;

/** Drives a {@link Probe}, and keeps its simulated time. */
final class Engine implements AutoCloseable {
    /** The default {@code timer}. */
    private static final Duration TIMER = Duration.ofMinutes(10);

    private static final int CYCLES_TO_STRIKE_OUT = 20;
    private static final int MOST_CYCLES_TO_SETTLE = 50;

    final Child child;

    private final BufferedReader out;
    private final PrintWriter in;
    private volatile Instant now;

    /** What a cycle or a look took and did. Its news counts decisions that changed, and writes. */
    record Work(double millis, long news, long openHandoffs) {}

    Engine(Child child, Instant now) {
        this.child = child;
        this.now = now;
        out = child.process.inputReader(UTF_8);
        in = new PrintWriter(child.process.outputWriter(UTF_8), true);
    }

    Instant now() {
        return now;
    }

    Work cycle() throws IOException {
        return cycle(TIMER);
    }

    Work cycle(Duration later) throws IOException {
        return work("cycle", later);
    }

    Work look() throws IOException {
        return work("look", Handovarr.LOOK_INTERVAL);
    }

    /** Runs cycles until the world's handoffs are all open, and a cycle has no news. */
    void settle(World world) throws IOException {
        settle(world.handoffs());
    }

    void settle(int handoffs) throws IOException {
        for (int cycle = 0; cycle < MOST_CYCLES_TO_SETTLE; cycle++) {
            // A torrent whose data is at risk is given a day, which longer gaps let pass.
            Work work = cycle(cycle < CYCLES_TO_STRIKE_OUT ? TIMER : Duration.ofHours(4));
            if (work.news() == 0 && work.openHandoffs() == handoffs) {
                return;
            }
        }
        throw child.failure("did not settle at " + handoffs + " open handoffs: " + cycle());
    }

    /** Runs a cycle that must have no news, and returns its milliseconds. */
    double steadyCycle() throws IOException {
        Work work = cycle();
        if (work.news() > 0) {
            throw child.failure("had news in a settled world");
        }
        return work.millis();
    }

    double liveHeapMib() throws IOException {
        return ask("heap")[0] / Results.MIB;
    }

    private Work work(String command, Duration later) throws IOException {
        now = now().plus(later);
        long[] answer = ask(command);
        if (answer[2] > 0) {
            throw child.failure("reported a failure");
        }
        return new Work(answer[0] / 1e6, answer[1], answer[3]);
    }

    private long[] ask(String command) throws IOException {
        in.println(command + " " + now);
        String line = out.readLine();
        if (line == null) {
            throw child.failure("ended");
        }
        return Arrays.stream(line.split(" ", -1)).mapToLong(Long::parseLong).toArray();
    }

    @Override
    public void close() {
        child.close();
    }
}
