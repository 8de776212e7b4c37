package io.github.handovarr.internal.engine;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.function.Supplier;

/** Runs the workers, and lets time pass. The simulation brings its own, and so chooses the order and delay of answers. */
public interface Scheduler {
    /** Returns the time since some moment. It never goes back. */
    Duration elapsed();

    /** Has a worker make a call, after those that it has already, and then put the result into the mailbox. */
    <T> void start(Worker worker, Supplier<T> call, BlockingQueue<T> mailbox);

    /** Returns the next thing in a mailbox, or nothing once the elapsed time has reached the deadline. */
    <T> Optional<T> await(BlockingQueue<T> mailbox, Optional<Duration> deadline) throws InterruptedException;
}
