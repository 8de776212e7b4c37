package io.github.handovarr.runner.cli;

import io.github.handovarr.monitoring.notification.Notifier;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns SIGTERM and Ctrl-C into a clean end with exit code 0, for as long as it is open. */
final class Shutdown {
    /** The ledger is saved before every write, so a request that outlasts this is as safe to abandon as in a crash. */
    private static final int GRACE_SECONDS = 3;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    /** Runs {@code stop} when the signal comes. */
    Shutdown(Runnable stop) {
        hook = new Thread(() -> exitAfter(stop), "shutdown");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException expected) {
            // The hook is running, and ends the process.
        }
    }

    private void exitAfter(Runnable stop) {
        try {
            stop.run();
            if (!closed.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
                // The command is stuck in a request or is still notifying. Its messages get their time, or a line in
                // the log.
                Notifier.closeAll();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            // Otherwise the JVM exits with 128 plus the signal's number, which supervisors take for a failure.
            Runtime.getRuntime().halt(Main.OK);
        }
    }
}
