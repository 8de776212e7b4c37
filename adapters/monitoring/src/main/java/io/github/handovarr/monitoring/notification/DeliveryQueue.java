package io.github.handovarr.monitoring.notification;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.Dispatcher;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.slf4j.Logger;

/** One target's queue and thread. Only a 429 makes it send a message again, since only that says it did not arrive. */
final class DeliveryQueue {
    static final int QUEUE_LIMIT = 500;

    private static final int ATTEMPTS = 10;
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(15);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    private final BlockingQueue<Notification> queue = new ArrayBlockingQueue<>(QUEUE_LIMIT);
    private final Target target;
    private final NotificationService channel;
    private final OkHttpClient http;
    private final Logger log;
    private final Thread thread = new Thread(this::run, "notifications");

    /** Notices that are queued or under way. Guarded by {@code this}. */
    private int unsent;

    private volatile boolean closed;
    private boolean overflowing;
    private boolean throttled;
    private String problem = "";

    DeliveryQueue(Target target, OkHttpClient http, Logger log) {
        if (HttpUrl.parse(target.url()) == null) {
            throw new IllegalArgumentException(target + " has no http:// or https:// URL");
        }
        this.target = target;
        this.channel = NotificationService.of(target);
        this.log = log;
        // No idle connection is kept: one that had gone stale would cost a message. The one-shot body keeps OkHttp from
        // sending twice, and leaves it free to try a host's next address when it cannot connect.
        this.http = http.newBuilder()
                .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
                // A dispatcher of its own, so that closing cancels no call but its own.
                .dispatcher(new Dispatcher())
                .retryOnConnectionFailure(true)
                .followRedirects(false)
                .callTimeout(CALL_TIMEOUT)
                .build();
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    synchronized void offer(Notification notice) {
        if (!target.events().contains(notice.kind())) {
            return;
        }
        boolean queued = queue.offer(notice);
        if (queued) {
            unsent++;
        } else if (!overflowing) {
            log.warn("{} is {} messages behind, so new ones are dropped", target, QUEUE_LIMIT);
        }
        overflowing = !queued;
    }

    synchronized void close(long deadline) {
        try {
            while (unsent > 0 && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (unsent > 0) {
            log.warn("Stopping with messages unsent for {}: {}", target, unsent);
            unsent = 0;
        }
        closed = true;
        queue.clear();
        thread.interrupt();
        http.dispatcher().cancelAll();
    }

    private void run() {
        try {
            while (!closed) {
                List<Notification> notices = new ArrayList<>(List.of(queue.take()));
                note(deliver(notices));
                throttled &= !queue.isEmpty();
                sent(notices.size());
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void sent(int notices) {
        unsent -= notices;
        notifyAll();
    }

    /** Returns what went wrong, or empty. */
    private String deliver(List<Notification> notices) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            if (throttled) {
                fill(notices);
            }
            Answer answer = post(notices);
            if (closed) {
                throw new InterruptedException();
            } else if (answer.retryAfter().isEmpty() || attempt == ATTEMPTS) {
                return answer.taken() ? "" : answer.text();
            }
            throttled = true;
            Thread.sleep(waitMillis(answer.retryAfter().getAsDouble(), attempt));
        }
    }

    Answer post(List<Notification> notices) {
        try (Response response = http.newCall(channel.request(target, notices)).execute()) {
            return Answer.of(channel, response);
        } catch (IOException | RuntimeException e) {
            return Answer.of(e);
        }
    }

    /** Once a receiver has asked for fewer requests, each carries as many notices as fit. */
    private void fill(List<Notification> notices) {
        int length =
                notices.stream().mapToInt(notice -> notice.line().length() + 1).sum();
        for (Notification next = queue.peek(); next != null; next = queue.peek()) {
            length += next.line().length() + 1;
            if (length > channel.limit || queue.poll() == null) {
                return;
            }
            notices.add(next);
        }
    }

    private static long waitMillis(double asked, int attempt) {
        double seconds = asked > 0 ? asked : Math.pow(2, attempt - 1);
        return Math.min(Math.max((long) (seconds * 1000), 100L * attempt), LONGEST_WAIT.toMillis());
    }

    private void note(String now) {
        if (now.isEmpty() && !problem.isEmpty()) {
            log.info("{} works again", target);
        } else if (!now.equals(problem)) {
            log.warn("{} did not take a message: {}. Try it with check --notify", target, now);
        }
        problem = now;
    }
}
