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
    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    /** A shorter delay is a service's ordinary pacing, and not worth a line in the log. */
    private static final Duration NOTABLE_DELAY = Duration.ofSeconds(30);

    private final BlockingQueue<Notification> queue = new ArrayBlockingQueue<>(QUEUE_LIMIT);
    private final NotificationTarget target;
    private final NotificationService service;
    private final OkHttpClient http;
    private final Logger log;
    private final Thread thread = new Thread(this::run, "notifications");

    /** Notices that are queued or under way. Guarded by {@code this}. */
    private int unsent;

    private volatile boolean closed;
    private boolean overflowing;
    private boolean throttled;
    private boolean refusedForGood;
    private String problem = "";

    DeliveryQueue(NotificationTarget target, OkHttpClient http, Logger log) {
        if (HttpUrl.parse(target.url()) == null) {
            throw new IllegalArgumentException(target + " has no http:// or https:// URL");
        }
        this.target = target;
        this.service = NotificationService.of(target);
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

    synchronized void offer(Notification notification) {
        if (closed || !target.events().contains(notification.kind())) {
            return;
        }
        boolean queued = queue.offer(notification);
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
        notifyAll();
        queue.clear();
        thread.interrupt();
        http.dispatcher().cancelAll();
    }

    private void run() {
        try {
            while (!closed) {
                List<Notification> notifications = new ArrayList<>(List.of(queue.take()));
                if (!refusedForGood) {
                    deliver(notifications);
                }
                throttled &= !queue.isEmpty();
                sent(notifications.size());
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void sent(int notifications) {
        unsent = Math.max(0, unsent - notifications);
        notifyAll();
    }

    private void deliver(List<Notification> notifications) throws InterruptedException {
        long delay = 0;
        for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
            if (throttled) {
                fill(notifications);
            }
            DeliveryResult answer = post(notifications);
            if (closed) {
                throw new InterruptedException();
            }
            refusedForGood = answer.forGood();
            if (answer.retryAfter().isEmpty()) {
                note(answer.taken() ? "" : answer.text());
                return;
            }
            throttled = true;
            long wait = waitMillis(answer.retryAfter().getAsDouble(), attempt);
            if (attempt == ATTEMPTS) {
                note(answer.text());
            } else if (delay < NOTABLE_DELAY.toMillis() && delay + wait >= NOTABLE_DELAY.toMillis()) {
                log.warn(
                        "{} asks for fewer messages, so they are delayed. The next try is in {} s",
                        target,
                        wait / 1000);
            }
            delay += wait;
            // The wait holds for the next message too, even when this one is given up.
            Thread.sleep(wait);
        }
    }

    DeliveryResult post(List<Notification> notifications) {
        try (Response response =
                http.newCall(service.request(target, notifications)).execute()) {
            return DeliveryResult.of(service, response);
        } catch (IOException | RuntimeException e) {
            return DeliveryResult.of(e);
        }
    }

    /** Once a receiver has asked for fewer requests, each carries as many notifications as fit. */
    private void fill(List<Notification> notifications) {
        int length = notifications.stream()
                .mapToInt(notification -> service.titles.line(notification).length() + 1)
                .sum();
        for (Notification next = queue.peek(); next != null; next = queue.peek()) {
            length += service.titles.line(next).length() + 1;
            if (length > service.limit || queue.poll() == null) {
                return;
            }
            notifications.add(next);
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
            String next = refusedForGood
                    ? "It gets no more until the config is reloaded, so give it a new url"
                    : "Try it with check --notify";
            log.warn("{} did not take a message: {}. {}", target, now, next);
        }
        problem = now;
    }
}
