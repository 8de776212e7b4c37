package io.github.handovarr.monitoring;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The webhook's queue and thread. Only a 429 makes it send a message again, since only that says it did not arrive. */
final class WebhookSender {
    static final int QUEUE_LIMIT = 500;

    private static final int TOO_MANY_REQUESTS = 429;
    private static final int ATTEMPTS = 10;
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(15);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final Pattern SECONDS = Pattern.compile("\\d{1,9}(\\.\\d+)?");

    private final BlockingQueue<Notice> queue = new ArrayBlockingQueue<>(QUEUE_LIMIT);
    private final Request template;
    private final OkHttpClient http;
    private final Logger log;
    private final Duration flushTime;
    private final Thread thread = new Thread(this::run, "webhook");

    /** Notices that are queued or under way. Guarded by {@code this}. */
    private int unsent;

    private volatile @Nullable Call call;
    private volatile boolean closed;
    private boolean overflowing;
    private boolean throttled;
    private String problem = "";

    private WebhookSender(Request template, OkHttpClient http, Logger log, Duration flushTime) {
        this.template = template;
        this.http = http;
        this.log = log;
        this.flushTime = flushTime;
    }

    static WebhookSender start(String address, OkHttpClient http, Logger log, Duration flushTime) {
        HttpUrl url = HttpUrl.parse(address);
        if (url == null) {
            throw new IllegalArgumentException("general.webhook_url is not an http:// or https:// URL");
        }
        Request.Builder request = new Request.Builder()
                .url(url.newBuilder().username("").password("").build());
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            request.header("Authorization", Credentials.basic(url.username(), url.password(), StandardCharsets.UTF_8));
        }
        // No idle connection is kept: one that had gone stale would cost a message. The one-shot body keeps OkHttp from
        // sending twice, and leaves it free to try a host's next address when it cannot connect.
        OkHttpClient client = http.newBuilder()
                .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
                .retryOnConnectionFailure(true)
                .followRedirects(false)
                .callTimeout(CALL_TIMEOUT)
                .build();
        WebhookSender sender = new WebhookSender(request.build(), client, log, flushTime);
        sender.thread.setDaemon(true);
        sender.thread.start();
        return sender;
    }

    synchronized void offer(Notice notice) {
        boolean queued = queue.offer(notice);
        if (queued) {
            unsent++;
        } else if (!overflowing) {
            log.warn("The webhook is {} messages behind, so new ones are dropped", QUEUE_LIMIT);
        }
        overflowing = !queued;
    }

    synchronized void close() {
        long deadline = System.nanoTime() + flushTime.toNanos();
        try {
            while (unsent > 0 && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (unsent > 0) {
            log.warn("Stopping with {} for the webhook", Words.count(unsent, "unsent message"));
            unsent = 0;
        }
        closed = true;
        queue.clear();
        thread.interrupt();
        Call last = call;
        if (last != null) {
            last.cancel();
        }
    }

    private void run() {
        try {
            while (!closed) {
                List<Notice> notices = new ArrayList<>(List.of(queue.take()));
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
    private String deliver(List<Notice> notices) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            if (throttled) {
                fill(notices);
            }
            Call next = http.newCall(
                    template.newBuilder().post(new WebhookBody(notices)).build());
            call = next;
            long waitMillis;
            try (Response response = next.execute()) {
                if (response.code() != TOO_MANY_REQUESTS || attempt == ATTEMPTS) {
                    return response.isSuccessful() ? "" : "it answered HTTP " + response.code();
                }
                waitMillis = waitMillis(response.header("Retry-After"), attempt);
            } catch (IOException | RuntimeException e) {
                if (closed) {
                    throw new InterruptedException();
                }
                // Never the exception's message, which may quote the URL.
                return "the request failed with " + e.getClass().getSimpleName();
            }
            throttled = true;
            Thread.sleep(waitMillis);
        }
    }

    /** Once a receiver has asked for fewer requests, each carries as many notices as fit. */
    private void fill(List<Notice> notices) {
        int length =
                notices.stream().mapToInt(notice -> notice.line().length() + 1).sum();
        for (Notice next = queue.peek(); next != null; next = queue.peek()) {
            length += next.line().length() + 1;
            if (length > WebhookBody.TEXT_LIMIT || queue.poll() == null) {
                return;
            }
            notices.add(next);
        }
    }

    private static long waitMillis(@Nullable String retryAfter, int attempt) {
        double seconds = retryAfter != null && SECONDS.matcher(retryAfter).matches()
                ? Double.parseDouble(retryAfter)
                : Math.pow(2, attempt - 1);
        return Math.min(Math.max((long) (seconds * 1000), 100L * attempt), LONGEST_WAIT.toMillis());
    }

    private void note(String now) {
        if (now.isEmpty() && !problem.isEmpty()) {
            log.info("The webhook works again");
        } else if (!now.equals(problem)) {
            log.warn("The webhook did not take a message: {}. Check general.webhook_url", now);
        }
        problem = now;
    }
}
