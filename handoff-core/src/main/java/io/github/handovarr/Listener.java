package io.github.handovarr;

import io.github.handovarr.port.LedgerException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Hears what the engine concluded and did. It is called on the engine's thread, so it should return quickly. What it
 * throws goes to that thread's handler of uncaught exceptions, and stops nothing.
 */
@FunctionalInterface
public interface Listener {
    /**
     * Takes the report of a cycle, or of a look that found work. If the ledger fails part of the way, it still gets the
     * report of all that was saved and sent until then.
     */
    void reported(CycleReport report);

    /**
     * Takes what a cycle or a look threw inside {@code run()}, which goes on with the next cycle. Nearly always that is
     * a {@link LedgerException}, and nothing is sent until the ledger can be saved again.
     */
    default void failed(RuntimeException failure) {}

    /** Is called inside {@code run()} after each cycle and each look that worked, before the pause that follows. */
    default void idle() {}

    /** Returns a listener that tells each of these in turn, as the list then stands, whatever the earlier ones throw. */
    static Listener all(List<Listener> listeners) {
        return new Listener() {
            @Override
            public void reported(CycleReport report) {
                tell(listener -> listener.reported(report));
            }

            @Override
            public void failed(RuntimeException failure) {
                tell(listener -> listener.failed(failure));
            }

            @Override
            public void idle() {
                tell(Listener::idle);
            }

            private void tell(Consumer<Listener> news) {
                for (Listener listener : listeners) {
                    try {
                        news.accept(listener);
                    } catch (Exception | LinkageError | AssertionError e) {
                        Thread thread = Thread.currentThread();
                        thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
                    }
                }
            }
        };
    }
}
