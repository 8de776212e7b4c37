package io.github.handovarr.monitoring;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The web server's few threads, which no client can keep. The JDK's server reads and writes on them without a timeout,
 * and its own limits are global to the JVM; but an interrupt closes the connection that a thread is stuck on.
 */
final class WebThreadPool implements Executor {
    static final int THREADS = 4;

    /** How long a request may take while another waits. */
    private static final Duration TURN = Duration.ofSeconds(1);
    /** How long it may take at all. */
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private static final ThreadFactory DAEMONS = task -> {
        Thread thread = new Thread(task, "web");
        thread.setDaemon(true);
        return thread;
    };

    private final ThreadPoolExecutor pool =
            new ThreadPoolExecutor(THREADS, THREADS, 1, TimeUnit.MINUTES, new NewestFirst(), DAEMONS);
    /** A request may begin just as the server stops. It then goes unwatched, and that is no error. */
    private final ScheduledThreadPoolExecutor watchdog =
            new ScheduledThreadPoolExecutor(1, DAEMONS, new ThreadPoolExecutor.DiscardPolicy());

    /** Serves the newest request first, so that it waits one turn at most, however many slow clients came before it. */
    private static final class NewestFirst extends LinkedBlockingDeque<Runnable> {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean offer(Runnable task) {
            return offerFirst(task);
        }
    }

    WebThreadPool() {
        pool.allowCoreThreadTimeOut(true);
        watchdog.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void execute(Runnable exchange) {
        pool.execute(() -> watch(new FutureTask<>(exchange, true)));
    }

    private void watch(FutureTask<?> exchange) {
        long start = System.nanoTime();
        Runnable check = () -> {
            boolean contended =
                    pool.getActiveCount() == THREADS && !pool.getQueue().isEmpty();
            if (contended || System.nanoTime() - start > LIMIT.toNanos()) {
                exchange.cancel(true);
            }
        };
        Future<?> checks =
                watchdog.scheduleWithFixedDelay(check, TURN.toMillis(), TURN.toMillis() / 4, TimeUnit.MILLISECONDS);
        exchange.run();
        checks.cancel(false);
    }

    void stop() {
        pool.shutdownNow();
        watchdog.shutdownNow();
    }
}
