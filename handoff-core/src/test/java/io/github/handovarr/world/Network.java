package io.github.handovarr.world;

import io.github.handovarr.internal.engine.Scheduler;
import io.github.handovarr.internal.engine.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Stands in for the engine's threads, so that a test chooses the order and the delay of every answer. While the engine
 * waits, the world's time passes. By default all answers come at once, and one service's calls stay together.
 */
public final class Network implements Scheduler {
    private static final Instant START = Instant.parse("2000-01-01T00:00:00Z");

    private final World world;
    private final List<Flight<?>> flights = new ArrayList<>();
    private final TreeMap<Duration, Runnable> events = new TreeMap<>();
    private Function<Worker, Duration> wayThere = worker -> Duration.ZERO;
    private Function<List<Call>, Duration> wayBack = calls -> Duration.ZERO;
    private UnaryOperator<Integer> order = count -> 0;
    private Runnable whileWaiting = () -> {};
    private int justStarted;

    /** A worker's piece of work, on its way to the service or back. */
    private final class Flight<T> {
        final Worker worker;
        final Supplier<T> work;
        final BlockingQueue<T> mailbox;
        Duration due;
        List<Call> made;
        T answer;

        Flight(Worker worker, Supplier<T> work, BlockingQueue<T> mailbox) {
            this.worker = worker;
            this.work = work;
            this.mailbox = mailbox;
            this.due = elapsed().plus(wayThere.apply(worker));
        }

        void arrive() {
            if (made == null) {
                List<Call> calls = world.wire().calls();
                int before = calls.size();
                answer = work.get();
                made = List.copyOf(calls.subList(Math.min(before, calls.size()), calls.size()));
                due = elapsed().plus(wayBack.apply(made));
            } else {
                flights.remove(this);
                mailbox.add(answer);
            }
        }
    }

    Network(World world) {
        this.world = world;
    }

    /** Sets how long a worker's work takes to reach its service. */
    public void wayThere(Function<Worker, Duration> delay) {
        wayThere = delay;
    }

    /** Sets how long the answer to these calls takes to come back. */
    public void wayBack(Function<List<Call>, Duration> delay) {
        wayBack = delay;
    }

    /** Sets which goes first of so many things that are due at the same time. */
    public void order(UnaryOperator<Integer> choice) {
        order = choice;
    }

    /** Sets what happens each time that the engine has to wait for an answer. */
    public void whileWaiting(Runnable change) {
        whileWaiting = change;
    }

    /** Has something happen after a time, if the engine is waiting then. */
    public void after(Duration delay, Runnable event) {
        events.put(elapsed().plus(delay), event);
    }

    /** Returns whether a write could be past its last check, so that nothing can stop it now. */
    public boolean mayBeWriting() {
        return flights.stream()
                .anyMatch(flight ->
                        flight.made == null || flight.made.stream().anyMatch(call -> call.op() == Op.TORRENTS));
    }

    public boolean isBusy() {
        return !flights.isEmpty();
    }

    /** Returns whether no answer is on its way back, and no call is late on its way there. */
    public boolean isQuiet() {
        return flights.stream().allMatch(flight -> flight.made == null && hasCome(flight.due));
    }

    @Override
    public Duration elapsed() {
        return Duration.between(START, world.clock().trueNow());
    }

    @Override
    public <T> void start(Worker worker, Supplier<T> call, BlockingQueue<T> mailbox) {
        if (flights.stream().anyMatch(flight -> flight.worker.equals(worker) && flight.mailbox == mailbox)) {
            throw new AssertionError("two calls at once for " + worker);
        }
        flights.add(justStarted++, new Flight<>(worker, call, mailbox));
    }

    @Override
    public <T> Optional<T> await(BlockingQueue<T> mailbox, Optional<Duration> deadline) {
        justStarted = 0;
        while (mailbox.isEmpty()) {
            List<Flight<?>> due =
                    flights.stream().filter(flight -> hasCome(flight.due)).toList();
            if (!due.isEmpty()) {
                due.get(order.apply(due.size())).arrive();
            } else if (!events.isEmpty() && hasCome(events.firstKey())) {
                events.pollFirstEntry().getValue().run();
            } else if (deadline.filter(this::hasCome).isPresent()) {
                return Optional.empty();
            } else {
                whileWaiting.run();
                world.advance(Stream.of(
                                flights.stream().map(flight -> flight.due), events.keySet().stream(), deadline.stream())
                        .flatMap(times -> times)
                        .min(Comparator.naturalOrder())
                        .orElseThrow(() -> new AssertionError("the engine waits for nothing"))
                        .minus(elapsed()));
            }
        }
        return Optional.of(mailbox.remove());
    }

    /** Handovarr has died. */
    void dropAll() {
        flights.clear();
        justStarted = 0;
    }

    private boolean hasCome(Duration time) {
        return time.compareTo(elapsed()) <= 0;
    }
}
